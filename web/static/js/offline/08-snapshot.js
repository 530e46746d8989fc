// A file as a choice of loaders reads it, and how much of each value may be shown.

/**
 * @typedef {object} Value
 * @property {string} key as the file spells it
 * @property {Entry} entry
 * @property {boolean} fromTemplate which the app reads too
 * @property {string} [written] the key's own text or expression; none for an entry that is kept unread
 * @property {boolean} expands
 * @property {string} [text] what the app gets; none where that is not certain
 * @property {string} [resolved] the same for an expression, masked
 */

class Snapshot {
  /** @type {Map<string, Value>} by folded key */
  values = new Map();

  /**
   * @param {Choice} choice
   * @param {Entry[]} entries
   * @param {boolean} exists false for a first file
   * @param {Map<string, Meaning>} meanings of entries that were just written
   */
  constructor(choice, entries, exists, meanings = new Map()) {
    this.choice = choice;
    this.entries = entries;
    this.inEffect = exists || appTemplate.layered;
    const base = new Set(appTemplate.layered ? templateEntries : []);
    const assignments = [...base, ...entries].filter(({ kind }) => kind === "assignment");
    this.passwords = passwordsIn(assignments);

    const known = new Map([...choice.readings.map((reading) => /** @type {[string, Meaning]} */ ([reading.entry, reading])), ...meanings]);
    /** @type {Map<string, Value>} as in the loaders, a reference sees only the lines above it */
    const above = new Map();
    let room = 8 * tables.maxFileSize;
    for (const entry of assignments) {
      const meaning = known.get(entry.body) ?? meaningOf(choice, entry);
      const written = meaning && (meaning.expression ?? meaning.text ?? "");
      /** @type {Value} */
      const value = { key: entry.key, entry, fromTemplate: base.has(entry), written, expands: Boolean(meaning?.expression), text: written };
      if (meaning?.expression) {
        Object.assign(value, this.#resolve(entry.key, meaning.expression, above, room));
        room -= value.text?.length ?? 0;
      }
      above.set(entry.key, value);
      this.values.set(fold(entry.key), value);
    }
  }

  /**
   * @param {string} key
   * @param {string} expression
   * @param {Map<string, Value>} above
   * @param {number} room
   */
  #resolve(key, expression, above, room) {
    const sources = namesIn(expression).map((name) => above.get(name) ?? { text: "" });
    const size = sources.reduce((sum, { text }) => sum + (text?.length ?? Infinity), 0);
    if (size > Math.min(room, tables.maxValueSize)) return { text: undefined };
    const masked = resolve(this.choice, expression, (name) => (above.has(name) ? this.showText(above.get(name)) : undefined));
    const resolved = this.hidesExpression(key, expression) && masked ? tables.mask : this.conceal(key, masked);
    return { text: resolve(this.choice, expression, (name) => above.get(name)?.text), resolved };
  }

  /** @param {string} key */
  get(key) {
    return this.values.get(fold(key));
  }

  /**
   * What the app works with: the key's own value, else its assumed one, else the first that its fallbacks have.
   * @param {string} key
   * @returns {{text?: string, from?: string}} no text where that is not certain
   */
  effective(key) {
    for (const name of [key, ...(fieldOf(key)?.fallsBackTo ?? [])]) {
      const { text } = this.get(name) ?? { text: fieldOf(name)?.assumed ?? "" };
      if (text !== "") return { text, from: name === key ? undefined : name };
    }
    return { text: "" };
  }

