// Loading the editor again, with all that the person has not saved.

/** @type {Map<Row, string>} the changed rows as they were when a panel was last asked for */
let handedOver = new Map();

/** @param {Row} row */
function fieldsOf(row) {
  const fields = new URLSearchParams();
  row.control.addTo(fields);
  return fields.toString();
}

/** @param {URLSearchParams | FormData} body of the request that takes the draft to a panel */
function handOver(body) {
  handedOver = new Map(editor.changedRows.map((row) => [row, fieldsOf(row)]));
  if (isDownloaded()) body.append("downloaded", "on");
}

/** A person can type on while an answer is slow. */
function typedSinceHandOver() {
  return editor.changedRows.filter((row) => fieldsOf(row) !== handedOver.get(row));
}

/** @param {HTMLFormElement} form */
function textFieldsOf(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * Follows an answer that names the next page. Of a draft that has just been saved, only what was typed since goes along.
 * @param {string} path
 */
function goOn(path) {
  if (!new URL(path, location.href).searchParams.has("saved")) return loadEditor(path, editor.draft());
  // What the panel and the rows hold is saved, and what is typed from now on could not go along.
  dialog.querySelector("[name=ahead]")?.remove();
  editor.leaving = editor.form.inert = true;
  const later = new URLSearchParams();
  for (const row of typedSinceHandOver()) row.control.addTo(later);
  if (later.size) loadEditor(path, later);
  else location.assign(path);
}

/**
 * @param {HTMLFormElement} form a panel's, with its draft
 * @param {string} path
 */
function loadEditorFrom(form, path) {
  const later = typedSinceHandOver();
  const keys = new Set(later.map((row) => row.key));
  const keyOf = (/** @type {string} */ name) => /^[a-z]\.\.?(.+)/.exec(name)?.[1] ?? "";
  const draft = new URLSearchParams([...textFieldsOf(form)].filter(([name]) => !keys.has(keyOf(name))));
  for (const row of later) row.control.addTo(draft);
  for (const filter of /** @type {HTMLButtonElement[]} */ (every("#back[name=show]", form))) draft.append("show", filter.value);
  loadEditor(path, draft);
}

/**
 * @param {string} path
 * @param {URLSearchParams} draft
 */
function loadEditor(path, draft) {
  editor.leaving = true;
  if (!draft.has("show") && editor.filter) draft.append("show", editor.filter);
  const inputs = [...draft].map(([name, value]) => make("input", { type: "hidden", name, value }));
  document.body.appendChild(make("form", { method: "post", action: path }, ...inputs)).requestSubmit();
}
