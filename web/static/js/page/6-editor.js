// What the settings and the first run share: typing in rows, their buttons, and the draft that comes of it.

class Editor {
  static #typingPause = 200;
  #timer = 0;
  #edits = 0;
  #downloadedAt = -1;

  constructor() {
    this.form = /** @type {HTMLFormElement} */ (one("#editor"));
    /** @type {Map<string, Row>} */
    this.rows = new Map();
    /** Set where the page is left on purpose, or the draft goes along. */
    this.leaving = false;

    this.form.addEventListener("input", (event) => this.typed(event));
    this.form.addEventListener("keydown", (event) => this.#keyPressed(event));
    // Clicks are taken instead of the submit event, which makes the browser gather every control of the page.
    this.form.addEventListener("click", (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      if (!button || event.defaultPrevented) return;
      const row = this.rowOf(button);
      if (row && button.name === "more") prepareMenu(row, button);
      else if (button.type === "submit" && this.press(button)) event.preventDefault();
    });
    this.form.addEventListener("submit", () => (this.leaving = true));
    // A browser brings a text area's caret into view and ignores its scroll margin, which leaves it under the bar.
    this.form.addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(".control :focus-visible")) target.scrollIntoView({ block: "nearest" });
    });
    addEventListener("beforeunload", (event) => {
      if (!this.leaving && this.hasUnsavedChanges) event.preventDefault();
    });
    startMenus(this.form);
  }

  /** Call once the rows are known. The person may have begun to type before this script ran. */
  takeEarlyTyping() {
    const active = this.rowOf(document.activeElement);
    const before = active?.changed;
    active?.typed();
    if (active?.changed !== before) this.changed();
  }

  /** The filter to load the page again with. */
  get filter() {
    return "";
  }

  get changedRows() {
    return [...this.rows.values()].filter((row) => row.changed);
  }

  get hasUnsavedChanges() {
    return this.#downloadedAt !== this.#edits && this.changedRows.length > 0;
  }

  /** The changed rows and the rest of the draft, as the form would post them. */
  draft() {
    const draft = new URLSearchParams();
    for (const input of /** @type {HTMLInputElement[]} */ (every("[data-draft]", this.form))) {
      if (input.checked || !input.matches("[type=radio], [type=checkbox]")) draft.append(input.name, input.value);
    }
    for (const row of this.changedRows) row.control.addTo(draft);
    return draft;
  }

  /** @param {EventTarget | null} element */
  rowOf(element) {
    const id = element instanceof Element ? element.closest(".row")?.id : undefined;
    return id ? this.rows.get(id.slice("k-".length)) : undefined;
  }

  /** Call when the draft has been downloaded, on a page that saves nothing. */
  downloaded() {
    this.#downloadedAt = this.#edits;
  }

  /** Call after any change to the draft. */
  changed(pause = Editor.#typingPause) {
    this.#edits++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.update(), pause);
  }

  /** Brings the page up to date with the draft, and tells of a new problem in the row that has the focus. */
  async update() {
    clearTimeout(this.#timer);
    const edits = this.#edits;
    const showIt = await this.askAboutDraft();
    if (edits !== this.#edits) return;
    const focused = this.rowOf(document.activeElement)?.element;
    const problem = () => focused?.querySelector(".problems li")?.textContent ?? "";
    const before = problem();
    showIt?.();
    if (problem() === before) return;
    write(one("#announcements"), problem());
    focused?.querySelector(".value")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Asks what the page should show for the draft. A failure is left for the review to explain.
   * @returns {Promise<(() => void) | undefined>} what shows the answer, unless the draft has changed again by then
   */
  async askAboutDraft() {
    return undefined;
  }

  /** @param {Event} event */
  typed({ target }) {
    const row = this.rowOf(target);
    if (target instanceof HTMLSelectElement && target.dataset.fills) {
      if (target.value) this.rows.get(target.dataset.fills)?.put(target.value);
    } else if (row) {
      row.typed();
    } else if (!(target instanceof Element && target.matches("[data-draft]"))) {
      return;
    }
    this.changed();
  }

  /**
   * Enter moves on, as in any form. Shift+Enter breaks a line, and so does Enter in a value that has several.
   * @param {KeyboardEvent} event
   */
  #keyPressed(event) {
    const { target } = event;
    const isEnter = event.key === "Enter" && !event.isComposing && !event.shiftKey;
    const hasOneLine = target instanceof HTMLInputElement || (target instanceof HTMLTextAreaElement && !target.value.includes("\n"));
    if (!isEnter || !hasOneLine || event.defaultPrevented) return;
    event.preventDefault();
    this.moveOn(target);
  }

  /** @param {HTMLElement} from the control that Enter was pressed in */
  moveOn(from) {
    one(from.id === "new-key-name" ? "[name=add]" : "#review").click();
  }

  /**
   * @param {HTMLButtonElement} button
   * @returns {boolean} whether the button has been dealt with, or else the browser posts the form
   */
  press(button) {
    const row = this.rowOf(button);
    const action = rowActions[button.name];
    for (const popover of every(":popover-open")) popover.hidePopover();
    if (row && action) void this.#act(action, row, button);
    else if (button.name === "preset") this.#fillIn(JSON.parse(button.dataset.values ?? "[]"));
    else if (button.name === "test") void testConnection(button);
    else if (button.hasAttribute("data-panel")) void openPanel(button, this.draft(), button.formAction);
    else return button.hasAttribute("data-leave") && this.hasUnsavedChanges && !confirm(words.confirmDiscard);
    return true;
  }

  /**
   * @param {(row: Row) => void | Promise<void>} action
   * @param {Row} row
   * @param {HTMLButtonElement} button
   */
  async #act(action, row, button) {
    const staysPut = button.matches("[name=reveal], [name=generate]");
    await action(row);
    if (!staysPut) row.control.focus();
    if (button.name !== "reveal") this.changed();
  }

  /** @param {[key: string, value: string][]} values */
  #fillIn(values) {
    for (const [key, value] of values) {
      const row = this.rows.get(key);
      row?.put(value, "empty");
      if (row) row.pinned = true;
    }
    this.changed(0);
  }
}
