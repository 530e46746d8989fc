// Reading a file that the person opens. It never leaves the browser.

/**
 * @param {Blob} file
 * @returns {Promise<{entries: Entry[]} | {refusal: Sentence}>}
 */
async function readFile(file) {
  if (file.size > tables.maxFileSize) return { refusal: sentence("fileTooLarge") };
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" }[bytes.subarray(0, 2).join()] ?? "UTF-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return { refusal: sentence("notUnicode", encoding) };
  }
  if (text.includes("\0")) return { refusal: sentence("hasNUL", 1 + countBreaks(text.slice(0, text.indexOf("\0")))) };
  const entries = entriesOf(text);
  // Quotes and escapes do not count.
  const huge = entries.find(({ kind, spelling }) => kind === "assignment" && sizeInBytes(spelling.replace(/^["']|["']$|'\\'|\\/g, "")) > tables.maxValueSize);
  if (huge) return { refusal: sentence("lineTooLarge", huge.line, tables.maxValueSize / 1024) };
  if (new Set(entries.map(({ key }) => key).filter(Boolean)).size > tables.maxKeys) return { refusal: sentence("tooManyKeys") };
  return { entries };
}

/**
 * What there is to say about an opened file as a whole.
 * @param {string} name
 * @param {Snapshot} snapshot
 */
function fileNotices(name, snapshot) {
  const mostListed = 50;
  const notices = [make("p", { className: "notice success", id: "opened" }, say(sentence("opened", name)))];
  const broken = snapshot.entries.filter(({ kind }) => kind === "broken").map(({ line }) => line);
  const lines = broken.slice(0, mostListed).join(", ") + (broken.length > mostListed ? ", …" : "");
  // The last line of an unquoted private key parses as a key, and its name must not be shown.
  const strangers = [...snapshot.values.values()].filter(({ key, entry }) => !fieldOf(key) && !(/^=?$/.test(entry.rest) && /^(?=.*[a-z])[^_.]{10,}$/.test(key)));
  const items = strangers.map(({ key }) => make("li", {}, make("code", {}, key), " ", say(removalOf(key)?.message ?? {})));
  const summary = make("summary", {}, say(sentence("strangers", name, items.length)));
  return [
    ...notices,
    ...(broken.length ? [make("p", { className: "notice warning" }, say(sentence("brokenLines", lines)))] : []),
    ...(items.length ? [make("details", { className: "notice", id: "strangers" }, summary, make("ul", {}, ...items))] : []),
  ];
}
