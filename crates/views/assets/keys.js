// `data-key="j"` clicks its element when that key is pressed outside a field, or focuses it if it is
// a field itself.

const FIELD = "input:not([type=radio], [type=checkbox]), textarea, select";

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target.matches(FIELD)) {
    if (event.key === "Escape" && !event.isComposing) target.blur();
    return;
  }
  // Under a Korean or Japanese input method, only the key's place tells its Latin letter.
  const place = /^Key([A-Z])$/.exec(event.code)?.[1] ?? "";
  const isLatin = /^[ -~]$/.test(event.key);
  const key = isLatin || !place ? event.key : event.shiftKey ? place : place.toLowerCase();
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-key]"));
  const control = [...all].find((it) => it.dataset.key === key && !it.closest("[hidden]"));
  if (!control) return;
  event.preventDefault();
  if (control.matches(FIELD)) control.focus();
  else control.click();
});
