// Which rows are on show: the filters, the search, and the counts in the sidebar.

/**
 * @typedef {"attention" | "changed" | "all"} Filter
 * @typedef {{element: HTMLElement, rows: Row[], titles: string, shown?: number, near?: boolean}} Block
 * @typedef {{element: HTMLElement, rows: Row[], link: HTMLElement | undefined, count: number}} Part a section, or a group inside one
 */

/** @type {Record<Filter, (row: Row) => boolean>} */
const filters = {
  attention: (row) => row.attention,
  changed: (row) => row.changed,
  all: (row) => !row.off || row.changed || row.attention,
};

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

/** @param {HTMLElement} part */
function titleOf(part) {
  return part.querySelector(":scope > :is(h2, h3)")?.textContent ?? "";
}

class View {
  static #typicalRowHeight = 68;
  /** @type {Map<Row, string>} what the search looks through, in lower case */
  #texts = new Map();
  /** @type {{row: Row, place: Comment} | undefined} the row whose key is what was searched for, and where it belongs */
  #best;
  /** @type {{element: HTMLElement, rows: Row[]}[]} help that stands above the rows that share it */
  #sharedHelp = [];

  /** @param {Map<string, Row>} rows is filled here */
  constructor(rows) {
    this.rows = rows;
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Part[]} */
    this.groups = [];
    const links = new Map(every("#sections a").map((link) => [link.getAttribute("href"), link]));
    const part = (/** @type {HTMLElement} */ element, /** @type {Row[]} */ rows) => ({ element, rows, link: links.get(`#${element.id}`), count: -1 });
    /** @type {Part[]} */
    this.sections = every("#settings > section").map((section) => {
      const groups = every(":scope > .group", section).map((group) => part(group, this.#addGroup(group, `${titleOf(section)} ${titleOf(group)}`)));
      this.groups.push(...groups);
      return part(section, groups.flatMap((group) => group.rows));
    });
    this.workspace = one(".workspace");
    this.search = /** @type {HTMLInputElement} */ (one("#search"));
    this.filterButtons = every(".filters button");
    this.filter = /** @type {Filter} */ (this.workspace.dataset.filter);
  }

  /**
   * @param {HTMLElement} group
   * @param {string} titles
   */
  #addGroup(group, titles) {
    /** @type {Row[] | undefined} */
    let sharing;
    let help = "";
    return every(":scope > :is(.rows, .shared)", group).flatMap((element) => {
      if (element.classList.contains("shared")) {
        this.#sharedHelp.push({ element, rows: (sharing = []) });
        help = element.textContent ?? "";
        return [];
      }
      const shares = element.hasAttribute("data-shares");
      const rows = this.#addBlock(element, shares ? `${titles} ${help}` : titles);
      if (shares) sharing?.push(...rows);
      return rows;
    });
  }

  /**
   * @param {HTMLElement} element
   * @param {string} titles
   */
  #addBlock(element, titles) {
    const rows = /** @type {HTMLElement[]} */ ([...element.children]).map((child) => new Row(child));
    for (const row of rows) this.rows.set(row.key, row);
    /** @type {Block} */
    const block = { element, rows, titles };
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

  /** Gathers what the search looks through. Values are as they were when it began, so a row that is then edited stays. */
  prepareSearch() {
    for (const { rows, titles } of this.blocks) {
      for (const row of rows) {
        if (this.#texts.has(row) && !row.changed) continue;
        const help = row.element.querySelector(".help p")?.textContent ?? "";
        this.#texts.set(row, [row.key, help, titles, row.plainText].join(" ").toLowerCase());
      }
    }
  }

  /** The first row on show. */
  get first() {
    return this.#best?.row ?? [...this.rows.values()].find((row) => row.visible);
  }

  /** Marks the group or the section that crosses a line near the top of the window. */
  followScroll() {
    const { left, width } = one("#settings").getBoundingClientRect();
    const crossing = document.elementFromPoint(left + width / 2, innerHeight / 4)?.closest(".group, section");
    const parts = [...this.groups, ...this.sections].filter((part) => part.link);
    if (crossing) this.markCurrent(parts.find((part) => part.element.contains(crossing)));
  }

  /** @param {Filter} filter */
  choose(filter) {
    this.filter = filter;
    this.search.value = "";
    one("input[name=show]").setAttribute("value", filter);
    for (const row of this.rows.values()) row.pinned = false;
    for (const button of this.filterButtons) button.ariaPressed = String(button.getAttribute("value") === filter);
    this.update();
  }

  /**
   * Brings a row, a group or a section on show, whatever hides it.
   * @param {string} id
   */
  goTo(id) {
    const row = id.startsWith("k-") ? this.rows.get(id.slice("k-".length)) : undefined;
    const target = row ?? [...this.sections, ...this.groups].find((part) => part.element.id === id);
    if (!target) return;
    if (row ? !row.visible : target.element.hidden) this.choose("all");
    if (row) row.pinned = true;
    this.update();
    void bringToTop(target.element);
    if (row) row.control.focus();
    else Object.assign(target.element, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  update() {
    const query = this.search.value.trim();
    const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
    const best = this.rows.get(query) ?? this.rows.get(query.toUpperCase());
    const matches = (/** @type {Row} */ row) => terms.every((term) => this.#texts.get(row)?.includes(term));
    const wanted = filters[this.filter];
    this.#putFirst(best);
    let shown = best ? 1 : 0;
    for (const block of this.blocks) {
      let inBlock = 0;
      for (const row of block.rows) {
        row.visible = query ? row !== best && matches(row) : row.pinned || wanted(row);
        if (row.visible && !query) row.pinned = true;
        if (row.visible) inBlock++;
      }
      show(block.element, inBlock > 0);
      if (!inBlock) continue;
      for (const row of block.rows) show(row.element, row.visible || row === best);
      this.#unfold(block);
      if (inBlock !== block.shown) block.element.style.containIntrinsicBlockSize = `auto ${inBlock * View.#typicalRowHeight}px`;
      shown += block.shown = inBlock;
    }
    show(one("#nothing"), shown === 0);
    if (document.activeElement === this.search) write(one("#announcements"), query ? fill(words.matches, shown) : "");
    this.#updateParts();
    this.#updateCounts();
  }

  /** @param {Row | undefined} row is moved above all sections, and the one that was there goes back */
  #putFirst(row) {
    if (row === this.#best?.row) return;
    this.#best?.place.replaceWith(this.#best.row.element);
    this.#best = row && { row, place: new Comment() };
    if (!this.#best || !row) return;
    row.element.replaceWith(this.#best.place);
    one("#best").append(row.element);
    show(row.element, true);
    row.unfold();
  }

  #updateParts() {
    for (const { element, rows } of this.#sharedHelp) show(element, rows.some((row) => row.visible));
    for (const part of [...this.sections, ...this.groups]) {
      const visible = part.rows.some((row) => row.visible);
      show(part.element, visible);
      if (!part.link) continue;
      part.link.toggleAttribute("data-idle", !visible);
      const count = part.rows.filter(filters.attention).length;
      if (count === part.count) continue;
      part.count = count;
      const badge = one(".count", part.link);
      write(badge, String(count));
      show(badge, count > 0);
    }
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

  #updateCounts() {
    const rows = [...this.rows.values()];
    for (const button of this.filterButtons) {
      const filter = filters[/** @type {Filter} */ (button.getAttribute("value"))];
      write(one("span", button), String(rows.filter(filter).length));
    }
  }
}
