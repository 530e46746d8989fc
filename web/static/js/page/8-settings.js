// The page of all settings: its search, filters, links and bar.

/**
 * @typedef {object} Verdict what the rows should show; those that it leaves out have nothing to show
 * @property {Record<string, string>} messages as HTML, by key
 * @property {string[]} attention
 * @property {string[]} off
 */

class Settings extends Editor {
  constructor() {
    super();
    this.view = new View(this.rows);
    this.#startSearch();
    this.#startLinks();
    for (const button of this.view.filterButtons) {
      button.addEventListener("click", (event) => {
        event.preventDefault();
        this.view.choose(/** @type {Filter} */ (button.getAttribute("value")));
        scrollTo(0, 0);
      });
    }
    one("#discard").addEventListener("click", () => {
      if (!confirm(words.confirmDiscard)) return;
      for (const row of this.changedRows) row.revert();
      one("#review").focus();
      this.changed();
    });
    this.takeEarlyTyping();
    this.view.update();
    this.view.workspace.removeAttribute("data-waiting");
    this.view.markCurrent(this.view.sections.find((section) => !section.element.hidden));
    this.#followHash();
  }

  #startSearch() {
    const { view } = this;
    view.search.addEventListener("focus", () => view.prepareSearch());
    if (document.activeElement === view.search) view.prepareSearch();
    view.search.addEventListener("input", () => {
      if (scrollY > 0) scrollTo(0, 0);
      view.update();
    });
    view.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      view.first?.control.focus();
    });
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.closest("textarea, dialog, input:not([type=radio], [type=checkbox])");
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (event.key !== "/" || typing || isShortcut) return;
      event.preventDefault();
      for (const popover of every(":popover-open")) popover.hidePopover();
      view.search.focus();
      view.search.select();
    });
  }

  #startLinks() {
    // The browser follows the link itself once the page is parsed, and takes the focus from the row.
    addEventListener("load", () => this.#followHash());
    addEventListener("hashchange", () => this.#followHash());
    addEventListener("scroll", () => this.view.followScroll());
    this.view.workspace.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
      if (!link) return;
      event.preventDefault();
      for (const popover of every(":popover-open")) popover.hidePopover();
      history.replaceState(null, "", link.getAttribute("href"));
      this.#followHash();
    });
  }

  #followHash() {
    this.goTo(decodeURIComponent(location.hash.slice(1)));
  }

  /** @param {string} id of a row, a group or a section */
  goTo(id) {
    this.view.goTo(id);
  }

  get filter() {
    return this.view.filter;
  }

  /** @param {number} [pause] */
  changed(pause) {
    super.changed(pause);
    const count = this.changedRows.length;
    // A first run has a file to save even if no row is changed.
    const { unsaved } = one(".bar").dataset;
    this.#showInBar([unsaved ?? words.noChanges, words.oneChange][count] ?? fill(words.changes, count), count > 0 || Boolean(unsaved));
  }

  downloaded() {
    super.downloaded();
    this.#showInBar(words.downloaded, false);
  }

  /**
   * @param {string} text
   * @param {boolean} unsaved
   */
  #showInBar(text, unsaved) {
    write(one("#changes"), text);
    one(".bar").toggleAttribute("data-idle", !unsaved);
    show(one("#discard"), unsaved && this.changedRows.length > 0);
  }

  async askAboutDraft() {
    const response = await post("verdict", this.draft());
    if (!response?.ok) return undefined;
    /** @type {Verdict} */
    const verdict = await response.json();
    return () => {
      const [messages, attention, off] = [new Map(Object.entries(verdict.messages)), new Set(verdict.attention), new Set(verdict.off)];
      for (const row of this.rows.values()) {
        row.showVerdict(messages.get(row.key) ?? "", attention.has(row.key));
        if (off.has(row.key) && !row.off) row.pinned = row.element.contains(document.activeElement);
        row.off = off.has(row.key);
      }
      this.view.update();
    };
  }
}
