// The first run. The server renders the screen again for each change, so all that follows from an answer is worked out there.

class FirstRun extends Editor {
  #step = 0;
  /** The buttons that were pressed since the screen was last rendered. */
  #pressed = new URLSearchParams();

  constructor() {
    super();
    this.screen = one("#first-run");
    this.screen.addEventListener("click", ({ target, detail }) => {
      if (!(target instanceof HTMLElement)) return;
      // The arrow keys click a radio button too, and must leave the focus in its group.
      if (target.matches("[name=where][value=address]") && detail > 0) one("#url").focus();
      if (target.id === "step-back") this.#move(-1);
      if (target.id === "step-next") this.#move(1);
    });
    this.#takeScreen();
    this.takeEarlyTyping();
  }

  #takeScreen() {
    const known = this.rows;
    this.rows = new Map();
    for (const element of every(".row", this.screen)) {
      const row = new Row(element);
      row.editsSecret = known.get(row.key)?.editsSecret ?? false;
      if (row.showsSecret) for (const button of every("[name=reveal]", element)) write(button, words.hide);
      row.markErrors();
      this.rows.set(row.key, row);
    }
    this.#showStep();
  }

  get #steps() {
    return every("[data-step]", this.screen);
  }

  #showStep() {
    const steps = this.#steps;
    if (!steps.length) return;
    this.#step = Math.min(this.#step, steps.length - 1);
    steps.forEach((step, index) => show(step, index === this.#step));
    write(one("#step"), fill(words.step, this.#step + 1, steps.length));
    Object.assign(one("progress"), { max: steps.length, value: this.#step + 1 });
    const isLast = this.#step === steps.length - 1;
    show(one("#step-back"), this.#step > 0);
    show(one("#step-next"), !isLast);
    show(one("#create"), isLast);
  }

  /** @param {number} distance */
  #move(distance) {
    this.#step += distance;
    this.#showStep();
    scrollTo(0, 0);
    one("#step").focus({ preventScroll: true });
  }

  /** @param {string} id of a row */
  goTo(id) {
    const target = document.getElementById(id) ?? document.getElementById("url");
    if (!target) return;
    this.#step = Math.max(this.#steps.findIndex((step) => step.contains(target)), 0);
    this.#showStep();
    target.closest(".fold")?.setAttribute("open", "");
    (this.rowOf(target)?.control ?? target).focus();
  }

  get hasUnsavedChanges() {
    return super.hasUnsavedChanges || Boolean(this.draft().get("url"));
  }

  /** @param {HTMLElement} from the control that Enter was pressed in */
  moveOn(from) {
    const questions = every("#url, .questions .row", this.screen).filter((question) => question.checkVisibility());
    const next = questions.find((question) => from.compareDocumentPosition(question) === Node.DOCUMENT_POSITION_FOLLOWING);
    if (next) (this.rowOf(next)?.control ?? next).focus();
    // In a fold the person is still looking round.
    else if (from.closest(".fold")) one(".go .primary:not([hidden])").focus();
    else one(".go .primary:not([hidden])").click();
  }

  /** @param {HTMLButtonElement} button */
  press(button) {
    if (button.name === "switch") {
      this.#pressed.append(button.name, button.value);
      this.changed(0);
    } else if (button.getAttribute("formaction") === "create") {
      void this.#create();
    } else {
      return super.press(button);
    }
    return true;
  }

  /** Renders the screen once more first, in case the last answer is faulty or raises another question. */
  async #create() {
    const button = /** @type {HTMLButtonElement} */ (one("#create"));
    if (button.ariaDisabled) return;
    const asked = button.name;
    button.ariaDisabled = "true";
    this.#pressed.set("create", "on");
    this.#pressed.set("asked", one("[name=asked]").getAttribute("value") ?? "");
    await this.update();
    button.ariaDisabled = null;
    const { stop } = one("[name=asked]").dataset;
    if (stop) return this.goTo(stop);
    // The command is started only if the button said so when it was pressed.
    if (!asked) button.name = "";
    await openPanel(button, this.draft(), "create");
    every("[data-at-once]")[0]?.click();
  }

  async askAboutDraft() {
    const response = await post("./", new URLSearchParams([...this.draft(), ...this.#pressed]));
    const fresh = response?.ok && (await parseHTML(response)).querySelector("#first-run");
    if (!fresh) return undefined;
    return () => {
      this.#pressed = new URLSearchParams();
      morph(this.screen, fresh);
      this.#takeScreen();
    };
  }
}

/** Starts whichever screen the page holds. */
function startEditor() {
  return document.getElementById("first-run") ? new FirstRun() : new Settings();
}
