// Connection tests.

/** @typedef {Record<string, {title: string, request: string}>} ProbeButtons */

/** @type {WeakMap<HTMLElement, string>} what was typed when each test last ran */
const testedWith = new WeakMap();

/** @param {HTMLElement} probe */
function typedFor(probe) {
  const typed = new URLSearchParams();
  for (const key of probe.dataset.keys?.split(" ") ?? []) editor.view.rows.get(key)?.control.addTo(typed);
  return typed.toString();
}

/** @param {HTMLButtonElement} button */
async function testConnection(button) {
  const probe = button.parentElement;
  if (!probe || button.ariaDisabled) return;
  testedWith.set(probe, typedFor(probe));
  const status = one("[role=status]", probe);
  const draft = typedDraft();
  draft.append(button.name, button.value);
  button.ariaDisabled = "true";
  status.replaceChildren(make("p", { className: "notice" }, words.testing));
  const response = await ask("test", draft);
  button.ariaDisabled = null;
  status.replaceChildren();
  if (!response) return;
  const answer = await parseHTML(response);
  const answered = /** @type {HTMLButtonElement} */ (one("button", answer));
  Object.assign(button, { value: answered.value, textContent: answered.textContent });
  status.append(...one("[role=status]", answer).childNodes);
}

/**
 * Keeps each button naming the host that it would contact, and drops a result that was for other values.
 * @param {ProbeButtons} buttons
 */
function nameProbes(buttons) {
  for (const probe of every(".probe")) {
    const wanted = buttons[probe.dataset.probe ?? ""];
    const button = /** @type {HTMLButtonElement} */ (one("button", probe));
    show(probe, Boolean(wanted));
    const hostOf = (/** @type {string} */ request) => new URLSearchParams(request).get("host");
    if (!wanted || button.ariaDisabled) continue;
    const moved = hostOf(button.value) !== hostOf(wanted.request);
    if (!moved && (!testedWith.has(probe) || testedWith.get(probe) === typedFor(probe))) continue;
    Object.assign(button, { value: wanted.request, textContent: wanted.title });
    // The same host still has the same models.
    for (const outdated of every(moved ? "[role=status] > *" : ".notice", probe)) outdated.remove();
  }
}
