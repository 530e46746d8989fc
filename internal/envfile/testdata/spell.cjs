// Spells values by a SpellingTable, as docs/loaders.md describes.
// Reads [{table, values}] as JSON, and writes a list of {spelling} or {refusal} for each.
function spell(table, value) {
  if (new TextEncoder().encode(value).length > table.maxBytes) return { refusal: table.tooLong };
  if (/[\0\p{Surrogate}]/u.test(value)) return { refusal: table.notText };
  if (new RegExp(table.plain, "u").test(value)) return { spelling: value };
  let farthest = { at: -1 };
  for (const { quote, replacements, limits } of table.styles) {
    let first;
    for (const { loader, pattern } of limits) {
      const spans = new RegExp(pattern, "du").exec(value)?.indices;
      const at = spans && (spans[1] ?? spans[0])[0];
      if (spans && (!first || at < first.at)) first = { at, loader };
    }
    if (!first) return { spelling: quote + replacements.reduce((text, r) => text.split(r.from).join(r.to), value) + quote };
    if (first.at > farthest.at) farthest = first;
  }
  return { refusal: { ...table.refusal, args: [name(table, value.codePointAt(farthest.at)), { literal: farthest.loader }] } };
}

function name(table, code) {
  const character = String.fromCodePoint(code);
  const literal = code > 32 && code < 127 ? `“${character}”` : "U+" + code.toString(16).toUpperCase().padStart(4, "0");
  return table.names.find((n) => n.character === character)?.name ?? { literal };
}

const jobs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(jobs.map(({ table, values }) => values.map((value) => spell(table, value)))));
