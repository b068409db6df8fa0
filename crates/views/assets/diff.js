// How a diff is shown: its layout, its scope, the files that are folded, and the notes at its lines.

import { show } from "./core.js";
import { fileAt, focusLine, lineAt } from "./diff-lines.js";
import { all, closest, one } from "./dom.js";
import { request } from "./session.js";

/** @typedef {import("./diff-lines.js").LinePlace} LinePlace */

/** How many versions of files are remembered as viewed. */
const VIEWED_FILES = 5000;

/** Where the list of files has no room beside them. */
const narrow = matchMedia("not (min-width: 64rem)");

/**
 * The copy of each finding or earlier comment that stands at its line.
 * @type {WeakMap<HTMLElement, HTMLElement>}
 */
const copies = new WeakMap();

/** @type {WeakSet<HTMLElement>} */
const prepared = new WeakSet();

/** Whether an answer is on its way. A gate that is drawn meanwhile has come with its refusal. */
let isAnswering = false;

/** The server counts a change as looked at only once its files have been on the screen. */
const looks = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((it) => it.isIntersecting)) {
    looks.unobserve(target);
    // If this fails, "since I last looked" only shows more.
    request(one("[data-view=whole]", target).dataset.address ?? "", { method: "POST" }).catch(() => {});
  }
}, { rootMargin: "0px 0px -30% 0px" });

/** @param {string} [layout] */
export function setLayout(layout = localStorage.getItem("diff layout") ?? "unified") {
  localStorage.setItem("diff layout", layout);
  for (const diff of all(".diff")) diff.classList.toggle("is-split", layout === "split");
  for (const button of all("[data-layout]")) button.ariaPressed = String(button.dataset.layout === layout);
}

/**
 * @param {HTMLElement} diff
 * @param {string} name `whole` or `since`.
 */
function showView(diff, name) {
  for (const view of all(".diff-view", diff)) view.hidden = view.dataset.view !== name;
  for (const button of all("[data-show]", diff)) button.ariaPressed = String(button.dataset.show === name);
  document.dispatchEvent(new Event("view"));
}

/**
 * @param {HTMLElement} file
 * @param {boolean} isFolded
 */
function fold(file, isFolded) {
  one(".file-lines", file).hidden = isFolded;
  one("[data-fold]", file).ariaExpanded = String(!isFolded);
  // A folded file has no use for the height that was estimated for its lines.
  file.style.contentVisibility = isFolded ? "visible" : "";
}

/** @returns {string[]} */
function viewedVersions() {
  return localStorage.getItem("diff viewed")?.split(" ") ?? [];
}

/**
 * @param {HTMLElement} file
 * @param {boolean} isViewed
 */
function showViewed(file, isViewed) {
  /** @type {HTMLInputElement} */ (one("[data-viewed]", file)).checked = isViewed;
  linkTo(file)?.classList.toggle("is-viewed", isViewed);
  fold(file, isViewed);
}

/** @param {HTMLElement} file */
export function linkTo(file) {
  return file.closest(".diff-view")?.querySelector(`a[href="#${file.id}"]`);
}

/** @param {HTMLElement} file */
export function goToFile(file) {
  file.scrollIntoView();
  one("[data-fold]", file).focus({ preventScroll: true });
}

/**
 * Takes the reader to a line, in the whole change if the view that is shown lacks it.
 * @param {LinePlace} place
 */
export async function goToLine(place) {
  if (!fileAt(place)) showView(one(".diff"), "whole");
  const file = fileAt(place);
  if (!file) return;
  fold(file, false);
  const line = await lineAt(place);
  if (!line) return goToFile(file);
  line.scrollIntoView({ block: "center" });
  focusLine(line, { preventScroll: true });
}

function placeNotes() {
  for (const note of all(".land [data-place]")) {
    const copy = copies.get(note) ?? copyOf(note);
    copies.set(note, copy);
    void lineAt(JSON.parse(note.dataset.place ?? "")).then((line) => line?.append(copy));
  }
}

/** @param {HTMLElement} note */
function copyOf(note) {
  const copy = /** @type {HTMLElement} */ (note.cloneNode(true));
  copy.classList.add("line-note");
  delete copy.dataset.place;
  for (const part of all("[data-go]", copy)) part.remove();
  for (const part of all("[data-only-there]", copy)) part.hidden = false;
  return copy;
}

document.addEventListener("rendered", () => {
  const fresh = all(".diff").filter((diff) => !prepared.has(diff));
  if (fresh.length === 0) return;
  const viewed = new Set(viewedVersions());
  for (const diff of fresh) {
    prepared.add(diff);
    looks.observe(diff);
    one("[data-file-list]", diff).ariaExpanded = String(!narrow.matches && localStorage.getItem("diff list") !== "false");
    for (const file of all(".file[data-folded]", diff)) fold(file, true);
    for (const file of all(".file", diff)) if (viewed.has(file.dataset.version ?? "")) showViewed(file, true);
  }
  setLayout();
  placeNotes();
  if (isAnswering && one(".land [data-view=since]")) showView(one(".diff"), "since");
  isAnswering = false;
});

document.addEventListener("view", placeNotes);
document.addEventListener("posting", ({ target }) => (isAnswering = closest(target, ".land") !== null));
document.addEventListener("posted", () => (isAnswering = false));

document.addEventListener("change", ({ target }) => {
  const file = closest(target, ".file");
  if (!file || !(target instanceof HTMLInputElement)) return;
  const others = viewedVersions().filter((it) => it !== file.dataset.version);
  const versions = target.checked ? [...others, file.dataset.version] : others;
  localStorage.setItem("diff viewed", versions.slice(-VIEWED_FILES).join(" "));
  showViewed(file, target.checked);
  one("header", file).scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  const link = closest(event.target, ".file-list a");
  const [diff, file] = [closest(link, ".diff"), document.getElementById(link?.getAttribute("href")?.slice(1) ?? "")];
  if (!diff || !file) return;
  event.preventDefault();
  if (narrow.matches) one("[data-file-list]", diff).ariaExpanded = "false";
  goToFile(file);
});

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "button");
  const [diff, file, note] = [".diff", ".file", "[data-place]"].map((it) => closest(button, it));
  if (!button) return;
  if (button.dataset.layout) setLayout(button.dataset.layout);
  if (diff && button.dataset.show) showView(diff, button.dataset.show);
  if (note && button.matches("[data-go]")) void goToLine(JSON.parse(note.dataset.place ?? ""));
  if (button.matches("[data-to-diff]")) one(".diff").scrollIntoView();
  if (button.matches("[data-render]")) void show();
  if (file && button.matches("[data-fold]") && getSelection()?.isCollapsed) {
    fold(file, button.ariaExpanded === "true");
    button.scrollIntoView({ block: "nearest" });
  }
  if (button.matches("[data-file-list]")) {
    button.ariaExpanded = String(button.ariaExpanded !== "true");
    if (!narrow.matches) localStorage.setItem("diff list", button.ariaExpanded);
  }
  if (button.matches("[data-to-answer]")) {
    one(".land-answer").scrollIntoView();
    all(".land-answer [data-send-drafts], .land-answer [name=option]").find((it) => it.checkVisibility())?.focus({ preventScroll: true });
  }
});

// Side by side, a selection keeps to the side on which it began.
document.addEventListener("pointerdown", ({ target }) => {
  const line = closest(target, ".line");
  closest(line, ".file")?.setAttribute("data-selecting", line?.matches(".old") ? "old" : "new");
});
