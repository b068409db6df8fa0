// Bringing a `data-live` region up to date.
//
// What the server sends is compared with what it sent before, and only the differences are carried
// over to the page. So focus, typed text, a selection and an open `<details>` all stay as they are.

/** For each region on the page, the copy that the server last sent. @type {WeakMap<Element, Node>} */
const lastSent = new WeakMap();
/** For each node of those copies, the node on the page. @type {WeakMap<Node, ChildNode>} */
const onPage = new WeakMap();

/** Remembers the regions of a fragment before any script has changed them. @param {ParentNode} fragment */
export function remember(fragment) {
  for (const region of fragment.querySelectorAll("[data-live]")) {
    lastSent.set(region, pair(region.cloneNode(true), region));
  }
}

/** Says whether anything has changed. @param {Element} region @param {Element} sent */
export function update(region, sent) {
  const before = lastSent.get(region);
  if (!before || before.isEqualNode(sent)) return false;
  patch(before, sent);
  lastSent.set(region, sent);
  return true;
}

/**
 * Two nodes with the same identity are the same thing at two times. A form with other hidden fields
 * is about something else, and must not inherit what was chosen in the old one.
 * @param {Node} node
 */
export function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const hidden = node.matches("form") ? node.querySelectorAll("input[type=hidden]") : [];
  const values = [...hidden].map((field) => field.getAttribute("value"));
  const names = ["id", "name", "href", "data-src", "data-post", "data-draft"];
  return JSON.stringify([node.nodeName, names.map((name) => node.getAttribute(name)), values]);
}

/** @param {Node} sent @param {ChildNode} shown */
function pair(sent, shown) {
  onPage.set(sent, shown);
  for (let a = sent.firstChild, b = shown.firstChild; a && b; a = a.nextSibling, b = b.nextSibling) {
    pair(a, b);
  }
  return sent;
}

/** @param {Node} before @param {Node} sent */
function patch(before, sent) {
  const shown = /** @type {ChildNode} */ (onPage.get(before));
  onPage.set(sent, shown);
  if (before instanceof Element && sent instanceof Element && shown instanceof Element) {
    patchAttributes(before, sent, shown);
    patchChildren(before, sent, shown);
  } else if (before.nodeValue !== sent.nodeValue) {
    shown.nodeValue = sent.nodeValue;
  }
  return shown;
}

/** @param {Element} before @param {Element} sent @param {Element} shown */
function patchAttributes(before, sent, shown) {
  for (const name of new Set([...before.getAttributeNames(), ...sent.getAttributeNames()])) {
    const value = sent.getAttribute(name);
    if (value === before.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

/** @param {Element} before @param {Element} sent @param {Element} shown */
function patchChildren(before, sent, shown) {
  /** The old children that are yet to be matched, the first last. @type {Map<string, Node[]>} */
  const unmatched = new Map();
  for (const child of [...before.childNodes].reverse()) {
    const key = identity(child);
    if (!unmatched.get(key)?.push(child)) unmatched.set(key, [child]);
  }
  const matches = [...sent.childNodes].map((child) => {
    return { child, old: unmatched.get(identity(child))?.pop() };
  });
  for (const old of [...unmatched.values()].flat()) onPage.get(old)?.remove();

  /** @type {ChildNode | null} */
  let previous = null;
  for (const { child, old } of matches) {
    const node = old ? patch(old, child) : copyOf(child);
    // A script has taken this one away, as when a fragment was loaded in its place.
    if (old && node.parentNode !== shown) continue;
    if (!old || !isInPlace(node, previous)) {
      if (previous) previous.after(node);
      else shown.prepend(node);
    }
    previous = node;
  }
}

/** @param {Node} sent */
function copyOf(sent) {
  const copy = /** @type {ChildNode} */ (sent.cloneNode(true));
  pair(sent, copy);
  return copy;
}

/** Moving an element would take the focus from it. @param {Node} node @param {Node | null} previous */
function isInPlace(node, previous) {
  if (!previous) return node instanceof Element || node.parentNode?.firstChild === node;
  if (previous.nextSibling === node) return true;
  const follows = previous.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
  return node instanceof Element && follows !== 0;
}
