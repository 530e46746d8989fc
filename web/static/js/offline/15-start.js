// The offline page: the script itself judges, generates and reveals, and builds the page anew where a server would send it again.

const editions = every("template.edition").map((template) => new Edition(/** @type {HTMLTemplateElement} */ (template)));
for (const edition of editions) edition.borrowHelp(editions[0]);

function preferredEdition() {
  const primary = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  return navigator.languages.flatMap((wanted) => editions.filter(({ tag }) => primary(tag) === primary(wanted)))[0] ?? editions[0];
}

class OfflineBackend {
  edition = preferredEdition();
  choice = tables.choices[0];
  /** @type {{name: string, entries: Entry[]} | undefined} */
  opened;
  /** @type {Set<string>} keys that a pattern allows and that the person added */
  #addedKeys = new Set();
  #stored = this.#read();
  /** @type {Editor} */
  #editor = this.#build(new Map());

  constructor() {
    this.#showVerdict();
    this.#showFirst();
  }

  #read() {
    return new Snapshot(this.choice, this.opened?.entries ?? firstFile(this.choice), Boolean(this.opened));
  }

  /**
   * @param {Map<string, Typed>} draft
   * @returns {Editor}
   */
  #build(draft) {
    const { edition, choice, opened } = this;
    document.documentElement.lang = edition.tag;
    Object.assign(words, edition.words);
    const form = edition.copy("#editor");
    const scene = { edition, stored: this.#stored, defaults: new Snapshot(choice, appTemplate.layered ? [] : templateEntries, false) };
    const keys = new Map(tables.fields.map(({ key, line }) => [String(line), key]));
    /** @type {(key: string, stub?: Element) => HTMLElement} */
    const rowFor = (key, stub) => buildRow(scene, /** @type {Field} */ (fieldOf(key)), stub, draft.get(key));
    for (const stub of every(".rows > *", form)) stub.replaceWith(rowFor(keys.get(stub.dataset.line ?? "") ?? "", stub));
    const userNamed = new Set([...this.#stored.values.keys(), ...draft.keys(), ...this.#addedKeys].filter((key) => fieldOf(key)?.line === 0));
    if (userNamed.size) {
      const rows = make("div", { className: "rows" }, ...[...userNamed].map((key) => rowFor(key)));
      one("#new-key", form).before(make("section", {}, make("div", { className: "group" }, rows)));
    }
    write(one(".chip", form), every("[name=choice]", edition.content)[tables.choices.indexOf(choice)].dataset.chip ?? "");
    if (opened) one("#notices", form).replaceChildren(...fileNotices(opened.name, this.#stored));
    one("#file", form).addEventListener("change", ({ target }) => this.#open(/** @type {HTMLInputElement} */ (target)));
    one("#page").replaceChildren(edition.copy(".skip"), form);
    document.title = `${one(".brand strong").textContent} · configui`;
    return new Editor(this);
  }

  /** Builds the page for another language, choice of loaders or file, with all that was typed. */
  rebuild() {
    const { view, changedRows } = this.#editor;
    const step = view.sections.findIndex((section) => section === view.step);
    this.#editor.stop();
    this.#stored = this.#read();
    this.#editor = this.#build(new Map(changedRows.map((row) => [row.key, typedIn(row)])));
    this.#showVerdict();
    const next = this.#editor.view;
    next.choose(view.filter);
    next.search.value = view.search.value;
    next.step = next.steps.find((section) => section === next.sections[step]) ?? next.step;
    next.update();
  }

  #showVerdict() {
    this.#editor.changed();
    this.#editor.apply(this.#verdict());
  }

  /** A first file opens on the guide, and any other on what needs attention, or on all when nothing does. */
  #showFirst() {
    const { view } = this.#editor;
    const rows = [...view.rows.values()];
    /** @type {Filter[]} */
    const wanted = this.opened ? ["attention"] : ["guide", "attention"];
    view.choose(wanted.find((filter) => rows.some(filters[filter])) ?? "all");
    if (!this.opened) view.goTo(decodeURIComponent(location.hash.slice(1)));
  }

  /** @param {HTMLInputElement} input */
  async #open(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    const read = await readFile(file);
    input.value = "";
    if ("refusal" in read) return complain(one("#notices"), sentence("cannotOpen", file.name, read.refusal));
    this.opened = { name: file.name, entries: read.entries };
    this.rebuild();
    this.#showFirst();
    scrollTo(0, 0);
    Object.assign(one("#opened"), { tabIndex: -1 }).focus();
  }

  #addKey() {
    const field = fieldOf(/** @type {HTMLInputElement} */ (one("#new-key-name")).value.trim());
    if (!field) return complain(one("#new-key"), sentence("noSuchKey"));
    this.#addedKeys.add(field.key);
    this.rebuild();
    this.#editor.view.goTo(`k-${field.key}`);
  }

  plan() {
    return new Plan(this.#stored, this.#editor.changedRows.map(changeOf));
  }

  /** The page may be left without a question, until the next change. */
  delivered() {
    this.#editor.leaving = true;
  }

  #verdict() {
    return verdictOf(this.plan(), [...this.#editor.view.rows.keys()]);
  }

  async judge() {
    if (!dialog.open) this.#editor.leaving = false;
    return this.#verdict();
  }

  /** @param {Row} row */
  async generate(row) {
    return newSecret(fieldOf(row.key)?.generate ?? {});
  }

  /** @param {Row} row */
  async reveal(row) {
    const stored = this.#stored.get(row.key);
    if (stored?.written === undefined) return stored && { value: stored.entry.rest, fixed: true };
    if (!row.control.password) return { value: stored.written, expands: stored.expands };
    return { value: splitPassword(stored.written)?.password ?? "" };
  }

  /** @param {HTMLButtonElement} button */
  press(button) {
    for (const popover of every(":popover-open")) popover.hidePopover();
    if (button.name === "open") one("#file").click();
    else if (button.name === "add") this.#addKey();
    else if (button.name === "loaders") askForLoaders(this, () => one(".chip").focus());
    else if (button.name === "language") this.#speak(button.value);
    else review(this);
    return true;
  }

  /** @param {string} tag */
  #speak(tag) {
    this.edition = editions.find((edition) => edition.tag === tag) ?? this.edition;
    this.rebuild();
    one("[name=language]").focus();
  }
}

/**
 * @param {HTMLElement} place
 * @param {Sentence} why
 */
function complain(place, why) {
  place.querySelector("[role=alert]")?.remove();
  place.prepend(make("p", { className: "notice error", role: "alert" }, say(why)));
  place.scrollIntoView({ block: "center" });
}

unpackTables().then(() => new OfflineBackend());
