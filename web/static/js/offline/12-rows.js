// Builds rows from the served page's own markup, which Go rendered with gaps such as {key}.

/** The page in one language. */
class Edition {
  /** @param {HTMLTemplateElement} template */
  constructor(template) {
    this.tag = template.lang;
    this.content = template.content;
    this.stencils = new Map(every("[data-stencil]", this.content).map((stencil) => [stencil.dataset.stencil, stencil.firstElementChild]));
  }

  /** @param {string} selector */
  copy(selector) {
    return document.importNode(one(selector, this.content), true);
  }

  /**
   * Takes from another edition the help that was left out here for being the same.
   * @param {Edition} first
   */
  borrowHelp(first) {
    const lenders = new Map(every("[data-line]", first.content).map((stub) => [stub.dataset.line, stub]));
    const { more } = this.words;
    for (const stub of every("[data-same]", this.content)) {
      stub.append(...every(":scope > :not(.badge)", lenders.get(stub.dataset.line)).map((part) => part.cloneNode(true)));
      for (const summary of every("summary", stub)) write(summary, more);
    }
  }

  /** @returns {Words} */
  get words() {
    return JSON.parse(one("#edition-words", this.content).textContent ?? "");
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} gaps
   */
  stamp(name, gaps = {}) {
    const element = /** @type {HTMLElement} */ (document.importNode(/** @type {Element} */ (this.stencils.get(name)), true));
    const walker = document.createTreeWalker(element);
    for (let node = /** @type {Node | null} */ (element); node; node = walker.nextNode()) {
      for (const holder of node instanceof Element ? node.attributes : [node]) {
        if (holder.nodeValue?.includes("{")) holder.nodeValue = holder.nodeValue.replace(/\{(\w+)\}/g, (gap, word) => gaps[word] ?? gap);
      }
    }
    return element;
  }
}

/**
 * A text as a browser's control holds it.
 * @param {string} text
 */
function asHeld(text) {
  return text.replace(lineBreaks, "\n");
}

/**
 * What a row shows of a snapshot. It never holds a secret.
 * @param {Snapshot} snapshot
 * @param {Field} field
 */
function settingOf(snapshot, { key }) {
  const value = snapshot.get(key);
  const { written, expands = false } = value ?? { written: "" };
  const state = !value ? "unset" : written === "" ? "empty" : "filled";
  const exposure = snapshot.exposure(key, expands || written === undefined ? "" : written);
  const secret = exposure === "nothing" || (expands && snapshot.hidesExpression(key, written ?? ""));
  const split = exposure === "no password" ? splitPassword(written ?? "") : undefined;
  const text = secret ? "" : asHeld(split?.rest ?? written ?? "");
  return { state, secret, kept: written === undefined, expands: expands && !secret, hasPassword: Boolean(split), text };
}

/**
 * @typedef {{text: string, mode: Mode, expands: boolean, password: string}} Typed what a changed row holds
 * @typedef {{edition: Edition, stored: Snapshot, defaults: Snapshot}} Scene
 */

/**
 * @param {Scene} scene
 * @param {Field} field
 * @param {Element | undefined} stub has the badges and the help
 * @param {Typed | undefined} typed
 */
function buildRow({ edition, stored, defaults }, field, stub, typed) {
  const { key } = field;
  const setting = settingOf(stored, field);
  const template = settingOf(defaults, field);
  const reset = template.hasPassword ? "" : template.text;
  const row = edition.stamp("row", { key });
  const [stencilControl, passwordControl] = every(".control", row);

  const options = [...new Set([...(field.options ?? []), ...[setting.text, typed?.text ?? "", reset].filter(Boolean)])];
  let kind = field.control;
  if (setting.secret || setting.kept) kind = "secret";
  else if ((setting.text + (typed?.text ?? "")).includes("\n")) kind = "area";
  else if (kind !== "area" && (setting.expands || typed?.expands || template.expands)) kind = "input";
  else if (kind === "switch" && options.length !== 2) kind = "menu";
  const control = edition.stamp(kind, { key, unit: field.unit ?? "", first: options[0], second: options[1] });
  fitControl(control, field, options);
  if (field.generate) control.append(one("[name=generate]", stencilControl));
  stencilControl.replaceWith(control);
  if (setting.kept && !setting.secret) {
    one("textarea", control).classList.add("shown");
    one("[name=reveal]", control).remove();
  }
  const splits = setting.hasPassword || (field.passwordOnly && kind !== "secret" && !setting.expands);
  if (!splits && !typed?.password) passwordControl.remove();

  const label = one(".key", row);
  if (kind === "switch") label.replaceWith(make("span", { className: "key" }, key));
  one(".key", row).after(...(stub?.querySelectorAll(":scope > .badge") ?? []));
  if (stub?.children.length) one(".name", row).after(make("div", { className: "help", id: `h-${key}` }, ...stub.children));
  showTemplateValue(edition, row, field, defaults);

  Object.assign(row.dataset, { state: setting.state, stored: setting.text, reset });
  const flags = { guided: field.guided, password: setting.hasPassword, expands: setting.expands, "reset-expands": template.expands };
  for (const [name, on] of Object.entries(flags)) row.toggleAttribute(`data-${name}`, Boolean(on));
  // Filled before it joins the form, where each new button would make the browser go through all the controls.
  if (typed) retype(new Row(row), typed);
  else new Row(row).revert();
  return row;
}

/**
 * @param {Row} row
 * @param {Typed} typed
 */
function retype(row, { text, mode, expands, password }) {
  row.put(text, text || mode ? mode : "empty", expands);
  if (row.control.password) row.control.password.value = password;
  if (text.includes("${")) row.control.offerReferences();
  row.refresh();
}

/**
 * @param {HTMLElement} control
 * @param {Field} field
 * @param {string[]} options
 */
function fitControl(control, field, options) {
  const [menu, input] = [control.querySelector("select"), control.querySelector(":scope > input")];
  if (!field.unit) one(".unit", control).remove();
  menu?.replaceChildren(one(".blank", menu), ...options.map((option) => new Option(option, option)));
  if (!input || !field.options) return;
  input.setAttribute("list", `o-${field.key}`);
  input.after(make("datalist", { id: `o-${field.key}` }, ...field.options.map((value) => make("option", { value }))));
}

/**
 * @param {Edition} edition
 * @param {HTMLElement} row
 * @param {Field} field
 * @param {Snapshot} defaults
 */
function showTemplateValue(edition, row, field, defaults) {
  const shown = field.disabled ? edition.stamp("commented-out") : one(".meta span", row);
  const value = field.default ?? "";
  write(one("code", shown), defaults.showWritten({ key: field.key, written: value, expands: value.includes("${") }));
  one(".meta", row).replaceChildren(...(value ? [shown] : []));
}

/**
 * @param {Row} row
 * @returns {Typed}
 */
function typedIn({ control }) {
  return { text: control.text, mode: control.mode, expands: control.expands, password: control.password?.value ?? "" };
}

/**
 * @param {Row} row
 * @returns {Change}
 */
function changeOf(row) {
  const { text, mode, expands, password } = typedIn(row);
  return { key: row.key, value: text, unset: !text && mode === "unset", expand: expands, generated: mode === "generated", password, keepPassword: row.keepsPassword };
}
