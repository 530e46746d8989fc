// A setting's row: what is stored, what is typed, and the buttons and messages that follow from the two.

/** @typedef {"unset" | "empty" | "filled"} State */

class Row {
  /** @type {string | undefined} */
  #messages;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.key = element.id.slice("k-".length);
    this.changed = element.hasAttribute("data-changed");
    this.attention = element.hasAttribute("data-attention");
    this.off = element.hasAttribute("data-off");
    this.visible = !element.hidden;
    /** Once on show, a row stays while it is being worked on, even if the filter no longer wants it. */
    this.pinned = this.visible;
    /** The stored secret was put into its control, so a blank there no longer stands for it. */
    this.editsSecret = false;
  }

  get control() {
    this.unfold();
    return new Control(this.element, this.key);
  }

  /** The controls as text, in a row that was sent without them. */
  get #folded() {
    const last = this.element.lastElementChild;
    return last?.localName === "noscript" ? last : undefined;
  }

  unfold() {
    const folded = this.#folded;
    if (!folded) return;
    folded.replaceWith(fragmentOf(folded.textContent ?? ""));
    if (this.#messages !== undefined) this.#showMessages();
  }

  /** The value, unless it is masked. This builds no controls. */
  get plainText() {
    if (this.#folded) return this.element.dataset.stored ?? "";
    const { control } = this;
    return control.secret && !control.password ? "" : control.text;
  }

  get storedText() {
    return this.element.dataset.stored ?? this.control.sentText;
  }

  get storedState() {
    return /** @type {State} */ (this.element.dataset.state ?? "filled");
  }

  /** The template's value, if the row can be given it. */
  get templateText() {
    const { reset } = this.element.dataset;
    return reset === "" ? this.storedText : reset;
  }

  /** @returns {State} */
  get state() {
    if (!this.changed) return this.storedState;
    if (this.control.text) return "filled";
    return this.control.mode === "unset" ? "unset" : "empty";
  }

  /** Whether the row's box was sent blank in the place of a stored secret. */
  get #withholdsSecret() {
    return this.storedState === "filled" && this.storedText === "";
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
    const showedOwnText = this.showsSecret && Boolean(control.secret?.value);
    control.text = text;
    control.expands = expands;
    if (control.password) control.password.value = "";
    if (text && mode === "empty") control.mode = this.#freshMode;
    else control.mode = mode === this.storedState ? "" : mode;
    this.editsSecret = false;
    this.showSecret(showedOwnText && text !== "");
    this.refresh();
  }

  revert() {
    this.put(this.storedText, "", this.element.hasAttribute("data-expands"));
  }

  /** Follows the person's typing in the value's control. */
  typed() {
    const { control } = this;
    if (control.text && control.mode) control.mode = this.#freshMode;
    if (this.editsSecret && !control.secret?.value) control.mode = this.#freshMode || "empty";
    control.offerReferences();
    if (control.secret?.value) this.showSecret(this.showsSecret);
    this.refresh();
  }

  get showsSecret() {
    return this.element.hasAttribute("data-shown");
  }

  /**
   * Masks or unmasks the box. A stored secret that was on show beside it goes, so that old and new are never seen together.
   * @param {boolean} shown
   */
  showSecret(shown) {
    this.element.toggleAttribute("data-shown", shown);
    this.element.querySelector(".revealed")?.remove();
    for (const button of every("[name=reveal]", this.element)) write(button, shown ? words.hide : words.show);
  }

  refresh() {
    const { control, element } = this;
    // A stray space must not replace a secret that the person cannot see.
    const text = this.#withholdsSecret ? control.text.trim() : control.text;
    const password = control.password?.value.trim() ?? "";
    const referencesChanged = control.expands !== element.hasAttribute("data-expands");
    this.changed = text !== this.storedText || referencesChanged || control.mode + password !== "";
    element.toggleAttribute("data-changed", this.changed);

    const { blank } = element.dataset;
    const kept = blank ?? words.kept;
    if (this.state === "filled" || (blank && !this.changed)) control.describeBlank(control.password ? "" : kept);
    else control.describeBlank(this.state === "unset" ? words.notSet : words.empty);
    control.password?.setAttribute("placeholder", this.keepsPassword ? kept : words.noPassword);

    const holdsSecret = control.password ? this.keepsPassword || password !== "" : this.state === "filled";
    if (!holdsSecret) this.showSecret(false);
    for (const button of every("[name=reveal]", element)) show(button, holdsSecret);
    for (const button of every("[name=drop-password]", element)) show(button, this.keepsPassword);
    for (const button of every("[name=enable]", element)) show(button, this.state === "unset");
  }

  /**
   * A folded row keeps the messages for later, since building hundreds of rows at once would freeze the page.
   * @param {string} messages as HTML
   * @param {boolean} attention
   */
  showVerdict(messages, attention) {
    if (attention !== this.attention) this.element.toggleAttribute("data-attention", (this.attention = attention));
    const same = messages === this.#messages && !messages.includes("data-probe");
    this.#messages = messages;
    if (!same && !this.#folded) this.#showMessages();
  }

  #showMessages() {
    let box = document.getElementById(`p-${this.key}`);
    if (!box && !this.#messages) return;
    box ??= one(".value", this.element).appendChild(make("div", { id: `p-${this.key}` }));
    morph(box, fragmentOf(this.#messages ?? ""));
    this.markErrors();
  }

  markErrors() {
    one("[aria-describedby]", this.element).ariaInvalid = this.element.querySelector("[data-error]") ? "true" : null;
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
