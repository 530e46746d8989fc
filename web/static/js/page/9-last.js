// The last screen, which takes the editor's place: its Copy and Download buttons.

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  if (button.hasAttribute("data-copy")) void copyBeside(button);
  if (button.hasAttribute("data-download") && button.form) {
    event.preventDefault();
    void downloadFrom(button.form, button);
  }
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function downloadFrom(form, button) {
  const response = await ask(button.getAttribute("formaction") ?? "", textFieldsOf(form));
  if (!response) return;
  await showAnswer(response, button);
  form.append(downloadedInput());
}

/** @param {HTMLButtonElement} button */
async function copyBeside(button) {
  const source = one("[data-text]", button.parentElement ?? document);
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
  } catch {
    // A page that is not served securely has no clipboard, so the text is selected for the person to copy.
    for (const box of every("input", button.parentElement ?? document)) Object.assign(box, { checked: true });
    return getSelection()?.selectAllChildren(source);
  }
  const label = button.textContent ?? "";
  if (label === words.copied) return;
  write(button, words.copied);
  setTimeout(() => write(button, label), 2000);
}
