// Writes changes into a file. Entries that they do not touch keep their bytes.

/** @typedef {{key: string, value: string, unset?: boolean, expand?: boolean, generated?: boolean, password?: string, keepPassword?: boolean}} Change */

class Rewrite {
  /** @type {Map<number, string[]>} */
  #replaced = new Map();
  /** @type {{own: number, before?: number, lines: string[]}[]} */
  #added = [];
  /** @type {Map<string, Meaning>} what the new entries mean, so that they need not be read back */
  meanings = new Map();

  /**
   * @param {Choice} choice
   * @param {Entry[]} entries
   */
  constructor(choice, entries) {
    this.choice = choice;
    this.file = new Index(entries);
  }

  /**
   * @param {Field} field
   * @param {Change} change with the key as the file spells it
   * @returns {Sentence | undefined} a refusal
   */
  set(field, { key, value, expand }) {
    const { choice, file } = this;
    const { spelling = "", refusal } =
      choice.refusedKeys.find(({ typed }) => typed === field.key) ?? (expand ? spellExpression(choice, value) : spell(choice.spelling, value));
    if (refusal) return refusal;
    const own = ownPlace(field);
    const live = file.live(key);
    const at = live >= 0 ? live : switchable(file, key, own);
    const inPlace = live >= 0 || (at >= 0 && !hasProse(file.entries[at]) && ["", value, placement.entries[own]?.spelling].includes(file.entries[at].spelling));
    const lines = inPlace ? this.#lines(key, spelling, file.entries[at]) : [this.#head(key, placement.entries[own]) + spelling];
    this.meanings.set(lines[lines.length - 1], expand ? { expression: value } : { text: value });
    if (live >= 0) for (const other of file.all(key)) if (file.entries[other].kind === "broken") this.#replaced.set(other, []);
    if (inPlace) this.#replaced.set(at, lines);
    else this.#added.push(at >= 0 ? { own: -1, before: at, lines } : { own: own < 0 ? placement.entries.length : own, lines });
    return undefined;
  }

  /**
   * @param {string} key
   * @param {Entry | undefined} model
   */
  #head(key, model) {
    const exported = /^[ \t]*#*[ \t]*export[ \t]+[\w\p{L}]/u.test(model?.body ?? "") && !hits(this.choice.spelling.exportLimit, key);
    return `${exported ? "export " : ""}${key}=`;
  }

  /**
   * @param {string} key
   * @param {string} spelling
   * @param {Entry} model gives the indent, "export" and the inline comment
   */
  #lines(key, spelling, model) {
    const { choice } = this;
    const { body, comment } = model;
    const indent = /^[ \t]*/.exec(body)?.[0];
    const line = indent + this.#head(key, model) + spelling;
    // To Docker alone, the end of A=pass #word is a piece of the old value.
    const endsValue = choice.names.length === 1 && takesWholeLine(choice) && body.startsWith(`${indent}${key}=`) && !body.includes("\n") && !comment.startsWith(" ");
    if (!comment || endsValue) return [line];
    if (/[\r\n]/.test(spelling) || hits(choice.spelling.commentLimit, comment)) return [`${indent}#${defused(comment)}`, line];
    const gap = /(?<![ \t])[ \t]*$/.exec(body.slice(0, -comment.length - 1))?.[0] ?? "";
    return [`${line}${spelling ? "" : '""'}${gap.endsWith(" ") ? gap : `${gap} `}#${comment}`];
  }

  /**
   * The key keeps its place under its help, in the template's words and never in the file's.
   * @param {Field} field
   * @param {string} key as the file spells it
   */
  unset(field, key) {
    const { file } = this;
    for (const at of file.all(key)) if (file.entries[at].kind !== "disabled") this.#replaced.set(at, []);
    const [at, own] = [file.live(key), ownPlace(field)];
    if (at < 0 || own < 0 || switchable(file, key, own) >= 0) return;
    const [entry, above] = [placement.entries[own], placement.entries[own - 1]];
    if (entry.kind === "disabled") {
      if (file.entries.some(({ body }) => placement.byText.has(body))) this.#replaced.set(at, [entry.body]);
    } else if (entry.comment && entry.comment === file.entries[at].comment) {
      this.#replaced.set(at, [`# ${key}= #${defused(entry.comment)}`]);
    } else if (above && isComment(above) && above.body === file.entries[at - 1]?.body) {
      this.#replaced.set(at, [`# ${key}=`]);
    }
  }

  /** Gives the new file, and the first entry of it that is not the one that went in, as when a new quote closes an old one. */
  finish() {
    const { entries } = this.file;
    const { loneCR, spelling } = this.choice;
    const slots = this.#added.length ? slotsIn(this.file) : [];
    const inserted = Map.groupBy(this.#added.sort((a, b) => a.own - b.own), ({ own, before }) => before ?? slots[own] ?? entries.length);
    const usualEnd = entries[0]?.end || "\n";
    const safe = (/** @type {string} */ end) => ((end && spelling.forceLF) || (end === "\r" && !loneCR) ? "\n" : end);
    /** @type {{body: string, end: string}[]} */
    const written = [];
    const add = (/** @type {string} */ body, /** @type {string} */ end) => {
      const last = written.at(-1);
      if (last && !last.end) last.end = safe(usualEnd);
      else if (last?.end === "\r" && !loneCR) last.end += "\n";
      written.push({ body, end: safe(end) });
    };
    for (let at = 0; at <= entries.length; at++) {
      for (const line of inserted.get(at)?.flatMap(({ lines }) => lines) ?? []) add(line, usualEnd);
      const lines = this.#replaced.get(at);
      if (lines) for (const line of lines) add(line, entries[at].end);
      else if (at < entries.length) written.push({ ...entries[at] });
    }
    const result = entriesOf(textOf(written));
    const wanted = written.filter(({ body }) => body);
    return { entries: result, disturbed: result.filter(({ body }) => body).find(({ body }, at) => body !== wanted[at]?.body) };
  }
}

/**
 * Keeps phpdotenv from taking a comment for the start of a value of several lines.
 * @param {string} comment
 */
function defused(comment) {
  const quotes = comment.replaceAll("\\\\", "").match(/(?<!^|\\)"/g) ?? [];
  return quotes.length < 2 ? comment.replaceAll('="', '= "') : comment;
}
