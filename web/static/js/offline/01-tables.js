// What Go compiled from the template and the loaders. internal/site has the same types.

/**
 * @typedef {{format?: string, args?: Sentence[], literal?: string}} Sentence
 * @typedef {"recommended" | "inherits" | "resolves" | "kept" | "masked" | "valueTooLarge" | "noWholeURL" | "oddReference" | "disturbs" |
 *   "outgrows" | "indirect" | "breaksURL" | "consequence" | "secretInUse" | "newPassword" | "cannotUnset" | "stillOpen" | "fromTemplate" |
 *   "overTemplate" | "noChanges" | "copied" | "notCopied" | "downloaded" | "unsettled" | "opened" | "brokenLines" | "strangers" |
 *   "cannotOpen" | "fileTooLarge" | "tooManyKeys" | "lineTooLarge" | "hasNUL" | "notUnicode" | "noSuchKey"} SentenceName
 *
 * @typedef {{kind: string, pattern?: string, min?: number, max?: number, whole?: boolean, exclusive?: boolean, step?: number,
 *   units?: Record<string, number>, choices?: string[], ignoreCase?: boolean, shape?: Shape, separator?: string, unique?: boolean,
 *   items?: Check[], declared?: boolean, message: Sentence}} Check
 * @typedef {{kind?: string, checks?: Check[], items?: Shape, min?: number, max?: number, names?: Check[],
 *   members?: {name: string, optional?: boolean, shape?: Shape}[], primary?: {flag: string, highest?: string, unless?: string}}} Shape
 * @typedef {{op: string, key?: string, text?: string, checks?: Check[], args?: Rule[]}} Rule
 * @typedef {{rule: Rule, keys: string[], advice?: boolean, message: Sentence}} Assertion
 * @typedef {{bytes?: number, length?: number, encoding?: string, prefix?: string}} Recipe
 * @typedef {{key: string, line: number, control: string, unit?: string, options?: string[], guided?: boolean, default?: string,
 *   disabled?: boolean, assumed?: string, secret?: boolean, passwordOnly?: boolean, generate?: Recipe, required?: boolean,
 *   recommended?: boolean, declared?: boolean, requiredWhen?: Rule, shownWhen?: Rule, fallsBackTo?: string[], consequence?: string,
 *   checks?: Check[], missing?: Sentence, placeholder?: Sentence, deprecated?: Sentence}} Field
 *
 * @typedef {{quote: string, replacements: {from: string, to: string}[], limits: {loader: string, pattern: string}[]}} Style
 * @typedef {{maxBytes: number, tooLong: Sentence, notText: Sentence, plain: string, styles: Style[], refusal: Sentence,
 *   names: {character: string, name: Sentence}[], commentLimit: string, exportLimit: string, forceLF: boolean}} SpellingTable
 * @typedef {{spelling?: string, refusal?: Sentence}} Spelt
 * @typedef {{text?: string, expression?: string}} Meaning
 * @typedef {{names: string[], spelling: SpellingTable, start: {lf?: boolean, pieces: {from?: number, to?: number, text?: string}[]},
 *   readings: (Meaning & {entry: string})[], expressions: (Spelt & {typed: string})[], bareReference: Spelt, quotedReference: Spelt,
 *   refusedKeys: (Spelt & {typed: string})[], keepsUndefined?: boolean, emptyIsSet?: boolean, loneCR?: boolean}} Choice
 *
 * @typedef {{file: string, caseInsensitive?: boolean, fields: Field[], rules?: Assertion[],
 *   patterns?: string[], removed?: {key: string, message: Sentence}[], accidents: Check[], timeZones: string, choices: Choice[],
 *   sentences: Record<SentenceName, Sentence>, mask: string, maxFileSize: number, maxKeys: number, maxValueSize: number,
 *   translations: Record<string, Record<string, string>>}} Tables
 */

/** @type {{text: string, layered: boolean}} */
const appTemplate = JSON.parse(one("#template").textContent ?? "");

/** @type {Tables} there once unpackTables is done, which the page waits for */
let tables;

/** @type {Map<string, Field>} */
const listedFields = new Map();

async function unpackTables() {
  const packed = Uint8Array.from(atob(JSON.parse(one("#tables").textContent ?? "")), (byte) => byte.charCodeAt(0));
  tables = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const field of tables.fields) listedFields.set(fold(field.key), field);
}

/**
 * @param {SentenceName} name
 * @param {(Sentence | string | number)[]} args for the gaps that Go left open
 * @returns {Sentence}
 */
function sentence(name, ...args) {
  const known = tables.sentences[name];
  return args.length ? { ...known, args: args.map((arg) => (typeof arg === "object" ? arg : { literal: String(arg) })) } : known;
}

/**
 * @param {Sentence} text
 * @returns {string} in the page's language
 */
function say({ format, args = [], literal = "" }) {
  return format ? fill(tables.translations[document.documentElement.lang][format] ?? format, ...args.map(say)) : literal;
}

/** @param {string} key */
function fold(key) {
  return tables.caseInsensitive ? key.toUpperCase() : key;
}

/** @param {string} key */
function removalOf(key) {
  return tables.removed?.find((removal) => fold(removal.key) === fold(key));
}

/**
 * A key that only a pattern allows has nothing to go by, so it is masked.
 * @param {string} key
 * @returns {Field | undefined}
 */
function fieldOf(key) {
  const folded = fold(key);
  const allows = (/** @type {string} */ pattern) => {
    const [prefix, suffix] = fold(pattern).split("*");
    return folded.length > prefix.length + suffix.length && folded.startsWith(prefix) && folded.endsWith(suffix);
  };
  if (listedFields.has(folded) || !tables.patterns?.some(allows) || removalOf(key) || !/^[A-Za-z_]\w*$/.test(key)) return listedFields.get(folded);
  return { key: folded, line: 0, control: "secret", secret: true };
}

/** @type {Map<string, RegExp>} */
const compiledPatterns = new Map();

/** @param {string} pattern in the syntax that RE2 and the u flag share */
function regexp(pattern, flags = "") {
  const compiled = compiledPatterns.get(`${flags}/${pattern}`) ?? new RegExp(pattern, `u${flags}`);
  compiledPatterns.set(`${flags}/${pattern}`, compiled);
  return compiled;
}

/** @param {string} text */
function sizeInBytes(text) {
  return new TextEncoder().encode(text).length;
}
