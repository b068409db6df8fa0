// Loads a diff's lines in pieces: first what is near the screen, and then the rest.
// A slot is a placeholder or a gap, and names the piece that takes its place. The document gets a
// `view` event when other files are shown, or those that failed are to be tried again.

import { fetchFragment } from "./core.js";
import { all, closest, one } from "./dom.js";

/** @typedef {{path: string, side: "old" | "new", line: number}} LinePlace */

const BATCH_PIECES = 40;
const BATCH_ROWS = 800;

/** Past so many rows, only what comes near the screen is loaded. Up to them, the browser can search it all. */
const EAGER_ROWS = 25_000;

/** As `--line-height` in the stylesheet. */
const ROW_REM = 1.25;

/** @type {Set<HTMLElement>} */
const near = new Set();

/** @type {WeakMap<HTMLElement, Promise<void>>} */
const loading = new WeakMap();

/**
 * The pieces that came without colours, each with its name and its lines' texts.
 * @type {WeakMap<HTMLElement, {piece: string, codes: HTMLElement[]}>}
 */
const unfinished = new WeakMap();

/** @type {WeakMap<HTMLElement, Map<string, HTMLElement>>} */
const filesByPath = new WeakMap();

let eagerRows = 0;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof HTMLElement && isIntersecting) near.add(target);
      else if (target instanceof HTMLElement) near.delete(target);
    }
    loadMore();
    colourMore();
  },
  { rootMargin: "100% 0px" },
);

/**
 * A function that does one job after another until `next` has none, and is never at work twice.
 * @param {() => Promise<unknown> | undefined} next
 */
function worker(next) {
  let isBusy = false;
  const work = async () => {
    isBusy = true;
    for (let job = next(); job; job = next()) await job;
    isBusy = false;
  };
  return () => void (isBusy || work());
}

const loadMore = worker(() => {
  const isFree = (/** @type {HTMLElement} */ slot) =>
    slot.isConnected && slot.matches(".pending:empty") && !loading.has(slot);
  let slots = [...near].filter(isFree);
  if (slots.length === 0 && eagerRows < EAGER_ROWS) slots = all(".diff-view:not([hidden]) .pending:empty").filter(isFree);
  const view = slots[0] && viewOf(slots[0]);
  const batch = [];
  let rows = 0;
  for (const slot of slots) {
    if (rows >= BATCH_ROWS || batch.length === BATCH_PIECES || viewOf(slot) !== view) break;
    batch.push(slot);
    rows += Math.min(Number(slot.dataset.height), BATCH_ROWS / 2);
  }
  eagerRows += rows;
  return batch.length > 0 ? load(batch) : undefined;
});

const colourMore = worker(() => {
  const pieces = [...near].filter((it) => it.isConnected && unfinished.has(it));
  const [first] = pieces;
  if (!first) return undefined;
  return colour(pieces.filter((it) => viewOf(it) === viewOf(first)).slice(0, BATCH_PIECES));
});

/** @param {Element} inner */
function viewOf(inner) {
  return closest(inner, ".diff-view");
}

/**
 * @param {Element} inner Any element of the view that the pieces are in.
 * @param {string[]} pieces
 * @param {string} [flag]
 */
async function fetchPieces(inner, pieces, flag) {
  const query = `pieces=${pieces.join(",")}${flag ? `&${flag}=true` : ""}`;
  const reply = await fetchFragment(`${viewOf(inner)?.dataset.address}?${query}`);
  return [...reply.querySelectorAll("template")].map((it) => it.content);
}

/**
 * A slot that fails says why, and waits to be tried again.
 * @param {HTMLElement[]} slots
 * @param {string[]} pieces
 */
function load(slots, pieces = slots.map((slot) => slot.dataset.piece ?? "")) {
  const fill = async () => {
    try {
      const contents = await fetchPieces(slots[0] ?? document.body, pieces);
      contents.forEach((content, index) => put(content, slots[index], pieces[index] ?? ""));
    } catch (error) {
      for (const slot of slots) showFailure(slot, error);
    }
    for (const slot of slots) loading.delete(slot);
  };
  const done = fill();
  for (const slot of slots) loading.set(slot, done);
  return done;
}

/**
 * @param {DocumentFragment} content
 * @param {HTMLElement | undefined} slot
 * @param {string} name
 */
function put(content, slot, name) {
  if (!slot?.isConnected) return;
  const piece = one(".piece", content);
  const rows = all(".line:not(.old.same), .gap", piece).length;
  piece.style.containIntrinsicHeight = `auto ${rows * ROW_REM}rem`;
  const placeholders = all(".pending", content);
  if (piece.hasAttribute("data-unfinished")) unfinished.set(piece, { piece: name, codes: all(".line > code", piece) });
  observer.unobserve(slot);
  near.delete(slot);
  slot.replaceWith(content);
  placeholders.forEach(watch);
  if (unfinished.has(piece)) observer.observe(piece);
}

/** @param {HTMLElement} placeholder */
function watch(placeholder) {
  placeholder.style.height = `${Number(placeholder.dataset.height) * ROW_REM}rem`;
  observer.observe(placeholder);
}

/**
 * @param {HTMLElement} slot
 * @param {unknown} error
 */
function showFailure(slot, error) {
  const template = slot.closest(".diff")?.querySelector("template[data-failure]");
  if (!(template instanceof HTMLTemplateElement)) return;
  const failure = one("p", document.importNode(template.content, true));
  one("span", failure).textContent = error instanceof Error ? error.message : "";
  // A gap's own buttons try again.
  if (slot.matches(".gap")) one("button", failure).remove();
  slot.querySelector(".file-remark")?.remove();
  slot.append(failure);
}

