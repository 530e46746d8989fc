// The primitives that every check and rule compiles to. fields.Check, Shape and Rule say what each means.

/** @param {string} text */
function lowerASCII(text) {
  return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/**
 * @param {string} text
 * @returns {number} NaN unless it is a finite decimal number
 */
function decimal(text) {
  const number = text.length <= 400 && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(number) ? number : NaN;
}

/**
 * @param {{min?: number, max?: number, exclusive?: boolean}} range
 * @param {number} number
 */
function within({ min = -Infinity, max = Infinity, exclusive }, number) {
  return exclusive ? min < number && number < max : min <= number && number <= max;
}

/** @type {Record<string, (check: Check, value: string) => boolean>} */
const primitives = {
  matches: ({ pattern = "", ignoreCase }, value) => regexp(pattern, ignoreCase ? "i" : "").test(value),
  avoids: (check, value) => !primitives.matches(check, value),
  length: (check, value) => within(check, [...value].length),
  oneOf: ({ choices = [], ignoreCase }, value) => (ignoreCase ? choices.map(lowerASCII).includes(lowerASCII(value)) : choices.includes(value)),
  timeZone: (_, value) => tables.timeZones.split(" ").includes(value),
  anyOf: ({ items = [] }, value) => items.some((item) => passesAll([item], value)),

  range(check, value) {
    const [, digits, unit] = /^([^A-Za-z ]*(?:e[+-]?\d+)?) ?([A-Za-z]*)$/i.exec(value) ?? ["", "", ""];
    const number = check.units ? decimal(digits) * check.units[unit.toLowerCase()] : decimal(value);
    return Number.isFinite(number) && within(check, number) && !(check.whole && /[.e]/i.test(value)) && !(check.step && number % check.step);
  },

  eachItem(check, value) {
    const items = value.split(check.separator ?? "").map((item) => item.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "")).filter(Boolean);
    return items.every((item) => passesAll(check.items, item)) && within(check, items.length) && (!check.unique || new Set(items).size === items.length);
  },

  json: ({ shape }, value) => holdsJSON(value, shape),
};

/**
 * @param {string} text
 * @param {Shape} [shape]
 */
function holdsJSON(text, shape) {
  try {
    return fits(shape, JSON.parse(text));
  } catch {
    return false;
  }
}

/**
 * @param {Check[] | undefined} checks
 * @param {string} value
 */
function passesAll(checks = [], value) {
  return checks.every((check) => primitives[check.kind](check, value));
}

/**
 * @param {Shape | undefined} shape
 * @param {unknown} value
 * @returns {boolean}
 */
function fits(shape, value) {
  if (!shape?.kind) return true;
  if (value === null || shape.kind !== (Array.isArray(value) ? "array" : typeof value)) return false;
  if (typeof value === "number") return passesAll(shape.checks, value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 }));
  if (typeof value !== "object") return typeof value !== "string" || passesAll(shape.checks, value);
  const items = Object.values(value);
  if (!within(shape, items.length) || !items.every((item) => fits(shape.items, item))) return false;
  if (Array.isArray(value)) return !shape.primary || hasSoundPrimary(shape.primary, items);
  const members = new Map(Object.entries(value));
  return (
    [...members.keys()].every((name) => passesAll(shape.names, name)) &&
    (shape.members ?? []).every((member) => (members.has(member.name) ? fits(member.shape, members.get(member.name)) : member.optional))
  );
}

/**
 * @param {NonNullable<Shape["primary"]>} primary
 * @param {(Record<string, unknown> | null)[]} items
 */
function hasSoundPrimary({ flag, highest, unless }, items) {
  const rank = (/** @type {unknown} */ value) => (typeof value === "number" ? value : 0);
  const [first, second] = items.filter((item) => item?.[flag] === true);
  if (!first) return true;
  const outranked = highest && items.some((item) => item !== first && rank(item?.[highest]) >= rank(first[highest]));
  return !second && !outranked && !(unless && first[unless] === true);
}

/** @param {string | undefined} outcome */
function isTrue(outcome) {
  return outcome !== undefined && !/^(|false|0|no|off|f|n)$/i.test(outcome);
}

/** @param {string | undefined} outcome */
function isFalse(outcome) {
  return outcome !== undefined && !isTrue(outcome);
}

/** @type {Record<string, (args: string[], rule: Rule) => string | number | boolean | undefined>} */
const operators = {
  text: (_, rule) => rule.text ?? "",
  filled: ([value]) => value !== "",
  passes: ([value], rule) => value !== "" && passesAll(rule.checks, value),
  not: ([value]) => isFalse(value),
  count: (args) => args.filter(isTrue).length,
  eq: ([a, b]) => a === b || decimal(a) === decimal(b),
  lt: ([a, b]) => ([a, b].map(decimal).some(Number.isNaN) ? undefined : decimal(a) < decimal(b)),
  and: () => true,
  or: () => false,
};

/**
 * @param {Rule} rule
 * @param {(key: string) => string | undefined} lookup
 * @returns {string | undefined} nothing where it is undecided
 */
function outcomeOf(rule, lookup) {
  if (rule.key) return lookup(rule.key);
  const args = (rule.args ?? []).map((arg) => outcomeOf(arg, lookup));
  if (rule.op === "and" && args.some(isFalse)) return "false";
  if (rule.op === "or" && args.some(isTrue)) return "true";
  return args.every((arg) => arg !== undefined) ? operators[rule.op](args, rule)?.toString() : undefined;
}
