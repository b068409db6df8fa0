// Moving through a diff with the keyboard. The list of files follows the one that is being read.

import { focusLine, open } from "./diff-lines.js";
import { goToFile, linkTo, setLayout } from "./diff.js";
import { all, closest, one } from "./dom.js";

const FILES = ".diff-view:not([hidden]) .file";

/** Side by side, an unchanged line has a second copy. */
const LINES = ".line:not(.old.same)";

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  j: () => stepFile(1),
  k: () => stepFile(-1),
  n: () => stepChange(1),
  p: () => stepChange(-1),
  c: async () => (focusedLine() ?? (await stepChange(1)))?.dispatchEvent(new Event("comment", { bubbles: true })),
  v: () => currentFile()?.querySelector("input")?.click(),
  l: () => setLayout(one(".diff").matches(".is-split") ? "unified" : "split"),
  "?": () => one("#diff-keys").togglePopover(),
};

/** The first pixel that the bars do not cover. */
function top() {
  const bar = one(".diff-bar");
  return parseFloat(getComputedStyle(bar).top) + bar.offsetHeight;
}

/** @param {HTMLElement | null} element */
function ifOnScreen(element) {
  const box = element?.getBoundingClientRect();
  return element && box && box.bottom > top() && box.top < innerHeight ? element : undefined;
}

function focusedLine() {
  return ifOnScreen(closest(document.activeElement, ".file .line"));
}

/** The one with the focus, or else the one at the top of the screen. There is none above the diff. */
function currentFile() {
  const edge = top() + 16;
  const focused = ifOnScreen(closest(document.activeElement, FILES));
  return focused ?? all(FILES).findLast((file) => file.getBoundingClientRect().top <= edge);
}

/** @param {number} step */
function stepFile(step) {
  const [files, current] = [all(FILES), currentFile()];
  const next = current ? files[files.indexOf(current) + step] : files[0];
  if (next) goToFile(next);
}

/**
 * @param {number} step
 * @returns {Promise<HTMLElement | undefined>}
 */
async function stepChange(step) {
  const stops = all(`${FILES} > .file-lines:not([hidden]) :is(.lines-run.changed, .pending:empty)`);
  const from = focusedLine()?.parentElement;
  const isAhead = (/** @type {HTMLElement} */ stop) => {
    if (!from) return step * (stop.getBoundingClientRect().bottom - top()) > 0;
    return from.compareDocumentPosition(stop) === (step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING);
  };
  const stop = step > 0 ? stops.find(isAhead) : stops.findLast(isAhead);
  if (stop?.matches(".pending")) return open(stop).then(() => stepChange(step));
  const line = stop && (all(".added", stop)[0] ?? one(".line", stop));
  line?.scrollIntoView({ block: "center" });
  if (line) focusLine(line, { preventScroll: true });
  return line;
}

// The keys are buttons in the help, which the core script presses.
document.addEventListener("click", ({ target }) => {
  void ACTIONS[closest(target, "#diff-keys [data-key]")?.dataset.key ?? ""]?.();
});

document.addEventListener("keydown", (event) => {
  const [step, { target }] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], event];
  if (!step || !(target instanceof HTMLElement) || !target.matches(".file .line")) return;
  event.preventDefault();
  const lines = all(`${FILES} > .file-lines:not([hidden]) ${LINES}`);
  const next = lines[lines.indexOf(target) + step];
  next?.scrollIntoView({ block: "nearest" });
  if (next) focusLine(next, { preventScroll: true });
});

let frame = 0;

function markCurrentFile() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const file = document.querySelector(".diff") && currentFile();
    const link = file && linkTo(file);
    if (!link || link.ariaCurrent) return;
    for (const other of all(".file-list [aria-current]")) other.ariaCurrent = null;
    link.ariaCurrent = "true";
    const list = closest(link, ".file-list");
    const [outer, inner] = [list?.getBoundingClientRect(), link.getBoundingClientRect()];
    if (outer) list?.scrollBy(0, Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0));
  });
}

document.addEventListener("scroll", markCurrentFile, { passive: true });
document.addEventListener("focusin", markCurrentFile);
