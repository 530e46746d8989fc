// The messages and notes under the rows.

/**
 * What the rows should show of a plan.
 * @param {Plan} plan
 * @param {string[]} keys
 * @returns {Verdict}
 */
function verdictOf({ objections, problems, skipped, after }, keys) {
  const refusals = objections.filter(({ kind }) => kind === "refused").map((refusal) => ({ ...refusal, declared: true }));
  /** @type {{key: string, declared?: boolean, message: Sentence}[]} */
  const all = [...refusals, ...problems, ...skipped];
  const byKey = Map.groupBy(all, ({ key }) => key);
  const shown = (/** @type {string} */ key) =>
    (byKey.get(key) ?? [])
      .map(({ message, declared }) => ({ message: say(message), error: declared }))
      .filter(({ message }, at, list) => list.findIndex((other) => other.message === message) === at);
  return {
    problems: Object.fromEntries(keys.map((key) => [key, shown(key)])),
    notes: Object.fromEntries(keys.map((key) => [key, say(noteOn(after, key))])),
    off: keys.filter((key) => !after.isShown(key)),
  };
}

/**
 * Where a row's value comes from, if not from the row alone.
 * @param {Snapshot} snapshot
 * @param {string} key
 * @returns {Sentence}
 */
function noteOn(snapshot, key) {
  const value = snapshot.get(key);
  if (value && value.written === undefined) return sentence("kept", value.entry.line, snapshot.showWritten(value));
  const { text = "", from } = snapshot.effective(key);
  if (from) return sentence("inherits", from, snapshot.conceal(key, snapshot.get(from) ? snapshot.showText(snapshot.get(from)) : text));
  return value?.resolved ? sentence("resolves", value.resolved) : {};
}
