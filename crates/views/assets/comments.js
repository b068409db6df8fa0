// Comments on the lines of a diff or on the parts of a design, until they are sent with the answer.
//
// The server keeps the drafts, so they outlast it and follow the person to another device. What it
// has not confirmed yet is kept in this browser, and offered to it again.

import { focusLine, lineAt, placeOf } from "./diff-lines.js";
import { goToLine } from "./diff.js";
import { all, closest, one } from "./dom.js";
import { request } from "./session.js";

/**
 * @typedef {import("./diff-lines.js").LinePlace | {part: string}} Place
 * @typedef {Place & {id: string, question: string, text: string, is_outdated?: boolean}} Draft
 */

const SAVE_DELAY_MS = 400;

/** The options that send comments on, and those after which the same gate comes again with them. */
const SENDS = /^(back(-.*)?|change)$/;
const KEEPS = /^(hand(-.*)?|edit)$/;

/** The drafts of the gate that is on the screen. */
class Drafts {
  /** @type {Map<string, {draft: Draft, note: HTMLElement, kept: string}>} */
  entries = new Map();
  /** Requests go one after another, so that a later text cannot be overtaken by an earlier one. */
  queue = Promise.resolve();
  timer = 0;

  /** @param {HTMLElement} tray */
  constructor(tray) {
    this.tray = tray;
    this.address = tray.dataset.drafts ?? "";
    this.question = tray.dataset.draftsOf ?? "";
  }

  /** @returns {Record<string, Draft>} */
  get unsaved() {
    return JSON.parse(localStorage.getItem(this.address) ?? "{}");
  }

  set unsaved(drafts) {
    if (Object.keys(drafts).length > 0) localStorage.setItem(this.address, JSON.stringify(drafts));
    else localStorage.removeItem(this.address);
  }

  /** Those that have any text. */
  get written() {
    return [...this.entries.values()].map((it) => it.draft).filter((it) => it.text.trim());
  }

  /** Takes in what other tabs and devices have written. */
  async refresh() {
    await this.flush();
    const known = new Map([...this.entries].map(([id, it]) => [id, it.draft]));
    /** @type {Draft[]} */
    const saved = await (await request(`${this.address}?question=${encodeURIComponent(this.question)}`)).json();
    const drafts = { ...Object.fromEntries(saved.map((it) => [it.id, it])), ...this.unsaved };
    for (const id of new Set([...known.keys(), ...Object.keys(drafts)])) {
      const [entry, draft] = [this.entries.get(id), drafts[id]];
      // What the person has done here meanwhile is newer than the reply.
      if (entry?.draft !== known.get(id) || entry?.note.matches(".editing")) continue;
      if (draft?.text) this.show(draft);
      else this.hide(id);
    }
    this.list();
  }

  /** @param {Place} place */
  async begin(place) {
    this.dropEmpty();
    const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
    await this.show({ ...place, id, question: this.question, text: "" });
    this.edit(id);
  }

  /** @param {Draft} draft */
  show(draft) {
    const entry = this.entries.get(draft.id) ?? { draft, note: this.copy("[data-note]"), kept: "" };
    this.entries.set(draft.id, Object.assign(entry, { draft }));
    fill(entry.note, draft);
    return this.attach(entry);
  }

  /** @param {{draft: Draft, note: HTMLElement}} entry */
  async attach({ draft, note }) {
    const host = "part" in draft ? partNamed(draft.part) : await lineAt(draft);
    if (this.entries.has(draft.id) && host !== note.parentElement) host?.append(note);
  }

  /** @param {string} id */
  hide(id) {
    this.entries.get(id)?.note.remove();
    this.entries.delete(id);
  }

  dropEmpty() {
    for (const [id, { draft }] of this.entries) if (!draft.text.trim()) this.hide(id);
  }

  /** @param {string} id */
  edit(id) {
    const entry = this.entries.get(id);
    if (!entry) return;
    const field = /** @type {HTMLTextAreaElement} */ (one("textarea", entry.note));
    entry.kept = field.value = entry.draft.text;
    entry.note.classList.add("editing");
    field.focus({ preventScroll: true });
    entry.note.scrollIntoView({ block: "nearest" });
  }

  /**
   * A draft without text is deleted.
   * @param {string} id
   * @param {string} text
   */
  write(id, text) {
    const entry = this.entries.get(id);
    if (!entry) return;
    entry.draft = { ...entry.draft, text };
    fill(entry.note, entry.draft);
    this.unsaved = { ...this.unsaved, [id]: entry.draft };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), SAVE_DELAY_MS);
    this.list();
  }

  /**
   * Ends the editing of a draft.
   * @param {string} id
   * @param {string} [text]
   */
  finish(id, text) {
    const entry = this.entries.get(id);
    if (!entry) return;
    const host = entry.note.parentElement;
    const hadFocus = entry.note.contains(document.activeElement);
    this.write(id, text ?? entry.draft.text);
    entry.note.classList.remove("editing");
    if (!entry.draft.text.trim()) this.hide(id);
    if (hadFocus && host) focusLine(host, { preventScroll: true });
    void this.flush();
  }

  async discard() {
    for (const id of this.entries.keys()) this.finish(id, "");
    await this.flush();
  }

  flush() {
    this.queue = this.queue.then(async () => {
      for (const [id, draft] of Object.entries(this.unsaved)) {
        const saving = request(this.address, { method: "POST", body: JSON.stringify(draft) });
        const failure = await saving.then(() => undefined, (/** @type {Error} */ it) => it);
        const { [id]: latest, ...others } = this.unsaved;
        if (!failure && latest?.text === draft.text) this.unsaved = others;
        for (const warning of all("[data-unsaved]", this.entries.get(id)?.note ?? this.tray)) {
          warning.hidden = !failure;
          one("span", warning).textContent = failure?.message ?? "";
        }
      }
    });
    return this.queue;
  }

  list() {
    const drafts = this.written;
    const rows = drafts.map((draft) => {
      const row = this.copy("[data-row]");
      one("[data-go]", row).textContent = "part" in draft ? draft.part : `${draft.path}:${draft.line}`;
      return fill(row, draft);
    });
    one("ul", this.tray).replaceChildren(...rows);
    this.tray.hidden = drafts.length === 0;
    if (this.tray.hidden) one("[data-unsent-warning]", this.tray).hidden = true;
    for (const count of all("[data-draft-count]")) count.textContent = drafts.length > 0 ? String(drafts.length) : "";
  }

  /** @param {string} selector */
  copy(selector) {
    const template = /** @type {HTMLTemplateElement} */ (one(`template${selector}`, this.tray));
    return one("*", document.importNode(template.content, true));
  }
}

