// A question's form follows the option that is chosen, and closes when the question does.

import { show } from "./core.js";

/** The questions that this page has seen close, and so says what became of. @type {unknown[]} */
let closedHere = [];

/**
 * Shows the fields that the chosen option takes. The others are disabled, so they are not sent.
 * @param {HTMLFormElement} form
 */
function followChoice(form) {
  const chosen = optionOf(form, ":checked");
  // Where the person may answer in their own words, they can start typing at once.
  const { note: label, needsNote } = (chosen ?? optionOf(form, "[value=other]"))?.dataset ?? {};
  const field = /** @type {HTMLElement} */ (form.querySelector(".note"));
  const note = /** @type {HTMLTextAreaElement} */ (field.querySelector("textarea"));
  field.hidden = note.disabled = label === undefined;
  note.required = needsNote !== undefined;
  field.firstElementChild?.replaceChildren(label ?? "");

  const editor = form.querySelector("fieldset.editor");
  if (editor instanceof HTMLFieldSetElement) editor.hidden = editor.disabled = chosen?.value !== "edit";

  form.dataset.address ??= form.dataset.post;
  form.dataset.post = chosen?.dataset.address ?? form.dataset.address;
  if (chosen?.dataset.asks) form.dataset.confirm = chosen.dataset.asks;
  else delete form.dataset.confirm;
  const button = submitButton(form);
  button.textContent = chosen?.dataset.button ?? button.dataset.button ?? "";
}

/**
 * @param {HTMLFormElement} form
 * @param {string} selector
 * @returns {HTMLInputElement | null}
 */
function optionOf(form, selector) {
  return form.querySelector(`[name=option]${selector}`);
}

/** @param {HTMLFormElement} form */
function submitButton(form) {
  return /** @type {HTMLButtonElement} */ (form.querySelector("button[data-button]"));
}

/**
 * @param {Event} event
 * @returns {HTMLFormElement | null}
 */
function formOf(event) {
  return event.target instanceof Element ? event.target.closest("form[data-answers]") : null;
}

/** Compares the questions on the screen with those that are open now. */
function followRun() {
  const listed = document.querySelector("[data-open]")?.getAttribute("data-open");
  if (typeof listed !== "string") {
    closedHere = [];
    return;
  }
  const open = new Set(listed.split(" ").filter(Boolean));
  const forms = [...document.forms].filter((form) => form.dataset.answers);
  const closed = forms.filter((form) => !open.delete(form.dataset.answers ?? ""));
  if (closed.length > 0) closedHere = closed.map((form) => form.dataset.answers);
  for (const form of closed) {
    form.hidden = true;
    form.closest("[data-question]")?.classList.add("closed");
  }
  for (const notice of document.querySelectorAll("[data-closed]")) {
    notice.toggleAttribute("hidden", !closedHere.includes(notice.getAttribute("data-closed")));
  }
  // A design or a diff stays on the screen until the person asks for the next.
  const isBeingRead = forms.some((form) => form.id === "answer");
  if (closed.length + open.size > 0 && !isBeingRead) show();
}

document.addEventListener("rendered", () => {
  for (const form of document.forms) if (form.dataset.answers) followChoice(form);
  followRun();
});

document.addEventListener("change", (event) => {
  const form = formOf(event);
  if (form) followChoice(form);
});

document.addEventListener("input", (event) => {
  const form = formOf(event);
  if (form && !optionOf(form, ":checked")) optionOf(form, "[value=other]")?.click();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  if (target.matches("[data-show-now]")) show();
  // A key chooses the option, and Enter then sends it. One stray key approves nothing.
  const form = formOf(event);
  if (form && target.matches("[data-key]") && !event.isTrusted) submitButton(form).focus();
});

document.addEventListener("posted", () => {
  closedHere = [];
});
