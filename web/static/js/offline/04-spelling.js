// From a value to its spelling and back, by the loaders' tables. docs/loaders.md gives the steps.

/**
 * @param {string} pattern matches nothing if it is empty
 * @param {string} text
 */
function hits(pattern, text) {
  return pattern !== "" && regexp(pattern).test(text);
}

/**
 * The first character that a style cannot carry.
 * @param {Style} style
 * @param {string} value
 */
function obstacle(style, value) {
  const found = style.limits.flatMap(({ loader, pattern }) => {
    const spans = regexp(pattern, "d").exec(value)?.indices;
    return spans ? [{ loader, at: (spans[1] ?? spans[0])?.[0] ?? 0 }] : [];
  });
  return found.sort((a, b) => a.at - b.at).at(0);
}

/**
 * @param {Style} style
 * @param {string} value
 */
function inStyle({ quote, replacements }, value) {
  return quote + replacements.reduce((text, { from, to }) => text.split(from).join(to), value) + quote;
}

/**
 * @param {SpellingTable} table
 * @param {string} value
 * @returns {Spelt}
 */
function spell(table, value) {
  if (sizeInBytes(value) > table.maxBytes) return { refusal: table.tooLong };
  if (value.includes("\0") || /\p{Surrogate}/u.test(value)) return { refusal: table.notText };
  if (hits(table.plain, value)) return { spelling: value };
  let farthest = { at: -1, loader: "" };
  for (const style of table.styles) {
    const found = obstacle(style, value);
    if (!found) return { spelling: inStyle(style, value) };
    if (found.at > farthest.at) farthest = found;
  }
  const code = value.codePointAt(farthest.at) ?? 0;
  const character = String.fromCodePoint(code);
  const literal = /[!-~]/.test(character) ? `“${character}”` : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  const name = table.names.find((named) => named.character === character)?.name ?? { literal };
  return { refusal: { ...table.refusal, args: [name, { literal: farthest.loader }] } };
}

const plainReference = /\$\{[A-Z][A-Z\d_]*\}/g;

/**
 * Besides the template's own, only expressions that need no escape are spelt: all loaders that expand agree on those.
 * @param {Choice} choice
 * @param {string} expression
 * @returns {Spelt}
 */
function spellExpression(choice, expression) {
  const known = choice.expressions.find(({ typed }) => typed === expression);
  if (known) return known;
  const sample = expression.replace(plainReference, "x");
  if (/[$\\"'`\p{Cc}\p{Surrogate}]/u.test(sample)) return { refusal: sentence("oddReference") };
  const model = hits(choice.spelling.plain, sample) ? choice.bareReference : choice.quotedReference;
  const quote = /^["']?/.exec(model.spelling ?? "")?.[0];
  return model.refusal ? model : { spelling: quote + expression + quote };
}

/**
 * The value that a style spells like this, and that no loader of the table misreads in it.
 * @param {SpellingTable} table
 * @param {string} spelling
 */
function unspell(table, spelling) {
  if (hits(table.plain, spelling)) return spelling;
  for (const style of table.styles.filter(({ quote }) => spelling.startsWith(quote))) {
    const inner = spelling.slice(style.quote.length, spelling.length - style.quote.length);
    const escapes = new Map(style.replacements.map(({ from, to }) => [to, from]));
    const anyEscape = [...escapes.keys()].map((escape) => escape.replace(/[\\${}]/g, "\\$&")).join("|");
    const value = anyEscape ? inner.replace(regexp(anyEscape, "g"), (escape) => escapes.get(escape) ?? "") : inner;
    if (inStyle(style, value) === spelling && !obstacle(style, value)) return value;
  }
  return undefined;
}

/**
 * Docker does: it knows no inline comment, and trims no blank.
 * @param {Choice} choice
 */
function takesWholeLine(choice) {
  return hits(choice.spelling.commentLimit, "");
}

/**
 * What an assignment gives its key, if the tables leave no doubt.
 * @param {Choice} choice
 * @param {Entry} entry
 * @returns {Meaning | undefined}
 */
function meaningOf(choice, entry) {
  const { rest, comment } = entry;
  const spelling = takesWholeLine(choice) ? rest : entry.spelling;
  const hasComment = rest.includes("#", rest.indexOf(entry.spelling) + entry.spelling.length);
  const commentIsSafe = entry.spelling !== "" && rest.endsWith(` #${comment}`) && !hits(choice.spelling.commentLimit, comment);
  if (hasComment && !commentIsSafe && !takesWholeLine(choice)) return undefined;
  // Some loaders skip a line such as KEY = value, so its escapes and references would be a matter of guessing.
  const head = entry.body.slice(0, entry.body.length - rest.length).trimStart();
  const usual = [`${entry.key}=`, `export ${entry.key}=`].includes(head) && rest.startsWith(spelling) && !choice.refusedKeys.some(({ typed }) => typed === entry.key);
  if (takesWholeLine(choice) ? head !== `${entry.key}=` : !usual && /[$\\\r]/.test(spelling)) return undefined;

  const text = unspell(choice.spelling, spelling);
  if (text !== undefined) return { text };
  if (spelling !== entry.spelling && takesWholeLine(choice)) return undefined;
  const unquoted = /^(["'])(.*)\1$/s.exec(spelling)?.[2] ?? spelling;
  if (unquoted.includes("${")) return spellExpression(choice, unquoted).spelling === spelling ? { expression: unquoted } : undefined;

  // A line such as NAME=My App, which some of the loaders choke on, means the same to all the others.
  const readsIt = (/** @type {Choice} */ { names, spelling: table }) =>
    names.length === 1 && choice.names.includes(names[0]) && unspell(table, spelling) === unquoted;
  return !/[$\\#\r]|^["'`]/.test(unquoted) && tables.choices.some(readsIt) ? { text: unquoted } : undefined;
}

/**
 * Works out an expression in the form that Go gives it: ${NAME}, ${NAME:-operand} and its kin, and $$ for a dollar sign.
 * @param {Choice} choice
 * @param {string} expression
 * @param {(name: string) => string | undefined} lookup
 */
function resolve(choice, expression, lookup) {
  const tokens = expression.matchAll(/\$\$|\$\{([\w.]+)(:?[-+?=])?|[{}]|[^${}]+/g);
  /** @type {(nested: boolean) => string} */
  const read = (nested) => {
    let text = "";
    for (let open = 0, next = tokens.next(); !next.done; next = tokens.next()) {
      const [token, name, operator = ""] = next.value;
      if (token === "}" && nested && open === 0) break;
      open += Number(token === "{") - Number(token === "}");
      text += name ? reference(name, operator, read(true)) : token.replace("$$", "$");
    }
    return text;
  };
  /** @type {(name: string, operator: string, operand: string) => string} */
  const reference = (name, operator, operand) => {
    const value = lookup(name);
    const set = operator.startsWith(":") && !choice.emptyIsSet ? Boolean(value) : value !== undefined;
    if (set ? operator.endsWith("+") : /[-=]$/.test(operator)) return operand;
    return value ?? (choice.keepsUndefined ? `\${${name}}` : "");
  };
  return read(false);
}
