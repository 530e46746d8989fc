// Connection tests.

/** @typedef {Record<string, {title: string, request: string}>} ProbeButtons */

/** @param {HTMLButtonElement} button */
async function testConnection(button) {
  if (button.ariaDisabled) return;
  const status = one("[role=status]", button.parentElement ?? document);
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
 * Keeps each button naming the host that it would contact.
 * @param {ProbeButtons} buttons
 */
function nameProbes(buttons) {
  for (const probe of every(".probe")) {
    const wanted = buttons[probe.dataset.probe ?? ""];
    const button = /** @type {HTMLButtonElement} */ (one("button", probe));
    show(probe, Boolean(wanted));
    const hostOf = (/** @type {string} */ request) => new URLSearchParams(request).get("host");
    if (!wanted || hostOf(button.value) === hostOf(wanted.request)) continue;
    Object.assign(button, { value: wanted.request, textContent: wanted.title });
    one("[role=status]", probe).replaceChildren();
  }
}
