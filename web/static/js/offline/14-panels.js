// The dialogs: the review, which ends in Download or Copy, and the choice of loaders.

const dialog = /** @type {HTMLDialogElement} */ (one("#dialog"));

/**
 * @param {HTMLElement} panel
 * @param {Record<string, () => unknown>} actions by the id of their button
 */
function showPanel(panel, actions) {
  /** @type {typeof actions} */
  const all = { back: () => dialog.close(), ...actions };
  for (const [id, action] of Object.entries(all)) {
    panel.querySelector(`#${id}`)?.addEventListener("click", (event) => {
      event.preventDefault();
      action();
    });
  }
  dialog.replaceChildren(panel);
  if (!dialog.open) dialog.showModal();
  one("#panel-title").focus();
}

/**
 * @param {OfflineBackend} backend
 * @param {() => void} next
 */
function askForLoaders(backend, next) {
  const panel = backend.edition.copy("#loaders-panel");
  const radios = /** @type {HTMLInputElement[]} */ (every("[name=choice]", panel));
  radios[tables.choices.indexOf(backend.choice)].checked = true;
  showPanel(panel, {
    choose() {
      dialog.close();
      backend.choice = tables.choices[radios.findIndex((radio) => radio.checked)];
      backend.rebuild();
      next();
    },
  });
}

/** @param {OfflineBackend} backend */
function review(backend) {
  const { edition } = backend;
  const plan = backend.plan();
  const panel = edition.copy("#review-panel");
  const objections = plan.objections.map(({ key, kind, message }) => edition.stamp(kind, { key, message: say(message) }));
  const differences = plan.differences.map((difference) => differenceList(edition, difference));
  const origin = backend.opened ? (differences.length ? undefined : "noChanges") : appTemplate.layered ? "overTemplate" : "fromTemplate";
  const skipped = plan.skipped.map(({ key, message }) => make("p", { className: "notice" }, make("code", {}, key), " ", say(message)));
  one("#findings", panel).append(joined(objections), origin ? make("p", {}, say(sentence(origin))) : "", joined(differences), ...skipped, stillOpen(edition, plan));

  const refused = plan.objections.some(({ kind }) => kind === "refused");
  write(one("#other-loaders", panel), one(".chip").textContent ?? "");
  for (const unwanted of every(refused ? "#download, #copy, .aside" : "#other-loaders", panel)) unwanted.remove();

  const text = textOf(plan.after.entries);
  /** @type {(tone: string, name: SentenceName) => void} */
  const tell = (tone, name) => {
    one("#outcome", panel).replaceChildren(make("p", { className: `notice ${tone}` }, say(sentence(name))));
    one("#outcome", panel).scrollIntoView({ block: "nearest" });
    if (tone === "success") backend.delivered();
  };
  const onceSettled = (/** @type {() => unknown} */ deliver) => () => {
    const [unticked] = every("[name=force]:not(:checked)", panel);
    if (!unticked) return deliver();
    tell("warning", "unsettled");
    return unticked.focus();
  };
  showPanel(panel, {
    "other-loaders": () => askForLoaders(backend, () => review(backend)),
    download: onceSettled(() => {
      // With a type of text, browsers add .txt to the name.
      offerFile(new Blob([text], { type: "application/octet-stream" }), tables.file);
      tell("success", "downloaded");
    }),
    copy: onceSettled(async () => {
      try {
        await navigator.clipboard.writeText(text);
        tell("success", "copied");
      } catch {
        tell("warning", "notCopied");
      }
    }),
  });
}

/**
 * Makes one list of several that have an item each.
 * @param {HTMLElement[]} lists
 */
function joined([first, ...others]) {
  for (const other of others) first.append(...other.children);
  return first ?? "";
}

/**
 * @param {Edition} edition
 * @param {Difference} difference
 */
function differenceList(edition, { key, kind, before, after, note }) {
  const list = edition.stamp(kind, { key, before, after, message: note });
  if (!note) one("p", list).remove();
  for (const side of every("del, ins", list)) if (!side.textContent) side.append(edition.stamp("empty"));
  return list;
}

/**
 * What would still need attention, errors first, leaving out the keys with an objection.
 * @param {Edition} edition
 * @param {Plan} plan
 */
function stillOpen(edition, { problems, objections }) {
  const open = problems.filter(({ key }) => !objections.some((objection) => objection.key === key));
  open.sort((a, b) => Number(b.declared ?? false) - Number(a.declared ?? false));
  if (!open.length) return "";
  // A rule across keys is said once.
  const lists = [...Map.groupBy(open, (problem) => problem.involved ?? problem).values()].map((alike) => {
    const [{ declared, message }] = alike;
    const list = one("ul", edition.stamp("still-open", { key: alike.map(({ key }) => key).join(", "), message: say(message) }));
    one("li", list).toggleAttribute("data-error", Boolean(declared));
    return list;
  });
  const details = edition.stamp("still-open");
  write(one("summary", details), say(sentence("stillOpen", lists.length)));
  one("ul", details).replaceWith(joined(lists));
  details.toggleAttribute("open", Boolean(open[0].declared));
  return details;
}
