// Small helpers. The scripts of a page are joined in the order of their names and share one scope.

/**
 * @typedef {Record<"notSet" | "empty" | "kept" | "noPassword" | "noChanges" | "oneChange" | "changes" | "downloaded" | "step"
 *   | "matches" | "show" | "hide" | "edit" | "stored" | "revert" | "reset" | "clear" | "unset" | "other" | "explain" | "references"
 *   | "confirmDiscard" | "testing" | "copied", string>} Words
 */

/**
 * Finds an element that the page always has.
 * @param {string} selector
 * @param {ParentNode} within
 */
function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function every(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Writes only what differs, since each write makes the browser work out styles again.
 * @param {HTMLElement} element
 * @param {boolean} visible
 */
function show(element, visible) {
  if (element.hidden === visible) element.hidden = !visible;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Builds what the server has rendered.
 * @param {string} html
 */
function fragmentOf(html) {
  return document.createRange().createContextualFragment(html);
}

/**
 * Fills a sentence's numbered gaps.
 * @param {string} format
 * @param {(string | number)[]} values
 */
function fill(format, ...values) {
  return format.replace(/\{(\d)\}/g, (gap, index) => String(values[Number(index)] ?? gap));
}

/**
 * Hands the browser a file to save.
 * @param {Blob} content
 * @param {string} name
 */
function offerFile(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Words} */
const words = JSON.parse(one("#words").textContent ?? "");
