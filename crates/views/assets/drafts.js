// What the person has typed and not yet sent. A field with `data-draft="KEY"` outlasts a reload.

const PREFIX = "munjigi.draft.";
/** The draft of a question that was answered elsewhere is never sent, and storage is small. */
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

/** @param {string} name @returns {{ text: string, at: number } | null} */
const stored = (name) => JSON.parse(localStorage.getItem(name) ?? "null");

for (const name of Object.keys(localStorage).filter((it) => it.startsWith(PREFIX))) {
  if ((stored(name)?.at ?? 0) < Date.now() - KEPT_FOR_MS) localStorage.removeItem(name);
}

export const drafts = {
  /** @param {string} key */
  get: (key) => stored(PREFIX + key)?.text ?? null,
  /** @param {string} key @param {string} text */
  set: (key, text) => localStorage.setItem(PREFIX + key, JSON.stringify({ text, at: Date.now() })),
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
