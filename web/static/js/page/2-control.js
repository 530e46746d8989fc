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
    this.inputs = /** @type {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */ (every('[name^="v."]', row));
    this.radios = this.inputs.filter((input) => input instanceof HTMLInputElement).filter((input) => input.type === "radio");
    this.password = /** @type {HTMLTextAreaElement | null} */ (row.querySelector('[name^="p."]'));
  }

  get text() {
    return this.radios.length ? (this.radios.find((radio) => radio.checked)?.value ?? "") : this.inputs[0].value;
  }

  set text(text) {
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
    if (mode) this.row.append(make("input", { type: "hidden", name: `m.${this.key}`, value: mode }));
  }

  get expands() {
    return this.#field("x")?.checked ?? false;
  }

  set expands(expands) {
    if (expands) this.offerReferences();
    const box = this.#field("x");
    if (box) box.checked = expands;
  }

  offerReferences() {
    if (this.#field("x")) return;
    const box = make("input", { type: "checkbox", name: `x.${this.key}` });
    every(".control", this.row)[this.password ? 1 : 0].after(make("label", { className: "expand" }, box, words.references));
  }

  /** @param {string} title what a blank control stands for */
  describeBlank(title) {
    const blank = this.row.querySelector(".blank");
    if (blank instanceof HTMLElement) write(blank, title);
    else this.inputs[0].setAttribute("placeholder", title);
    if (this.radios.length) show(one(".blank", this.row), this.text === "");
  }

  focus() {
    (this.radios.find((radio) => radio.checked) ?? this.inputs[0]).focus();
  }

  /** @param {URLSearchParams} draft */
  addTo(draft) {
    draft.append(`v..${this.key}`, this.text);
    if (this.mode) draft.append(`m.${this.key}`, this.mode);
    if (this.expands) draft.append(`x.${this.key}`, "on");
    if (this.password) draft.append(this.password.name, this.password.value);
  }

  /** @param {"m" | "x"} kind */
  #field(kind) {
    return /** @type {HTMLInputElement | null} */ (this.row.querySelector(`input[name^="${kind}."]`));
  }
}
