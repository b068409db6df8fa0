// Finding elements, with the types that the scripts of a diff need.

/** @param {string} selector @param {ParentNode} within */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** For what the templates always have. @param {string} selector @param {ParentNode} within */
export function one(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {EventTarget | null | undefined} target @param {string} selector @returns {HTMLElement | null} */
export function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