/** @type {Drafts | undefined} */
let drafts;

/**
 * @param {HTMLElement} element
 * @param {Draft} draft
 */
function fill(element, draft) {
  element.dataset.draftId = draft.id;
  one("[data-text]", element).textContent = draft.text;
  one("[data-outdated]", element).hidden = !draft.is_outdated;
  return element;
}

/** @param {string} name */
function partNamed(name) {
  return all("[data-part]").find((it) => it.dataset.part === name);
}

function answerForm() {
  return /** @type {HTMLFormElement} */ (one("form#answer"));
}

function chosenOption() {
  return String(new FormData(answerForm()).get("option"));
}

/** @param {EventTarget | null} target */
function commentOnLine(target) {
  const line = closest(target, "[data-takes-comments] .line");
  const place = line && placeOf(line);
  if (place) void drafts?.begin(place);
}

/** A failure leaves the drafts as they are shown. The page says by itself when the server is away. */
function refresh() {
  drafts?.refresh().catch(() => undefined);
}

document.addEventListener("rendered", () => {
  const [tray] = all("[data-drafts]");
  if (tray === drafts?.tray) return;
  drafts = tray && new Drafts(tray);
  refresh();
});

addEventListener("focus", refresh);

document.addEventListener("view", () => drafts?.entries.forEach((entry) => void drafts?.attach(entry)));

document.addEventListener("comment", ({ target }) => commentOnLine(target));

// The first click of two has begun a comment, though the person meant to select a word.
document.addEventListener("dblclick", ({ target }) => {
  if (closest(target, ".line > code")) drafts?.dropEmpty();
});

document.addEventListener("click", ({ target, detail }) => {
  if (!drafts) return;
  const button = closest(target, "button");
  const id = closest(button, "[data-draft-id]")?.dataset.draftId ?? "";
  const [entry, part] = [drafts.entries.get(id), closest(button, "[data-part]")?.dataset.part];
  if (!button) {
    if (detail < 2 && getSelection()?.isCollapsed && !closest(target, ".line-note")) commentOnLine(target);
  } else if (button.matches("[data-comment]") && part) {
    void drafts.begin({ part });
  } else if (button.matches("[data-edit]")) {
    drafts.edit(id);
  } else if (button.matches("[data-done]")) {
    drafts.finish(id);
  } else if (button.matches("[data-cancel]")) {
    drafts.finish(id, entry?.kept);
  } else if (button.matches("[data-delete]")) {
    drafts.finish(id, "");
  } else if (button.matches("[data-go]") && entry) {
    if ("part" in entry.draft) entry.note.focus();
    else void goToLine(entry.draft);
  } else if (button.matches("[data-send-drafts]")) {
    const options = all("[name=option]", answerForm());
    if (!SENDS.test(chosenOption())) options.find((it) => SENDS.test(it.getAttribute("value") ?? ""))?.click();
    answerForm().requestSubmit();
  } else if (button.matches("[data-discard-drafts]")) {
    void drafts.discard().then(() => answerForm().requestSubmit());
  }
});

document.addEventListener("input", ({ target }) => {
  const id = closest(target, ".draft")?.dataset.draftId;
  if (id && target instanceof HTMLTextAreaElement) drafts?.write(id, target.value);
});

// Escape keeps what has been typed. A key that ends a composition belongs to the input method.
document.addEventListener("keydown", (event) => {
  const id = closest(event.target, ".draft.editing")?.dataset.draftId;
  const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
  if (!id || !isDone || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  drafts?.finish(id);
}, true);

// The capture phase comes before the core script, which would post the answer.
document.addEventListener("submit", (event) => {
  if (!drafts?.written.length || event.target !== answerForm()) return;
  if (SENDS.test(chosenOption()) || KEEPS.test(chosenOption())) return;
  event.preventDefault();
  one("[data-unsent-warning]", drafts.tray).hidden = false;
  drafts.tray.focus();
}, true);

document.addEventListener("posting", (event) => {
  if (!drafts || event.target !== answerForm() || !SENDS.test(chosenOption())) return;
  /** @type {CustomEvent} */ (event).detail.comments = drafts.written;
});

// The server has deleted them too, but a save that was under way may have brought one back.
document.addEventListener("posted", ({ target }) => {
  if (drafts && target === answerForm() && SENDS.test(chosenOption())) void drafts.discard();
});
