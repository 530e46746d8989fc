// Which rows are on show: the filters, the search, the guide's steps, and the counts in the sidebar.

/**
 * @typedef {"guide" | "attention" | "changed" | "set" | "all"} Filter
 * @typedef {{element: HTMLElement, rows: Row[], shown?: number, near?: boolean}} Block
 * @typedef {Block & {link: HTMLElement | undefined, count: number}} Part a section, or a group inside one
 */

/** @type {Record<Filter, (row: Row) => boolean>} */
const filters = {
  guide: (row) => row.guided && applies(row),
  attention: (row) => row.attention,
  changed: (row) => row.changed,
  set: (row) => row.state === "filled" && applies(row),
  all: (row) => applies(row),
};

/** @param {Row} row */
function applies(row) {
  return !row.off || row.changed || row.attention;
}

/**
 * Blocks get their real height only as they come near, which moves the target, so this follows it for a few frames.
 * @param {HTMLElement} element
 */
async function bringToTop(element) {
  for (let frame = 0; frame < 12; frame++) {
    element.scrollIntoView();
    await new Promise(requestAnimationFrame);
    if (!element.contains(document.activeElement)) return;
  }
}

class View {
  static #typicalRowHeight = 130;

  constructor() {
    /** @type {Map<string, Row>} */
    this.rows = new Map();
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Part[]} */
    this.groups = [];
    const links = new Map(every("#sections a").map((link) => [link.getAttribute("href"), link]));
    const part = (/** @type {HTMLElement} */ element, /** @type {Row[]} */ rows) => ({ element, rows, link: links.get(`#${element.id}`), count: -1 });
    /** @type {Part[]} */
    this.sections = every("#settings > section").map((section) => {
      const groups = every(":scope > .group", section).map((group) => part(group, every(":scope > .rows", group).flatMap((block) => this.#addBlock(block))));
      this.groups.push(...groups);
      return part(section, groups.flatMap((group) => group.rows));
    });
    this.workspace = one(".workspace");
    this.search = /** @type {HTMLInputElement} */ (one("#search"));
    this.filterButtons = every(".filters button");
    this.filter = /** @type {Filter} */ (this.workspace.dataset.filter);
    /** @type {Part | undefined} the guide's current section */
    this.step = this.#firstOpenStep();
  }

  /** @param {HTMLElement} element */
  #addBlock(element) {
    const rows = /** @type {HTMLElement[]} */ ([...element.children]).map((child) => new Row(child));
    for (const row of rows) this.rows.set(row.key, row);
    /** @type {Block} */
    const block = { element, rows };
    this.blocks.push(block);
    element.addEventListener("contentvisibilityautostatechange", (event) => {
      block.near = !(/** @type {ContentVisibilityAutoStateChangeEvent} */ (event).skipped);
      this.#unfold(block);
    });
    return rows;
  }

  /** @param {Block} block */
  #unfold(block) {
    if (block.near) for (const row of block.rows) if (row.visible) row.unfold();
  }

  /** Marks the group or the section that crosses a line near the top of the window. */
  followScroll() {
    const { left, width } = one("#settings").getBoundingClientRect();
    const crossing = document.elementFromPoint(left + width / 2, innerHeight / 4)?.closest(".group, section");
    const parts = [...this.groups, ...this.sections].filter((part) => part.link);
    if (crossing && !this.guiding) this.markCurrent(parts.find((part) => part.element.contains(crossing)));
  }

  get steps() {
    return this.sections.filter((section) => section.rows.some(filters.guide));
  }

  get guiding() {
    return this.filter === "guide" && !this.search.value.trim();
  }

  /** The link to the guide's step, for a page that is about to be loaded again. */
  get place() {
    return this.guiding && this.step ? `#${this.step.element.id}` : "";
  }

