// One row's inputs, whatever their kind. The DOM holds the state, so that a plain form post sends the same.

/** @typedef {"" | "unset" | "empty" | "generated" | "no-password"} Mode */

class Control {
  /**
   * @param {HTMLElement} row
   * @param {string} key
   */
  constructor(row, key) {
    this.row = row;
    this.key = key;
  }

  get inputs() {
    return /** @type {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */ (every('[name^="v."]', this.row));
  }

  get radios() {
    return /** @type {HTMLInputElement[]} */ (every(".switch input", this.row));
  }

  get password() {
    return /** @type {HTMLTextAreaElement | null} */ (this.row.querySelector('[name^="p."]'));
  }

  /** The box that is masked, if the row has one. */
  get secret() {
    return /** @type {HTMLTextAreaElement | null} */ (this.row.querySelector(".secret"));
  }

  /** The box beside a menu, while "Other…" is chosen. */
  get other() {
    return this.row.querySelector(".other:checked") ? this.#field("o") : null;
  }

  get text() {
    if (this.other) return this.other.value;
    return this.radios.length ? (this.radios.find((radio) => radio.checked)?.value ?? "") : this.inputs[0].value;
  }

  set text(text) {
    if (text && this.radios.length && !this.radios.some((radio) => radio.value === text)) this.allowAnyText();
    const [input] = this.inputs;
    if (this.radios.length) {
      for (const radio of this.radios) radio.checked = radio.value === text;
      return;
    }
    if (input instanceof HTMLSelectElement && ![...input.options].some((option) => option.value === text)) {
      input.add(new Option(text, text));
    }
    input.value = text;
  }

  /** What the control held when the page was sent. */
  get sentText() {
    const [input] = this.inputs;
    if (this.radios.length) return this.radios.find((radio) => radio.defaultChecked)?.value ?? "";
    if (input instanceof HTMLSelectElement) return [...input.options].find((option) => option.defaultSelected)?.value ?? "";
    return input.defaultValue;
  }

  /** @returns {Mode} */
  get mode() {
    return /** @type {Mode} */ (this.#field("m")?.value ?? "");
  }

  set mode(mode) {
    this.#field("m")?.remove();
    if (mode) one(".value", this.row).append(make("input", { type: "hidden", name: `m.${this.key}`, value: mode }));
  }

  get expands() {
    return this.#field("x")?.checked ?? false;
  }

  set expands(expands) {
    this.offerReferences();
    const box = this.#field("x");
    if (box) box.checked = expands;
  }

  /** The checkbox goes with the last "${", so that what is typed over a reference is plain text. */
  offerReferences() {
    const label = this.row.querySelector(".expand");
    if (!this.text.includes("${")) return label?.remove();
    if (label) return;
    const box = make("input", { type: "checkbox", name: `x.${this.key}` });
    every(".value > .control", this.row).at(-1)?.after(make("label", { className: "expand" }, box, words.references));
  }

  /** Puts a text box in the place of a switch whose two values were only a guess. */
  allowAnyText() {
    const group = one(".switch", this.row);
    const input = make("input", { name: this.inputs[0].name, id: group.id, ariaLabel: this.key, defaultValue: this.sentText, value: this.text });
    input.setAttribute("aria-describedby", group.getAttribute("aria-describedby") ?? "");
    one(".blank", this.row).remove();
    group.replaceWith(input);
  }

  /** @param {string} title what a blank control stands for */
  describeBlank(title) {
    const blank = this.row.querySelector(".blank");
    if (blank instanceof HTMLElement) write(blank, title);
    else this.inputs[0].setAttribute("placeholder", title);
    if (this.radios.length) show(one(".blank", this.row), this.text === "");
  }

  focus() {
    (this.other ?? this.radios.find((radio) => radio.checked) ?? this.inputs[0]).focus();
  }

  /** @param {URLSearchParams} draft */
  addTo(draft) {
    draft.append(`v..${this.key}`, this.text);
    if (this.mode) draft.append(`m.${this.key}`, this.mode);
    if (this.expands) draft.append(`x.${this.key}`, "on");
    if (this.#field("h")) draft.append(`h.${this.key}`, "on");
    if (this.password) draft.append(this.password.name, this.password.value);
  }

  /** @param {"h" | "m" | "o" | "x"} kind */
  #field(kind) {
    return /** @type {HTMLInputElement | null} */ (this.row.querySelector(`input[name^="${kind}."]`));
  }
}
