// Splits a file into entries without losing a character. What an entry means is another matter.

/**
 * @typedef {object} Entry one line, or all the lines of a value
 * @property {"blank" | "comment" | "disabled" | "assignment" | "broken"} kind
 * @property {number} line
 * @property {string} body
 * @property {string} end
 * @property {string} key
 * @property {string} spelling
 * @property {string} comment after the "#" of an inline comment
 * @property {string} rest all that follows the "="
 */

const lineBreaks = /\r\n?|\n/g;

/** @param {string} text */
function firstLine(text) {
  return text.slice(0, text.search(/[\r\n]|$/));
}

/** @param {string} text */
function countBreaks(text) {
  return text.match(lineBreaks)?.length ?? 0;
}

/** @param {string} text */
function entriesOf(text) {
  /** @type {Entry[]} */
  const entries = [];
  for (let line = 1; text; ) {
    const entry = { line, end: "", key: "", spelling: "", comment: "", rest: "", ...firstEntry(text) };
    entry.end = /^\r?\n?/.exec(text.slice(entry.body.length))?.[0] ?? "";
    entries.push(entry);
    line += 1 + countBreaks(entry.body);
    text = text.slice(entry.body.length + entry.end.length);
  }
  return entries;
}

/**
 * @param {string} text
 * @returns {Pick<Entry, "kind" | "body"> & Partial<Entry>}
 */
function firstEntry(text) {
  const line = firstLine(text);
  const commented = /^[ \t]*#+(.*)/s.exec(line)?.[1];
  const head = headOf(commented ?? line);
  if (commented !== undefined) {
    if (!head || head.colon || /^=[=>]/.test(commented.slice(head.length - 1))) return { kind: "comment", body: line };
    const value = commented.slice(head.length);
    return { kind: "disabled", body: line, key: head.key, ...cutValue(value, valueLength(value, head.padded) ?? beforeComment(value, 0)) };
  }
  if (/^[ \t]*$/.test(line)) return { kind: "blank", body: line };
  const length = head && valueLength(text.slice(head.length), head.padded);
  if (!head || length === undefined) return { kind: "broken", body: line, key: brokenKey(line) };
  const body = text.slice(0, head.length + length) + firstLine(text.slice(head.length + length));
  return { kind: "assignment", body, key: head.key, rest: body.slice(head.restAt), ...cutValue(body.slice(head.length), length) };
}

/** @param {string} line */
function headOf(line) {
  const match = /^[ \t]*(?:export[ \t]+)?([\w\p{L}][\w\p{L}.-]*)([ \t]*=|:(?= ))([ \t]*)/u.exec(line);
  if (!match) return undefined;
  const [{ length }, key, sign, padding] = match;
  if (sign === ":" && key !== key.toUpperCase()) return undefined;
  return { key, length, colon: sign === ":", padded: padding !== "", restAt: length - padding.length };
}

/**
 * Names the key of an assignment that an open quote or an invisible character spoils, or of A_KEY alone.
 * @param {string} line
 */
function brokenKey(line) {
  const visible = line.replace(/(?!\s)[\p{Cf}\p{Cc}]|\uFEFF/gu, "").replace(/\s/g, " ").trim();
  return headOf(visible)?.key ?? /^(?:export +)?([A-Z\d]*_[A-Z\d_]*)$/.exec(visible)?.[1] ?? "";
}

/**
 * @param {string} text
 * @param {number} length
 */
function cutValue(text, length) {
  return { spelling: text.slice(0, length), comment: /#(.*)/s.exec(text.slice(length))?.[1] ?? "" };
}

/**
 * @param {string} text from the value's first character on
 * @param {boolean} padded with blanks before it
 * @returns {number | undefined} nothing for a quote that never closes
 */
function valueLength(text, padded) {
  const line = firstLine(text);
  if (!/^["'`]/.test(line)) {
    const length = blockLength(text) ?? callLength(text, line) ?? beforeComment(line, 0);
    return line.startsWith("#") && (padded || length === 1 || /[ \t]/.test(line.slice(0, length))) ? 0 : length;
  }
  for (const quoted of [/^(['`])[^]*?\1/, /^(["'`])(?:\\[^]|[^\\])*?\1/]) {
    const length = quoted.exec(text)?.[0].length;
    if (length && (length <= line.length ? /^[ \t]*(?:[#\r\n]|$)/ : /^(?:[ \t]+#|[ \t]*(?:[\r\n]|$))/).test(text.slice(length))) return length;
  }
  const closing = line.indexOf(line[0], 1);
  const word = /^(?:\\.?|"(?:\\.|[^"\\])*"|'[^']*'|[^ \t])*/s.exec(line)?.[0] ?? "";
  return closing < 0 ? undefined : beforeComment(line, Math.max(closing + 1, word.length));
}

/**
 * The length of a PEM key or of pretty-printed JSON that was pasted without quotes.
 * @param {string} text
 */
function blockLength(text) {
  const pem = /^-----BEGIN [^\r\n]*(?:(?:\r\n?|\n)[ \t]*(?:-----(?:BEGIN|END) [^\r\n]*|[A-Za-z\d+/]*=*[ \t]*))*?(?:\r\n?|\n)[ \t]*-----END [^\r\n]*-----(?=[ \t]*(?:$|(?:\r\n|\r(?!\n)|\n)(?!-----BEGIN )))/;
  const json = /^[[{][^\r\n]*(?:(?:\r\n?|\n)[ \t"][^\r\n]*)*(?:\r\n?|\n)[\]}](?=[ \t]*(?:[\r\n]|$))/.exec(text)?.[0];
  return (json && holdsJSON(json) ? json : pem.exec(text)?.[0])?.length;
}

/**
 * The length of a function call that runs over several lines, as in a copy of an env-spec template.
 * @param {string} text
 * @param {string} line its first
 */
function callLength(text, line) {
  if (!/^[A-Za-z]+\((?:[ \t]+#|[ \t]*$)/.test(line)) return undefined;
  let depth = 1;
  for (const { 0: broken, 1: next, index } of text.slice(line.length).matchAll(/(?:\r\n?|\n)([ \t)][^\r\n]*)/gy)) {
    if (headOf(next)) break;
    depth += next.split("(").length - next.split(")").length;
    if (depth <= 0) return line.length + index + broken.lastIndexOf(")") + 1;
  }
  return undefined;
}

/**
 * @param {string} line
 * @param {number} from
 */
function beforeComment(line, from) {
  return from + line.slice(from).search(/(?<![ \t])[ \t]+(?:#|$)|$/);
}

/** @param {{body: string, end: string}[]} entries */
function textOf(entries) {
  return entries.map((entry) => entry.body + entry.end).join("");
}

const templateEntries = entriesOf(appTemplate.text);

/**
 * The first .env, which Go gave as its difference from the template.
 * @param {Choice} choice
 */
function firstFile({ start }) {
  const lines = (start.lf ? appTemplate.text.replace(lineBreaks, "\n") : appTemplate.text).split(/(?<=\n)/);
  return entriesOf(start.pieces.map(({ from = 0, to = 0, text = "" }) => lines.slice(from, to).join("") + text).join(""));
}
