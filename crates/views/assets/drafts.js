// What the person has typed and not yet sent. A field with `data-draft="KEY"` outlasts a reload.

const PREFIX = "munjigi.draft.";

export const drafts = {
  /** @param {string} key */
  get: (key) => localStorage.getItem(PREFIX + key),
  /** @param {string} key @param {string} value */
  set: (key, value) => localStorage.setItem(PREFIX + key, value),
  /** @param {string} key */
  remove: (key) => localStorage.removeItem(PREFIX + key),
};

/** @param {EventTarget | null} within @returns {HTMLInputElement[]} */
function fieldsIn(within) {
  const fields = within instanceof Element ? within.querySelectorAll("[data-draft]") : [];
  return /** @type {HTMLInputElement[]} */ ([...fields]);
}

/** @param {HTMLInputElement} field */
function restore(field) {
  const draft = drafts.get(field.dataset.draft ?? "");
  if (draft === null || field === document.activeElement) return;
  if (field instanceof HTMLSelectElement) {
    const option = [...field.options].find((it) => it.value === draft);
    if (option) option.selected = true;
  } else if (["radio", "checkbox"].includes(field.type)) {
    field.checked = field.value === draft;
  } else {
    field.value = draft;
  }
}

document.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.dataset.draft === undefined) return;
  const isEmpty = field.type === "checkbox" ? !field.checked : field.value === "";
  if (isEmpty) drafts.remove(field.dataset.draft);
  else drafts.set(field.dataset.draft, field.value);
});

document.addEventListener("rendered", ({ target }) => fieldsIn(target).forEach(restore));

// A field with `data-keep` holds a choice that the next use of the form will want again.
document.addEventListener("posted", ({ target }) => {
  const sent = fieldsIn(target).filter((field) => !field.hasAttribute("data-keep"));
  for (const field of sent) drafts.remove(field.dataset.draft ?? "");
});
