// Connection tests.

/** @type {WeakMap<Element, string>} what was typed when each test last ran */
const testedWith = new WeakMap();

/** @param {Element} probe */
function typedFor(probe) {
  const typed = new URLSearchParams();
  for (const key of probe.getAttribute("data-keys")?.split(" ") ?? []) editor.rows.get(key)?.control.addTo(typed);
  return typed.toString();
}

/** @param {HTMLButtonElement} button */
async function testConnection(button) {
  const probe = button.closest(".probe");
  if (!probe || button.ariaDisabled) return;
  const status = one("[role=status]", probe);
  const draft = editor.draft();
  draft.append(button.name, button.value);
  testedWith.set(probe, typedFor(probe));
  button.ariaDisabled = "true";
  status.replaceChildren(make("p", { className: "notice" }, words.testing));
  const response = await ask("test", draft);
  const answer = response && (await parseHTML(response));
  button.ariaDisabled = null;
  status.replaceChildren();
  // The result would speak of values that are gone.
  if (!answer || testedWith.get(probe) !== typedFor(probe)) return editor.changed();
  nameProbe(probe, answer);
  status.append(...one("[role=status]", answer).childNodes);
  if (probe.contains(document.activeElement)) probe.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element} probe
 * @param {ParentNode} fresh
 */
function nameProbe(probe, fresh) {
  const { value, textContent } = /** @type {HTMLButtonElement} */ (one("button", fresh));
  Object.assign(one("button", probe), { value, textContent });
}

/**
 * Keeps the button naming the host that it would contact, and drops a result that was for other values.
 * @param {Element} probe
 * @param {Element} fresh
 */
function updateProbe(probe, fresh) {
  if (one("button", probe).ariaDisabled) return;
  const hostOf = (/** @type {Element} */ element) => new URLSearchParams(one("button", element).getAttribute("value") ?? "").get("host");
  const moved = hostOf(probe) !== hostOf(fresh);
  if (!moved && testedWith.get(probe) === typedFor(probe)) return;
  copyAttributes(probe, fresh);
  nameProbe(probe, fresh);
  // The same host still has the same models.
  for (const outdated of every(moved ? "[role=status] > *" : ".notice", probe)) outdated.remove();
}
