// What the buttons in a row do, by their names, and the menu that holds most of them.

/** @typedef {{value: string, password?: string, expands?: boolean}} Fetched */

/** @type {Record<string, ((row: Row) => void | Promise<void>) | undefined>} */
const rowActions = {
  revert: (row) => row.revert(),
  reset: takeTemplateValue,
  enable: takeTemplateValue,
  clear: (row) => row.put("", "empty"),
  unset: (row) => row.put("", "unset"),
  other: (row) => row.control.allowAnyText(),
  "drop-password": (row) => row.put(row.control.text, "no-password", row.control.expands),
  generate: (row) => putFetched(row, "generate", "generated"),
  correct: (row) => putFetched(row, "correct", "empty"),
  reveal: toggleSecret,
};

/** @param {Row} row */
function takeTemplateValue(row) {
  row.put(row.templateText ?? "", "empty", row.element.hasAttribute("data-reset-expands"));
}

/**
 * @param {Row} row
 * @param {string} action
 * @returns {Promise<Fetched | undefined>}
 */
async function fetchValue(row, action) {
  const draft = editor.draft();
  draft.set("key", row.key);
  return (await ask(action, draft))?.json();
}

/**
 * @param {Row} row
 * @param {string} action
 * @param {Mode} mode
 */
async function putFetched(row, action, mode) {
  const fetched = await fetchValue(row, action);
  if (!fetched) return;
  row.put(fetched.value, mode);
  if (row.control.password) row.control.password.value = fetched.password ?? "";
  row.refresh();
}

/**
 * Shows what was typed or, where nothing was, the stored secret: beside the control, so that looking changes nothing.
 * @param {Row} row
 */
async function toggleSecret(row) {
  const input = row.control.secret;
  row.showSecret(!row.showsSecret);
  const wanted = () => row.showsSecret && !input?.value.trim();
  const stored = wanted() && (await fetchValue(row, "reveal"));
  if (!input || !stored || !wanted()) return;

  const edit = make("button", { type: "button" }, words.edit);
  edit.addEventListener("click", () => {
    input.value = stored.value;
    row.editsSecret = true;
    if (stored.expands) row.control.expands = true;
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const revealed = make("div", { className: "revealed" }, make("span", {}, words.stored), make("pre", {}, stored.value), edit);
  revealed.dataset.local = "";
  row.showSecret(true);
  input.parentElement?.after(revealed);
}

/**
 * The buttons that would change the row now. views.Row.Actions lists the same for a page without scripts.
 * @param {Row} row
 */
function menuItems(row) {
  const { control, templateText, state, key } = row;
  const wanted = {
    revert: row.changed,
    reset: Boolean(templateText) && templateText !== control.text,
    clear: state !== "empty",
    unset: state !== "unset",
    other: control.radios.length > 0 && row.element.hasAttribute("data-guessed"),
  };
  const names = /** @type {(keyof typeof wanted)[]} */ (Object.keys(wanted)).filter((name) => wanted[name]);
  const explain = make("button", { name: "key", value: key, formAction: "explain" }, words.explain);
  explain.dataset.panel = "";
  return [...names.map((name) => make("button", { name, value: key }, fill(words[name], templateText ?? ""))), make("hr", {}), explain];
}

/**
 * Gives the row's menu button a menu to open, which the browser then does. A menu is made only now, to keep the page small.
 * @param {Row} row
 * @param {HTMLButtonElement} button
 */
function prepareMenu(row, button) {
  button.type = "button";
  if (row.element.querySelector(":popover-open")) return;
  const menu = make("div", { className: "menu", popover: "auto" }, ...menuItems(row));
  const items = every("button", menu);
  items[0].autofocus = true;
  menu.dataset.local = "";
  button.parentElement?.after(menu);
  button.popoverTargetElement = menu;

  const { top, bottom, right } = button.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const opensUp = clientHeight - bottom < items.length * 48 && top > clientHeight - bottom;
  const [above, below] = opensUp ? ["auto", `${clientHeight - top + 4}px`] : [`${bottom + 4}px`, "auto"];
  menu.style.inset = `${above} ${clientWidth - right}px ${below} auto`;
  menu.style.maxWidth = `min(22rem, ${right - 8}px)`;

  // The event of a scroll that brought the button into view can come after the press.
  const closeIfMoved = () => Math.abs(button.getBoundingClientRect().top - top) > 8 && menu.hidePopover();
  const open = new AbortController();
  menu.addEventListener("toggle", () => {
    if (menu.matches(":popover-open")) return addEventListener("scroll", closeIfMoved, { signal: open.signal });
    open.abort();
    menu.remove();
  });
}

/**
 * The arrow keys go through an open menu, and Tab out of it closes it.
 * @param {HTMLElement} within
 */
function startMenus(within) {
  within.addEventListener("keydown", (event) => {
    const distance = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const items = every(".menu:popover-open button");
    if (!distance || !items.length) return;
    event.preventDefault();
    const at = items.findIndex((item) => item === document.activeElement);
    items.at(at < 0 ? 0 : (at + distance) % items.length)?.focus();
  });
  within.addEventListener("focusin", ({ target }) => {
    const menu = every(".menu:popover-open")[0];
    const opensIt = target instanceof HTMLButtonElement && target.popoverTargetElement === menu;
    if (menu && !opensIt && !menu.contains(/** @type {Node} */ (target))) menu.hidePopover();
  });
}