  /**
   * A switch that cannot be read hides nothing.
   * @param {string} key
   */
  isShown(key) {
    const rule = fieldOf(key)?.shownWhen;
    let certain = true;
    const lookup = (/** @type {string} */ name) => {
      const { text } = this.effective(name);
      certain &&= text !== undefined;
      return text;
    };
    return !rule || isTrue(outcomeOf(rule, lookup)) || !certain;
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {"all" | "no password" | "nothing"}
   */
  exposure(key, text) {
    const field = fieldOf(key);
    if (!field || field.secret || this.passwords.has(fold(key))) return "nothing";
    if (splitPassword(text)) return "no password";
    const harmless = !looksSecret(text) && (!field.passwordOnly || text.includes("://"));
    return !text || harmless || (text === field.default && !field.passwordOnly) ? "all" : "nothing";
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  conceal(key, text) {
    const exposure = this.exposure(key, text);
    if (!text || exposure === "all") return text;
    return (exposure === "no password" && joinPassword(splitPassword(text)?.rest ?? "", tables.mask)) || tables.mask;
  }

  /**
   * The literal parts of an expression, such as the x of ${A:-x}, may be secret too.
   * @param {string} key
   * @param {string} expression
   */
  hidesExpression(key, expression) {
    // What names no setting may be a password that starts with a dollar sign.
    return [() => undefined, (/** @type {string} */ name) => (fieldOf(name) ? "" : name)].some((lookup) => {
      const literal = resolve({ ...this.choice, keepsUndefined: false }, expression, lookup);
      return this.exposure(key, literal.replace(/:@|(?<![\w-])[\w-]+=(?=[;&]|$)/g, "")) !== "all";
    });
  }

  /**
   * What the app gets, masked.
   * @param {Value | undefined} value
   */
  showText(value) {
    return value?.text === undefined ? tables.mask : (value.resolved ?? this.conceal(value.key, value.text));
  }

  /**
   * A key's own value, masked. One that is kept unread shows as it is spelt.
   * @param {Pick<Value, "key" | "written" | "expands"> & {entry?: Entry}} value
   */
  showWritten({ key, written, expands, entry }) {
    if (written === undefined) return this.exposure(key, entry?.rest ?? "") === "all" ? (entry?.rest ?? "") : tables.mask;
    if (!expands) return this.conceal(key, written);
    return this.hidesExpression(key, written) ? tables.mask : written;
  }
}

/** @param {string} expression */
function namesIn(expression) {
  return [...expression.matchAll(/\$\$|\$\{([\w.]+)/g)].map((match) => match[1]).filter(Boolean);
}

/**
 * The references in a value that stand where a secret goes.
 * @param {string} text an expression, or a spelling that may hold one
 * @param {boolean} secret all of the value is, and so are references that make up all of it, or a URL's path
 */
function secretUses(text, secret) {
  const blanked = text.replace(/\$\{[^{}]*\}/g, (reference) => "x".repeat(reference.length));
  const start = blanked.indexOf("://") + "://".length;
  const colon = start < "://".length ? -1 : blanked.indexOf(":", start);
  const at = blanked.lastIndexOf("@");
  const onlyReferences = /^["']*$/.test(text.replace(/\$\{[^}]*\}+|\$\w+/g, ""));
  const path = start < "://".length || at > 0 ? Infinity : start + blanked.slice(start).search(/[/?]|$/);
  return [...text.matchAll(/\$\$|\$\{?(\w+)/g)].flatMap(({ 1: name, index }) => {
    const inURL = 0 <= colon && colon < index && index < at;
    const labelled = /(key|token|pass|pwd|secret|bearer)\w*[=:"' ]+$/i.test(text.slice(Math.max(0, index - 64), index));
    return name && (inURL || labelled || (secret && (onlyReferences || index > path))) ? [{ name: fold(name), inURL }] : [];
  });
}

/**
 * The keys that another uses as its secret part, directly or through a third.
 * @param {Entry[]} assignments
 */
function passwordsIn(assignments) {
  const referrers = Map.groupBy(assignments.filter(({ spelling }) => spelling.includes("$")), ({ key }) => fold(key));
  /** @type {(key: string, secret: boolean) => string[]} */
  const usedBy = (key, secret) => (referrers.get(key) ?? []).flatMap(({ spelling }) => secretUses(spelling, secret).map(({ name }) => name));
  const passwords = new Set([...referrers.keys()].flatMap((key) => usedBy(key, Boolean(fieldOf(key)?.secret))));
  for (const key of passwords) for (const name of usedBy(key, true)) passwords.add(name);
  return passwords;
}
