// Brings part of the page up to date with what the server has rendered, keeping the focus, the caret and what is unfolded.

/** Attributes that the person or the script has set, which the server knows nothing of. */
const localAttributes = new Set(["open", "data-shown", "aria-disabled", "popovertarget"]);

/**
 * Makes an element's children like those of a fresh one. Children with the attribute data-local stay.
 * @param {Element} element
 * @param {ParentNode} fresh
 */
function morph(element, fresh) {
  let left = [...element.childNodes].filter((node) => !(node instanceof HTMLElement && "local" in node.dataset));
  const staying = new Set([...fresh.children].map((child) => child.id).filter(Boolean));
  for (const wanted of [...fresh.childNodes]) {
    // A match is not looked for beyond an element that is to stay, since what is passed over gets removed.
    const end = left.findIndex((node) => node instanceof Element && staying.has(node.id));
    const reach = wanted instanceof Element && wanted.matches("[id], [class]") ? end + 1 || left.length : 1;
    const at = left.slice(0, reach).findIndex((node) => identityOf(node) === identityOf(wanted));
    if (at < 0) {
      element.insertBefore(wanted, left[0] ?? null);
      continue;
    }
    for (const skipped of left.slice(0, at)) skipped.remove();
    morphNode(left[at], wanted);
    left = left.slice(at + 1);
  }
  for (const node of left) node.remove();
}

/** @param {Node} node */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return [node.nodeName, node.id, node.classList[0], node.getAttribute("data-probe")].join();
}

/**
 * @param {Node} node
 * @param {Node} fresh
 */
function morphNode(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.matches(".probe")) return updateProbe(node, fresh);
  // The controls that the person is working in are theirs.
  if (node.matches(".value > .control:focus-within")) return;
  copyAttributes(node, fresh);
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  morph(node, fresh);
  if (node.matches("input, select, textarea") && node !== document.activeElement) Object.assign(node, { value, checked });
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
function copyAttributes(element, fresh) {
  for (const name of element.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !localAttributes.has(name)) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
