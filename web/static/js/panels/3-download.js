// Downloads, which are all the saving that there is on a download-only page and in the generator.

/**
 * @param {Response} response
 * @param {HTMLButtonElement | undefined} button
 */
async function takeDownload(response, button) {
  let outcome = "downloaded";
  if (button?.id === "copy") outcome = await copyText(await response.text());
  else offerFile(await response.blob(), attachmentName(response.headers.get("Content-Disposition") ?? ""));
  for (const status of every("#outcome", dialog)) write(status, status.dataset[outcome] ?? "");
  if (outcome === "notCopied" || !dialog.hasAttribute("data-download-only")) return;
  if (!typedSinceHandOver().length) editor.downloaded();
  formAhead()?.append(downloadedInput());
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "notCopied";
  }
}

/** @param {string} disposition */
function attachmentName(disposition) {
  const [, encoded, name] = /filename(\*=utf-8''|=)"?([^"]*)/.exec(disposition) ?? [];
  return encoded === "=" ? name : decodeURIComponent(name);
}

function isDownloaded() {
  return editor.changedRows.length > 0 && !editor.hasUnsavedChanges;
}

/** Tells the next page that its draft has been downloaded. */
function downloadedInput() {
  return make("input", { type: "hidden", name: "downloaded", value: "on" });
}

function startDownloads() {
  if (dialog.hasAttribute("data-downloaded")) editor.downloaded();
  editor.form.addEventListener("submit", () => {
    if (isDownloaded()) editor.form.append(downloadedInput());
  });
}
