// The small pages, lifted into a dialog so that the form beneath keeps what was typed.

const dialog = /** @type {HTMLDialogElement} */ (one("#dialog"));
let waiting = false;

/**
 * @param {HTMLButtonElement} button
 * @param {URLSearchParams | FormData} body
 * @param {string} path
 */
async function openPanel(button, body, path) {
  if (waiting) return;
  if (!dialog.contains(button)) handOver(body);
  if (button.name) body.append(button.name, button.value);
  // No editor follows these, so nothing that is typed meanwhile could be kept.
  const endsEditing = button.name === "finish" || path === "create";
  waiting = true;
  button.ariaDisabled = "true";
  if (endsEditing) editor.form.inert = true;
  const response = await post(path, body);
  waiting = false;
  button.ariaDisabled = null;
  if (endsEditing) editor.form.inert = false;
  await showAnswer(response, button);
}

/**
 * @param {Response | undefined} response
 * @param {HTMLButtonElement} [button] that asked for it
 */
async function showAnswer(response, button) {
  const next = response?.headers.get("Location");
  if (!response) showUnreachable();
  else if (next) return goOn(next);
  else if (response.headers.has("Content-Disposition")) await takeDownload(response, button);
  else showPanel((await parseHTML(response)).querySelector("#panel"));
  leaveClosedPanel();
}

/**
 * @param {HTMLElement | null} panel none if a proxy answered in the server's stead
 * @returns {void}
 */
function showPanel(panel) {
  if (!panel) return showUnreachable();
  if (panel.querySelector("[data-finished]")) {
    editor.leaving = true;
    dialog.replaceChildren();
    dialog.close();
    for (const part of every(".skip, #editor")) show(part, false);
    document.body.append(make("main", { className: "lone" }, panel));
    return one("#panel-title").focus();
  }
  // A restarted server has a new path for the session.
  const { home } = panel.dataset;
  if (home?.startsWith("/") && home !== location.pathname) history.replaceState(null, "", home);
  dialog.replaceChildren(panel);
  if (!dialog.open) dialog.showModal();
  (every("[autofocus]", panel)[0] ?? one("#panel-title")).focus();
}

/** An open panel stays, since it may hold more than the rows do. */
function showUnreachable() {
  const panel = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (one("#unreachable")).content.children[0].cloneNode(true));
  if (location.protocol !== "https:") one("#certificate", panel).remove();
  if (!dialog.open) return showPanel(panel);
  dialog.querySelector("#no-answer")?.remove();
  one("#panel-title", dialog).after(one("#no-answer", panel));
  one("#panel-title", dialog).focus();
}

/** The panel's form, if its draft differs from the rows or they are out of date. */
function formAhead() {
  return /** @type {HTMLInputElement | null} */ (dialog.querySelector("[name=ahead]"))?.form;
}

dialog.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.row)) return;
  const [form, place] = [formAhead(), `k-${target.dataset.row}`];
  if (form) return loadEditorFrom(form, `./#${place}`);
  dialog.replaceChildren();
  dialog.close();
  editor.goTo(place);
});

/**
 * A panel that is ahead stays until the editor has loaded again, so that stopping the load loses nothing.
 * It can also be closed while it waits for an answer, which may then open it again.
 */
function leaveClosedPanel() {
  const form = formAhead();
  if (!form || dialog.open || waiting) return;
  dialog.showModal();
  loadEditorFrom(form, "./");
}

dialog.addEventListener("close", leaveClosedPanel);

dialog.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  if (button.hasAttribute("data-load")) return void (editor.leaving = true);
  event.preventDefault();
  if (button.hasAttribute("data-close")) return dialog.close();
  for (const popover of every(":popover-open", dialog)) popover.hidePopover();
  const body = form.enctype === "multipart/form-data" ? new FormData(form) : textFieldsOf(form);
  void openPanel(button, body, button.getAttribute("formaction") ?? form.action);
});
