// The server's small pages, lifted into a dialog so that the form beneath keeps what was typed.

const dialog = /** @type {HTMLDialogElement} */ (one("#dialog"));
let waiting = false;

/**
 * @param {HTMLButtonElement} button
 * @param {URLSearchParams | FormData} body
 * @param {string} path
 */
async function openPanel(button, body, path) {
  if (waiting) return;
  if (button.name) body.append(button.name, button.value);
  waiting = true;
  button.ariaDisabled = "true";
  try {
    await showAnswer(await post(path, body));
  } finally {
    waiting = false;
    button.ariaDisabled = null;
  }
}

/** @param {Response | undefined} response */
async function showAnswer(response) {
  const next = response?.headers.get("Location");
  const attachment = response?.headers.get("Content-Disposition");
  if (!response) alert(words.unreachable);
  else if (next) goOn(next);
  else if (attachment) offerFile(await response.blob(), attachmentName(attachment));
  else showPanel((await parseHTML(response)).querySelector("#panel"));
}

/** @param {string} disposition */
function attachmentName(disposition) {
  const [, encoded, name] = /filename(\*=utf-8''|=)"?([^"]*)/.exec(disposition) ?? [];
  return encoded === "=" ? name : decodeURIComponent(name);
}

/** @param {HTMLElement | null} panel none if a proxy answered in the server's stead */
function showPanel(panel) {
  if (!panel) return alert(words.unreachable);
  if (panel.querySelector("[data-finished]")) {
    editor.leaving = true;
    dialog.close();
    dialog.replaceChildren();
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

/**
 * Loads the editor again, with the draft unless it has just been saved.
 * @param {string} path
 */
function goOn(path) {
  editor.leaving = true;
  if (new URL(path, location.href).searchParams.has("saved")) return location.assign(path);
  const draft = editor.draft();
  draft.append("show", editor.filter);
  const inputs = [...draft].map(([name, value]) => make("input", { type: "hidden", name, value }));
  document.body.appendChild(make("form", { method: "post", action: path }, ...inputs)).requestSubmit();
}

dialog.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.row)) return;
  dialog.close();
  editor.goTo(`k-${target.dataset.row}`);
});

dialog.addEventListener("cancel", () => {
  if (dialog.querySelector("[data-close=reload]")) goOn("./");
});

dialog.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  if (button.hasAttribute("data-load")) return void (editor.leaving = true);
  event.preventDefault();
  if (button.dataset.close === "reload") return goOn("./");
  if (button.hasAttribute("data-close")) return dialog.close();
  const fields = new FormData(form);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));
  void openPanel(button, body, button.getAttribute("formaction") ?? form.action);
});
