// What needs attention in a snapshot. Nothing is said of a value that cannot be read with certainty.

/** @typedef {{key: string, invalid?: boolean, declared?: boolean, message: Sentence, involved?: string[]}} Finding */

/**
 * @param {Snapshot} snapshot
 * @returns {Finding[]}
 */
function problemsOf(snapshot) {
  const userNamed = [...snapshot.values.keys()].sort().map(fieldOf).filter((field) => field?.line === 0);
  const ofFields = [...tables.fields, .../** @type {Field[]} */ (userNamed)].flatMap((field) => {
    const { text } = snapshot.get(field.key) ?? { text: "" };
    if (text === undefined) return [];
    const found = text ? [valueProblem(snapshot, field, text), field.deprecated && { message: field.deprecated }] : [absence(snapshot, field)];
    return found.flatMap((problem) => (problem ? [{ key: field.key, ...problem }] : []));
  });
  return [...ofFields, ...(tables.rules ?? []).flatMap((assertion) => breaches(snapshot, assertion))];
}

/**
 * @param {Snapshot} snapshot
 * @param {Field} field
 */
function absence(snapshot, field) {
  const lookup = (/** @type {string} */ key) => snapshot.effective(key).text;
  if (!(field.missing || field.recommended) || lookup(field.key) !== "" || !snapshot.isShown(field.key)) return undefined;
  const required = field.required || (field.requiredWhen && isTrue(outcomeOf(field.requiredWhen, lookup)));
  if (required && field.missing) return { declared: field.declared, message: field.missing };
  return field.recommended ? { message: sentence("recommended") } : undefined;
}

/**
 * A value has at most one: a broken declaration, else a placeholder, else a failed guess.
 * @param {Snapshot} snapshot
 * @param {Field} field
 * @param {string} text
 */
function valueProblem(snapshot, field, text) {
  const fails = (/** @type {Check} */ check) => !passesAll([check], text);
  const accident = tables.accidents.find(fails);
  const broken = field.checks?.find((check) => check.declared && fails(check));
  if (broken) return { invalid: true, declared: true, message: (accident ?? broken).message };
  if (text === field.default) return field.placeholder && snapshot.isShown(field.key) ? { message: field.placeholder } : undefined;
  const guess = accident ?? field.checks?.find(fails);
  return guess && { invalid: true, message: guess.message };
}

/**
 * A rule that could still hold once its empty keys are filled in only leaves them missing.
 * @param {Snapshot} snapshot
 * @param {Assertion} assertion
 * @returns {Finding[]}
 */
function breaches(snapshot, { rule, keys, advice, message }) {
  const lookup = (/** @type {string} */ key) => snapshot.effective(key).text;
  if (!isFalse(outcomeOf(rule, lookup))) return [];
  const hopeless = isFalse(outcomeOf(rule, (key) => lookup(key) || undefined));
  if (!hopeless && !keys.some((key) => lookup(key) === "" && snapshot.isShown(key))) return [];
  const invalid = hopeless && !advice;
  return keys.filter((key) => invalid || snapshot.isShown(key)).map((key) => ({ key, invalid, declared: !advice, message, involved: keys }));
}
