// Sending forms. `<form data-post="/api/...">` posts its fields as JSON: a checkbox as a boolean, a
// field with `data-json` as its parsed value, files as `[{name, data}]`, and the rest as text.
//
// The form gets a `posting` event first, whose `detail` is the body, and `posted` once the server
// has taken it. `data-confirm` on the form or its button asks before anything is sent.

import { go, main, notice, refresh, show, tell } from "./core.js";
import { identity } from "./live.js";
import { Refusal, request } from "./session.js";
import { encode } from "./uploads.js";

/** The page was out of date. */
const CONFLICT = 409;

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function bodyOf(form, button) {
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(new FormData(form, button));
  for (const element of form.elements) {
    const field = /** @type {HTMLInputElement} */ (element);
    if (!field.name || field.disabled) continue;
    if (field.type === "checkbox") body[field.name] = field.checked;
    if (field.type === "file") body[field.name] = await Promise.all([...(field.files ?? [])].map(encode));
    if (field.hasAttribute("data-json")) body[field.name] = JSON.parse(field.value || "null") ?? undefined;
  }
  return body;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function post(form, button) {
  const detail = await bodyOf(form, button);
  form.dispatchEvent(new CustomEvent("posting", { bubbles: true, detail }));
  const before = identity(form);
  const response = await request(form.dataset.post ?? "", { method: "POST", body: JSON.stringify(detail) });
  /** @type {{ go: string | null, notes: string[] }} */
  const done = await response.json();
  form.dispatchEvent(new Event("posted", { bubbles: true }));
  await (done.go && done.go !== location.pathname ? go(done.go) : show());
  if (![...main.querySelectorAll("form")].map(identity).includes(before)) scrollTo(0, 0);
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
  tell(done.notes);
}

document.addEventListener("submit", async (event) => {
  const [form, button] = [event.target, event.submitter];
  if (!(form instanceof HTMLFormElement) || !form.dataset.post || event.defaultPrevented) return;
  event.preventDefault();
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return;
  form.querySelector(":scope > [role=alert]")?.remove();
  form.ariaBusy = "true";
  try {
    await post(form, button);
  } catch (error) {
    if (error instanceof Refusal && error.status === CONFLICT) await show();
    if (form.isConnected) form.appendChild(notice(error)).scrollIntoView({ block: "nearest" });
    else tell([error]);
  } finally {
    form.ariaBusy = null;
    refresh();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  const form = /** @type {Element} */ (event.target).closest("form");
  if (!form) return;
  event.preventDefault();
  form.requestSubmit();
});
