// Where a key goes in a file: on its own line, in place of its commented-out one, or where the template has it.

/** Finds a file's entries by key, and its comments by their text. */
class Index {
  /** @param {Entry[]} entries */
  constructor(entries) {
    const places = [...entries.keys()];
    this.entries = entries;
    this.byKey = Map.groupBy(places, (at) => entries[at].key);
    this.byText = Map.groupBy(places.filter((at) => isComment(entries[at])), (at) => entries[at].body);
    this.byLine = new Map(places.map((at) => [entries[at].line, at]));
  }

  /** @param {string} key */
  all(key) {
    return this.byKey.get(key) ?? [];
  }

  /** @param {string} key */
  live(key) {
    return this.all(key).findLast((at) => this.entries[at].kind !== "disabled") ?? -1;
  }

  /**
   * The entry that stands for a key: the live one, or else the first without prose.
   * @param {string} key
   */
  main(key) {
    const all = this.all(key);
    return this.live(key) >= 0 ? this.live(key) : (all.find((at) => !hasProse(this.entries[at])) ?? all[0] ?? -1);
  }
}

/** @param {Entry} entry */
function isComment(entry) {
  return entry.kind === "comment" || entry.kind === "disabled";
}

/** @param {Entry} entry a commented-out key */
function hasProse({ spelling }) {
  return /^["'`]/.test(spelling) ? !/^(.)(?:\\.|(?!\1)[^\\])*\1$/s.test(spelling) : /[ \t（]/.test(spelling);
}

/** A file that is laid over its template has no use for the template's places. */
const placement = new Index(appTemplate.layered ? [] : templateEntries);

/**
 * The template's own entry for a field.
 * @param {Field} field
 */
function ownPlace(field) {
  return placement.byLine.get(field.line) ?? placement.main(field.key);
}

/**
 * The commented-out line that a key takes the place of. The template's other lines for it are examples, and stay.
 * @param {Index} file
 * @param {string} key
 * @param {number} own
 */
function switchable(file, key, own) {
  const text = placement.entries[own]?.body;
  const same = file.byText.get(text);
  if (same) return same[Math.min(placement.byText.get(text)?.indexOf(own) ?? 0, same.length - 1)];
  const isFree = (/** @type {Entry} */ entry) => entry.kind === "disabled" && !hasProse(entry) && !placement.byText.has(entry.body);
  return file.all(key).find((at) => isFree(file.entries[at])) ?? -1;
}

/**
 * For each of the template's entries, the file's entry that it would go before: the one after the last that both have.
 * @param {Index} file
 */
function slotsIn(file) {
  const { entries } = file;
  let next = -1;
  let top = entries.length;
  const slots = placement.entries.map((entry) => {
    const slot = next;
    const twin = twinOf(entry, file, next);
    if (twin < 0) return slot;
    if (next < 0) top = entries.slice(0, twin).findLastIndex(({ kind }) => kind !== "comment") + 1;
    for (next = twin + 1; entry.key && entries[next]?.kind === "comment" && /^[ \t]/.test(entries[next].body); ) next++;
    return slot;
  });
  return slots.map((slot) => (slot < 0 ? top : slot));
}

/**
 * @param {Entry} entry of the template
 * @param {Index} file
 * @param {number} next
 */
function twinOf(entry, file, next) {
  const same = file.byText.get(entry.body);
  if (same?.length === 1 && placement.byText.get(entry.body)?.length === 1) return same[0];
  if (entry.kind === "assignment" || (entry.kind === "disabled" && placement.all(entry.key).length === 1)) return file.main(entry.key);
  return file.entries[next]?.body === entry.body ? next : -1;
}
