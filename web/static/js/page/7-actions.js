// What the buttons in a row do, by their names.

/** @type {Record<string, ((row: Row, backend: Backend, button: HTMLButtonElement) => void | Promise<void>) | undefined>} */
const rowActions = {
  revert: (row) => row.revert(),
  reset: (row) => row.put(row.element.dataset.reset ?? "", "empty", row.element.hasAttribute("data-reset-expands")),
  clear: (row) => row.put("", "empty"),
  unset: (row) => row.put("", "unset"),
  "drop-password": (row) => row.put(row.control.text, "no-password", row.control.expands),
  generate: generateSecret,
  reveal: toggleSecret,
};

/**
 * The review asks before a generated secret replaces a stored one.
 * @param {Row} row
 * @param {Backend} backend
 */
async function generateSecret(row, backend) {
  const secret = await backend.generate(row);
  if (secret) row.put(secret, "generated");
}

/**
 * Shows what was typed or, where nothing was, the stored secret: beside the control, so that looking changes nothing.
 * @param {Row} row
 * @param {Backend} backend
 * @param {HTMLButtonElement} button
 */
async function toggleSecret(row, backend, button) {
  const input = row.control.password ?? row.control.inputs[0];
  const hideStored = () => every(".revealed, .revealed + button", row.element).forEach((element) => element.remove());
  const showing = input.classList.toggle("shown");
  write(button, showing ? words.hide : words.show);
  hideStored();
  const stored = showing && input.value === "" ? await backend.reveal(row) : undefined;
  if (!stored || !input.classList.contains("shown")) return;

  const edit = make("button", { type: "button" }, words.edit);
  edit.addEventListener("click", () => {
    input.value = stored.value;
    row.editsSecret = true;
    if (stored.expands) row.control.expands = true;
    hideStored();
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  hideStored();
  input.parentElement?.after(make("pre", { className: "revealed" }, stored.value), stored.fixed ? "" : edit);
}
