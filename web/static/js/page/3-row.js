// A setting's row: what is stored, what is typed, and the buttons and messages that follow from the two.

/**
 * @typedef {"unset" | "empty" | "filled"} State
 * @typedef {{message: string, error?: boolean, repair?: string, repairID?: string}} Problem
 */

class Row {
  /** @type {Control | undefined} */
  #control;
  /** @type {string | undefined} */
  #searchText;
  /** @type {(() => void) | undefined} */
  #showWords;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.key = element.id.slice("k-".length);
    this.changed = element.hasAttribute("data-changed");
    this.attention = element.hasAttribute("data-attention");
    this.guided = element.hasAttribute("data-guided");
    this.off = element.hasAttribute("data-off");
    this.noted = element.hasAttribute("data-noted");
    this.visible = !element.hidden;
    /** Once on show, a row stays while it is being worked on, even if the filter no longer wants it. */
    this.pinned = this.visible;
    /** The stored secret was put into its control, so a blank there no longer stands for it. */
    this.editsSecret = false;
    this.storedState = /** @type {State} */ (element.getAttribute("data-state"));
  }

  /** Made at first use, since most rows of a long page are never touched. */
  get control() {
    this.unfold();
    return (this.#control ??= new Control(this.element, this.key));
  }

  /** The controls as text, in a row that was sent without them. */
  get #folded() {
    const last = this.element.lastElementChild;
    return last?.localName === "noscript" ? last : undefined;
  }

  unfold() {
    const folded = this.#folded;
    if (!folded) return;
    folded.replaceWith(document.createRange().createContextualFragment(folded.textContent ?? ""));
    this.#showWords?.();
  }

  get searchText() {
    return (this.#searchText ??= `${this.key} ${this.element.querySelector(".help")?.textContent ?? ""}`.toLowerCase());
  }

  get storedText() {
    return this.element.dataset.stored ?? this.control.sentText;
  }

  /** @returns {State} */
  get state() {
    if (!this.changed) return this.storedState;
    if (this.control.text) return "filled";
    return this.control.mode === "unset" ? "unset" : "empty";
  }

  get keepsSecret() {
    return !this.changed && this.storedState === "filled" && this.control.inputs[0].classList.contains("secret");
  }

  get keepsPassword() {
    return this.element.hasAttribute("data-password") && this.control.mode === "" && inheritsPassword(this.storedText, this.control.text);
  }

  /** @returns {Mode} for a value that owes nothing to the stored one */
  get #freshMode() {
    return this.element.hasAttribute("data-password") ? "no-password" : "";
  }

  /**
   * Puts a value into the row, as a button does. With the mode "empty" nothing of the stored value stays.
   * @param {string} text
   * @param {Mode} mode
   */
  put(text, mode = "", expands = false) {
    const { control } = this;
    control.text = text;
    control.expands = expands;
    if (control.password) control.password.value = "";
    if (text && mode === "empty") control.mode = this.#freshMode;
    else control.mode = mode === this.storedState ? "" : mode;
    this.editsSecret = false;
    this.refresh();
  }

  revert() {
    this.put(this.storedText, "", this.element.hasAttribute("data-expands"));
  }

  /** Follows the person's typing in the value's control. */
  typed() {
    const { control } = this;
    if (control.text && control.mode) control.mode = this.#freshMode;
    if (this.editsSecret && !(control.password ?? control.inputs[0]).value) control.mode = this.#freshMode || "empty";
    if (control.text.includes("${")) control.offerReferences();
    this.refresh();
  }

  refresh() {
    const { control, element } = this;
    this.changed =
      control.text !== this.storedText ||
      control.mode !== "" ||
      control.expands !== element.hasAttribute("data-expands") ||
      Boolean(control.password?.value);
    element.toggleAttribute("data-changed", this.changed);
    control.describeBlank(this.keepsSecret ? words.kept : this.state === "unset" ? words.notSet : words.empty);
    control.password?.setAttribute("placeholder", this.keepsPassword ? words.kept : words.noPassword);
    const holdsSecret = control.password ? this.keepsPassword || control.password.value !== "" : this.state === "filled";
    for (const button of every("[name=reveal]", element)) show(button, holdsSecret);
    for (const button of every("[name=drop-password]", element)) show(button, this.keepsPassword);
    this.#showActions();
  }

  #showActions() {
    const reset = this.element.dataset.reset;
    const wanted = { revert: this.changed, reset: Boolean(reset) && reset !== this.control.text, clear: this.state !== "empty", unset: this.state !== "unset" };
    const names = /** @type {(keyof typeof wanted)[]} */ (Object.keys(wanted)).filter((name) => wanted[name]);
    const meta = one(".meta", this.element);
    const buttons = every("button", meta);
    if (buttons.map((button) => button.getAttribute("name")).join() === names.join()) return;
    for (const button of buttons) button.remove();
    meta.append(...names.map((name) => make("button", { name, value: this.key }, words[name])));
  }

  /**
   * A folded row keeps the words for later, since building hundreds of rows at once would freeze the page.
   * @param {Problem[]} problems
   * @param {string | undefined} note
   */
  showVerdict(problems, note) {
    if (!this.attention && !this.noted && !problems.length && !note) return;
    this.attention = problems.length > 0;
    this.noted = Boolean(note);
    this.guided ||= this.attention;
    this.element.toggleAttribute("data-attention", this.attention);
    this.#showWords = () => {
      this.#showProblems(problems);
      this.#showNote(note);
    };
    if (!this.#folded) this.#showWords();
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    const list = this.element.querySelector(".problems");
    const items = problems.map((problem) => problemItem(problem));
    const squeezed = (/** @type {Iterable<Element>} */ elements) => [...elements].map((item) => item.textContent).join().replace(/\s/g, "");
    if (squeezed(list?.children ?? []) === squeezed(items)) return;
    list?.remove();
    if (this.attention) one(".meta", this.element).before(make("ul", { className: "problems", id: `p-${this.key}` }, ...items));
    one("[aria-describedby]", this.element).ariaInvalid = String(problems.some((problem) => problem.error));
    if (this.attention && this.element.contains(document.activeElement)) write(one("#announcements"), problems[0].message);
  }

  /** @param {string | undefined} note */
  #showNote(note) {
    if (this.element.querySelector(".note")?.textContent === note) return;
    this.element.querySelector(".note")?.remove();
    if (note) one(".problems, .meta", this.element).before(make("p", { className: "note" }, note));
  }
}

/**
 * Whether an edited URL has no password of its own, and still the login that the stored one's belongs to.
 * @param {string} stored without its password
 * @param {string} edited
 */
function inheritsPassword(stored, edited) {
  const [was, now] = [stored, edited].map((url) => /:\/\/([^/?#]*)/.exec(url)?.[1]);
  if (now === undefined) return edited !== "";
  return now.includes("@") ? !/:\/\/[^@/]*:[^@]+@/.test(edited) : now !== "" && !was?.includes("@");
}

/** @param {Problem} problem */
function problemItem(problem) {
  const item = make("li", {}, problem.message);
  item.toggleAttribute("data-error", Boolean(problem.error));
  if (problem.repairID) {
    const button = make("button", { name: "repair", value: problem.repairID, formAction: "review" }, problem.repair ?? "");
    button.toggleAttribute("data-panel", true);
    item.append(" ", button);
  }
  return item;
}
