// Editing: typing, the rows' buttons, the bar, and keeping the rows' messages current.

/**
 * @typedef {object} Verdict what the rows should show; those that it leaves out have nothing to show
 * @property {Record<string, Problem[]>} problems
 * @property {Record<string, string>} notes
 * @property {string[]} off
 *
 * @typedef {object} Backend what knows the file and the checks
 * @property {() => Promise<Verdict | undefined>} judge
 * @property {(row: Row) => Promise<string | undefined>} generate
 * @property {(row: Row) => Promise<{value: string, expands?: boolean, fixed?: boolean} | undefined>} reveal fixed: not to be edited
 * @property {(button: HTMLButtonElement) => boolean} press takes over any other button, or leaves it to the browser
 */

class Editor {
  static #typingPause = 200;
  #judgeTimer = 0;
  #edits = 0;
  #running = new AbortController();

  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
    this.view = new View();
    this.form = /** @type {HTMLFormElement} */ (one("#editor"));
    /** Set where the page is left on purpose, or the draft goes along. */
    this.leaving = false;

    this.form.addEventListener("input", (event) => this.#typed(event));
    this.form.addEventListener("keydown", (event) => this.#entered(event));
    // Clicks are taken instead of the submit event, which makes the browser gather every control of the page.
    this.form.addEventListener("click", (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      if (button && button.type === "submit" && !event.defaultPrevented && this.#press(button)) event.preventDefault();
    });
    this.form.addEventListener("submit", () => (this.leaving = true));
    one("#discard").addEventListener("click", () => {
      if (!confirm(words.confirmDiscard)) return;
      for (const row of this.changedRows) row.revert();
      one("#review").focus();
      this.changed();
    });
    const { signal } = this.#running;
    addEventListener("beforeunload", (event) => {
      if (!this.leaving && this.changedRows.length) event.preventDefault();
    }, { signal });

    // The person may have begun to type before this script ran.
    const active = this.rowOf(document.activeElement);
    active?.typed();
    if (active?.changed) this.changed();
    startNavigation(this.view, signal);
  }

  /** Lets go of the window, so that another editor can take this one's place. */
  stop() {
    this.#running.abort();
    clearTimeout(this.#judgeTimer);
  }

  get changedRows() {
    return [...this.view.rows.values()].filter(filters.changed);
  }

  /** @param {EventTarget | null} element */
  rowOf(element) {
    const id = element instanceof Element ? element.closest(".row")?.id : undefined;
    return id ? this.view.rows.get(id.slice("k-".length)) : undefined;
  }

  /** Call after any change to a row. */
  changed() {
    const count = this.changedRows.length;
    write(one("#changes"), [words.noChanges, words.oneChange][count] ?? fill(words.changes, count));
    one(".bar").dataset.changes = String(count);
    show(one("#discard"), count > 0);
    this.#edits++;
    clearTimeout(this.#judgeTimer);
    this.#judgeTimer = setTimeout(() => this.#judge(), Editor.#typingPause);
  }

  async #judge() {
    const edits = this.#edits;
    const verdict = await this.backend.judge();
    if (edits !== this.#edits) return;
    if (verdict) this.apply(verdict);
    this.view.update();
  }

  /** @param {Verdict} verdict */
  apply(verdict) {
    const problems = new Map(Object.entries(verdict.problems));
    const notes = new Map(Object.entries(verdict.notes));
    const off = new Set(verdict.off);
    for (const row of this.view.rows.values()) {
      row.showVerdict(problems.get(row.key) ?? [], notes.get(row.key));
      if (off.has(row.key) && !row.off) row.pinned = row.element.contains(document.activeElement);
      row.off = off.has(row.key);
    }
  }

  /** @param {Event} event */
  #typed({ target }) {
    if (target instanceof HTMLSelectElement && target.dataset.fills) {
      if (target.value) this.view.rows.get(target.dataset.fills)?.put(target.value);
    } else {
      const row = this.rowOf(target);
      if (!row) return;
      row.typed();
    }
    this.changed();
  }

  /**
   * Enter moves on, as in any form. Shift+Enter breaks a line, and so does Enter in a value that has several.
   * @param {KeyboardEvent} event
   */
  #entered(event) {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || event.defaultPrevented) return;
    if (!(target instanceof HTMLInputElement || (target instanceof HTMLTextAreaElement && !target.value.includes("\n")))) return;
    event.preventDefault();
    if (target.id === "new-key-name") one("[name=add]").click();
    else if (!this.view.guiding) one("#review").click();
    else this.#guideOn(this.rowOf(target));
  }

  /** @param {Row | undefined} from */
  #guideOn(from) {
    const rows = [...this.view.rows.values()].filter((row) => row.visible);
    const next = rows[rows.findIndex((row) => row === from) + 1];
    if (next) next.control.focus();
    else one("#steps .primary:not([hidden])").click();
  }

  /**
   * @param {HTMLButtonElement} button
   * @returns {boolean} whether the button has been dealt with
   */
  #press(button) {
    if (button.name === "preset") {
      /** @type {{key: string, value: string}[]} */
      const values = JSON.parse(button.dataset.values ?? "[]");
      for (const { key, value } of values) this.view.rows.get(key)?.put(value ?? "", "empty");
      this.changed();
      return true;
    }
    const row = this.rowOf(button);
    const action = row && rowActions[button.name];
    if (!action) return this.backend.press(button);
    void Promise.resolve(action(row, this.backend, button)).then(() => {
      if (!button.isConnected || button.hidden) row.control.focus();
      this.changed();
    });
    return true;
  }
}
