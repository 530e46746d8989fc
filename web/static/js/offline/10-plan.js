// Works out what a set of changes would do: the new file, its differences, and what speaks against it.

/**
 * @typedef {{key: string, kind: "refused" | "guessed" | "unconfirmed", message: Sentence}} Objection
 * @typedef {{key: string, kind: "added" | "changed" | "removed", before: string, after: string, note: string}} Difference
 */

class Plan {
  /** @type {Objection[]} all but the refused can be overruled */
  objections = [];
  /** @type {{key: string, message: Sentence}[]} */
  skipped = [];
  /** @type {Map<string, Change>} those that have something to do, with their final values */
  #changes = new Map();

  /**
   * @param {Snapshot} before
   * @param {Change[]} changes
   */
  constructor(before, changes) {
    this.before = before;
    for (const change of changes) this.#vet(change);
    this.after = this.#apply();
    // The review must not unmask a password by the change that stops using it.
    for (const key of before.passwords) this.after.passwords.add(key);
    this.problems = problemsOf(this.after);
    this.#validate(new Set(changes.map(({ key }) => key)));
    this.#confirm();
  }

  /**
   * @param {string} key
   * @param {Objection["kind"]} kind
   * @param {Sentence} message
   */
  #object(key, kind, message) {
    this.objections.push({ key, kind, message });
  }

  /** @param {Change} change */
  #vet(change) {
    const { key, unset } = change;
    const stored = this.before.get(key);
    const expand = Boolean(change.expand) && change.value.includes("$");
    const value = this.#withPassword(change);
    const typed = change.password || splitPassword(change.value)?.password || change.value;
    const masked = change.value.includes(tables.mask) || typed.includes(tables.mask) || /^(?:[*•●]{3,}|\**[•●][*•●]*)$/.test(typed);
    if (unset && stored?.fromTemplate) this.skipped.push({ key, message: sentence("cannotUnset") });
    else if (unset) this.#changes.set(key, change);
    else if (value !== undefined && value === stored?.written && expand === stored.expands) return;
    else if (masked && this.before.exposure(key, stored?.text ?? stored?.entry.rest ?? "") !== "all") this.#object(key, "refused", sentence("masked"));
    else if (sizeInBytes(change.value) > tables.maxValueSize) this.#object(key, "refused", sentence("valueTooLarge"));
    else if (value === undefined) this.#object(key, "refused", sentence("noWholeURL"));
    else this.#changes.set(key, { ...change, value, expand });
  }

  /**
   * One typed into the URL itself beats the stored one.
   * @param {Change} change
   */
  #withPassword({ key, value, password, keepPassword }) {
    const storedText = this.before.get(key)?.written ?? "";
    const [stored, own] = [splitPassword(storedText), splitPassword(value)];
    const wanted = password || (keepPassword && stored && inheritsPassword(stored.rest, value) ? stored.password : "");
    if (!wanted) return value;
    const rest = own?.rest ?? value;
    return rest === stored?.rest && wanted === stored.password ? storedText : joinPassword(rest, encodePassword(wanted));
  }

  #apply() {
    const { before } = this;
    if (!this.#changes.size) return before;
    const rewrite = new Rewrite(before.choice, before.entries);
    const made = [...this.#changes.values()].filter((change) => {
      const field = /** @type {Field} */ (fieldOf(change.key));
      const key = before.get(change.key)?.key ?? change.key;
      if (change.unset) {
        // Where case is ignored, under each of its spellings.
        const assignments = before.entries.filter((entry) => entry.kind === "assignment" && fold(entry.key) === fold(key));
        for (const spelling of new Set([key, ...assignments.map((entry) => entry.key)])) rewrite.unset(field, spelling);
        return true;
      }
      const refusal = rewrite.set(field, { ...change, key });
      if (refusal) this.#object(change.key, "refused", refusal);
      return !refusal;
    });
    const { entries, disturbed } = rewrite.finish();
    if (disturbed) {
      for (const { key } of made) this.#object(key, "refused", sentence("disturbs", disturbed.line));
      return before;
    }
    const after = new Snapshot(before.choice, entries, true, rewrite.meanings);
    if (sizeInBytes(textOf(entries)) > tables.maxFileSize || after.values.size > tables.maxKeys) this.#object("", "refused", sentence("outgrows"));
    return after;
  }

  /** @param {string} key */
  #changesText(key) {
    const [was, now] = [this.before.get(key), this.after.get(key)];
    return !was !== !now || was?.text !== now?.text;
  }

  /** @param {string} key */
  #changesEffect(key) {
    return this.before.effective(key).text !== this.after.effective(key).text;
  }

  /**
   * Objects to the faults that the changes bring about, and to no others.
   * @param {Set<string>} asked
   */
  #validate(asked) {
    const edited = (/** @type {string} */ key) => asked.has(key) && this.#changesText(key);
    const invalid = this.problems.filter((problem) => problem.invalid);
    const wasInvalid = new Set(invalid.length ? problemsOf(this.before).flatMap((problem) => (problem.invalid ? [problem.key] : [])) : []);
    for (const { key, declared, message, involved } of invalid) {
      const kind = declared ? "refused" : "guessed";
      const follows = this.#changesText(key) || (involved && this.#changesEffect(key));
      if (edited(key)) this.#object(key, kind, message);
      else if (follows && !involved?.some(edited) && !wasInvalid.has(key)) this.#object(key, kind, sentence("indirect", key, message));
    }
    const urls = [...this.after.values.values()].filter(({ expands }) => expands).sort((a, b) => Number(b.fromTemplate) - Number(a.fromTemplate) || a.entry.line - b.entry.line);
    for (const { key, value, expand } of this.#changes.values()) {
      if (!edited(key) || expand || !/[@/?#[\] ]/.test(value)) continue;
      const url = urls.find((other) => secretUses(other.written ?? "", false).some(({ name, inURL }) => inURL && name === fold(key)));
      if (url) this.#object(key, "guessed", sentence("breaksURL", url.key));
    }
  }

  /** Asks about changes that are valid but hard to take back. */
  #confirm() {
    for (const field of tables.fields) {
      if (this.#hasConsequence(field)) this.#object(field.key, "unconfirmed", sentence("consequence", field.consequence ?? ""));
    }
    for (const { key, generated } of this.#changes.values()) {
      const [stored, field] = [this.before.get(key), fieldOf(key)];
      const inUse = this.before.inEffect && stored && stored.written !== "" && !(field?.placeholder && stored.written === field.default);
      if (generated && inUse) this.#object(key, "unconfirmed", sentence("secretInUse"));
    }
  }

  /** @param {Field} field */
  #hasConsequence(field) {
    if (!field.consequence || !this.before.inEffect || !this.#changesEffect(field.key)) return false;
    // Switching a commented-out default on, or off again, is no change to the app.
    const [was, now] = [this.before.get(field.key), this.after.get(field.key)];
    return !field.disabled || !was === !now || (was ?? now)?.written !== (field.default ?? "");
  }

  /** @returns {Difference[]} masked, and in the file's order */
  get differences() {
    const { before, after } = this;
    const lineOf = (/** @type {string} */ key) => after.get(key)?.entry.line ?? after.entries.length + (before.get(key)?.entry.line ?? 0);
    return [...this.#changes.keys()].sort((a, b) => lineOf(a) - lineOf(b)).flatMap((key) => {
      const [was, now] = [before.get(key), after.get(key)];
      if (!was === !now && was?.written === now?.written && was?.expands === now?.expands) return [];
      const field = /** @type {Field} */ (fieldOf(key));
      const [old, fresh] = [was, now].map((value) => splitPassword(value?.written ?? "")?.password);
      const remark = old && fresh && old !== fresh ? say(sentence("newPassword")) : "";
      const note = this.#hasConsequence(field) ? (field.consequence ?? "") : remark;
      return { key, kind: !now ? "removed" : was ? "changed" : "added", before: was ? after.showWritten(was) : "", after: now ? after.showWritten(now) : "", note };
    });
  }
}