/**
 * Asks for the same lines again, with more time for their colours.
 * @param {HTMLElement[]} pieces
 */
async function colour(pieces) {
  const wanted = pieces.flatMap((piece) => unfinished.get(piece) ?? []);
  for (const piece of pieces) {
    unfinished.delete(piece);
    observer.unobserve(piece);
    near.delete(piece);
  }
  const names = wanted.map((it) => it.piece);
  // The text is there already, so a failure costs only its colours.
  const contents = await fetchPieces(pieces[0] ?? document.body, names, "patient").catch(() => []);
  contents.forEach((content, index) => {
    all(".line > code", content).forEach((code, at) => {
      const shown = wanted[index]?.codes[at];
      if (shown && !getSelection()?.containsNode(shown, true)) shown.replaceWith(code);
    });
  });
}

/** @param {HTMLElement} button */
async function showWholeLine(button) {
  const side = button.closest(".line.old") ? "old" : "new";
  const [content] = await fetchPieces(button, [button.dataset.whole ?? ""], "whole");
  if (content) button.closest("code")?.replaceWith(one(`.line.${side} > code`, content));
}

/**
 * A file's old path and its new one.
 * @param {HTMLElement} file
 * @returns {[string | null, string | null]}
 */
function pathsOf(file) {
  return JSON.parse(file.dataset.paths ?? "");
}

/**
 * Where a comment on `line` would be. The old lines of "since I last looked" have no place at the gate.
 * @param {HTMLElement} line
 * @returns {LinePlace | undefined}
 */
export function placeOf(line) {
  const file = closest(line, ".file");
  const side = line.dataset.new ? "new" : "old";
  const path = file && pathsOf(file)[side === "new" ? 1 : 0];
  if (!path || (side === "old" && viewOf(line)?.dataset.view !== "whole")) return undefined;
  return { path, side, line: Number(line.dataset[side]) };
}

/**
 * The file of `place`, in the view that is shown.
 * @param {LinePlace} place
 */
export function fileAt({ path, side }) {
  const view = all(".diff-view:not([hidden])").at(-1);
  if (!view || (side === "old" && view.dataset.view !== "whole")) return undefined;
  if (!filesByPath.has(view)) {
    const entries = all(".file", view).flatMap((file) =>
      pathsOf(file).map((it, index) => /** @type {const} */ ([`${index ? "new" : "old"} ${it}`, file])),
    );
    filesByPath.set(view, new Map(entries));
  }
  return filesByPath.get(view)?.get(`${side} ${path}`);
}

/**
 * The line at `place`. It is loaded or unfolded first, if need be.
 * @param {LinePlace} place
 */
export async function lineAt(place) {
  const [file, { side, line }] = [fileAt(place), place];
  const range = (/** @type {HTMLElement} */ slot) => slot.dataset[side]?.split("-").map(Number) ?? [1, Infinity];
  while (file?.isConnected) {
    const [found] = all(`.line:not(.old.same)[data-${side}="${line}"]`, file);
    const slot = all(".pending, .gap", file).find((it) => (range(it)[0] ?? 0) <= line && line <= (range(it)[1] ?? 0));
    if (found || !slot || slot.querySelector(".file-remark")) return found;
    await open(slot, line - (range(slot)[0] ?? 0));
  }
  return undefined;
}

/**
 * Loads a placeholder, or reveals the rows of a gap around the one at `offset`.
 * @param {HTMLElement} slot
 */
export function open(slot, offset = 0) {
  const [file, start = 0, end] = slot.dataset.rows?.split(".").map(Number) ?? [];
  const around = [file, start, end, Math.max(start + offset - 3, 0), start + offset + 4].join(".");
  return loading.get(slot) ?? load([slot], [slot.dataset.piece ?? around]);
}

document.addEventListener("rendered", () => {
  for (const slot of near) if (!slot.isConnected) near.delete(slot);
  const fresh = all(".file:not([style])");
  if (fresh.length === 0) return;
  eagerRows = 0;
  for (const file of fresh) {
    const placeholder = one(".pending", file);
    file.style.containIntrinsicHeight = `auto ${(Number(placeholder.dataset.height) + 2) * ROW_REM}rem`;
    file.toggleAttribute("data-one-sided", pathsOf(file).includes(null));
    watch(placeholder);
  }
  loadMore();
});

document.addEventListener("view", loadMore);

document.addEventListener("click", ({ target }) => {
  const button = closest(target, ".diff button");
  const slot = closest(button, ".gap, .pending");
  if (button?.dataset.whole) void showWholeLine(button);
  if (!button || !slot || loading.has(slot)) return;
  if (button.dataset.unfold) {
    const [before, parent] = [slot.previousElementSibling, slot.parentElement];
    // The button goes, so the keyboard goes on from the lines that took its place.
    void load([slot], [button.dataset.unfold]).then(() => {
      const line = (before?.nextElementSibling ?? parent)?.querySelector(".line.new");
      if (line instanceof HTMLElement) focusLine(line, { preventScroll: true });
    });
  } else {
    for (const failure of all(".pending > .file-remark")) failure.remove();
    document.dispatchEvent(new Event("view"));
  }
});

/**
 * Lines are not in the order of the Tab key, since there are thousands.
 * @param {HTMLElement} line
 * @param {FocusOptions} [options]
 */
export function focusLine(line, options) {
  line.tabIndex = -1;
  line.focus(options);
}