  #firstOpenStep() {
    const { steps } = this;
    return steps.find((step) => step.rows.some(filters.attention)) ?? steps[0];
  }

  /** @param {Filter} filter */
  choose(filter) {
    this.filter = filter;
    this.search.value = "";
    this.step = this.#firstOpenStep();
    one("input[name=show]").setAttribute("value", filter);
    for (const row of this.rows.values()) row.pinned = false;
    for (const button of this.filterButtons) button.ariaPressed = String(button.getAttribute("value") === filter);
    this.update();
  }

  /** @param {number} distance */
  move(distance) {
    const { steps } = this;
    this.step = steps[steps.findIndex((step) => step === this.step) + distance] ?? this.step;
    this.update();
    scrollTo(0, 0);
    one("#step").focus({ preventScroll: true });
  }

  /**
   * Brings a row, a group or a section on show, whatever hides it.
   * @param {string} id
   */
  goTo(id) {
    const row = id.startsWith("k-") ? this.rows.get(id.slice("k-".length)) : undefined;
    const target = row ?? [...this.sections, ...this.groups].find((part) => part.element.id === id);
    if (!target) return;
    const step = this.guiding && this.steps.find((section) => section === target || (row?.guided && section.rows.includes(row)));
    if (step) this.step = step;
    else if (row ? !row.visible : target.element.hidden) this.choose("all");
    if (row) row.pinned = true;
    this.update();
    if (step && !row) scrollTo(0, 0);
    else void bringToTop(target.element);
    if (row) row.control.focus();
    else Object.assign(target.element, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  update() {
    const terms = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const inStep = this.guiding ? new Set(this.step?.rows) : undefined;
    const wanted = filters[this.filter];
    let shown = 0;
    for (const block of this.blocks) {
      let inBlock = 0;
      for (const row of block.rows) {
        const visible = terms.length ? terms.every((term) => row.searchText.includes(term)) : (row.pinned || wanted(row)) && (inStep?.has(row) ?? true);
        if (visible && !terms.length) row.pinned = true;
        row.visible = visible;
        if (visible) inBlock++;
      }
      show(block.element, inBlock > 0);
      if (!inBlock) continue;
      for (const row of block.rows) show(row.element, row.visible);
      this.#unfold(block);
      if (inBlock !== block.shown) block.element.style.containIntrinsicBlockSize = `auto ${inBlock * View.#typicalRowHeight}px`;
      shown += block.shown = inBlock;
    }
    show(one("#nothing"), shown === 0);
    write(one("#announcements"), terms.length ? fill(words.matches, shown) : "");
    this.#updateParts();
    this.#updateGuide();
    this.updateCounts();
  }

  #updateParts() {
    const steps = new Set(this.guiding ? this.steps : []);
    for (const part of [...this.sections, ...this.groups]) {
      const visible = part.rows.some((row) => row.visible);
      show(part.element, visible);
      if (!part.link) continue;
      part.link.toggleAttribute("data-idle", !visible && !steps.has(part));
      const count = part.rows.filter(filters.attention).length;
      if (count === part.count) continue;
      part.count = count;
      const badge = one(".count", part.link);
      write(badge, String(count));
      show(badge, count > 0);
    }
  }

  #updateGuide() {
    const { guiding } = this;
    const filter = guiding || this.filter !== "guide" ? this.filter : "all";
    if (this.workspace.dataset.filter !== filter) this.workspace.dataset.filter = filter;
    for (const element of every("#progress, #steps")) show(element, guiding);
    for (const element of every("#new-key")) show(element, !guiding);
    if (!guiding) return;
    const { steps } = this;
    const number = steps.findIndex((step) => step === this.step) + 1;
    write(one("#step"), fill(words.step, number, steps.length));
    // The review is the last stretch.
    Object.assign(one("progress"), { max: steps.length + 1, value: number });
    show(one("#step-back"), number > 1);
    show(one("#step-next"), number < steps.length);
    show(one("#step-review"), number === steps.length);
    this.markCurrent(this.step);
  }

  /** @param {Part | undefined} section */
  markCurrent(section) {
    const marked = document.querySelector("#sections [aria-current]");
    if (marked === section?.link) return;
    marked?.removeAttribute("aria-current");
    section?.link?.setAttribute("aria-current", "true");
    const [sidebar, link] = [one("#sections"), section?.link];
    if (!link) return;
    const offset = link.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
    if (offset < 0 || offset > sidebar.clientHeight - link.offsetHeight) sidebar.scrollTop += offset - sidebar.clientHeight / 2;
  }

  updateCounts() {
    const rows = [...this.rows.values()];
    for (const button of this.filterButtons) {
      const count = rows.filter(filters[/** @type {Filter} */ (button.getAttribute("value"))]).length;
      if (button.firstElementChild instanceof HTMLElement) write(button.firstElementChild, String(count));
      else show(button, count > 0);
    }
  }
}
