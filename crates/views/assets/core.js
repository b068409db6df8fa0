// Showing pages. Every address gives the same shell, and this fetches what goes in its `<main>`.
//
// Links are followed without loading the shell again, so a tab that outlives its server never loads
// a page from whatever has the port then. After each change, the changed element gets a `rendered`
// event. An element with `data-src` loads that fragment: a `<details>` when it is opened, a button
// when it is pressed, and any other when it comes into view.

import { remember, update } from "./live.js";
import { Refusal, enter, request } from "./session.js";

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));

/** The address that `<main>` shows, or null while it shows only why it cannot. @type {string | null} */
let shown = null;
/** Counts the pages that were asked for, so that a late reply to an earlier one is dropped. */
let visits = 0;
let showing = Promise.resolve();
let waiting = 0;

const here = () => location.pathname + location.search;

/** @param {string} path */
export async function fetchFragment(path) {
  const template = document.createElement("template");
  template.innerHTML = await (await request(path)).text();
  return template.content;
}

/** Makes `fragment` the content of `element`. @param {Element} element @param {DocumentFragment} fragment */
export function render(element, fragment) {
  remember(fragment);
  const summary = element.querySelector(":scope > summary");
  for (const child of [...element.childNodes]) if (child !== summary) child.remove();
  element.append(fragment);
  announce(element);
}

/** @param {Element} element */
function announce(element) {
  element.dispatchEvent(new Event("rendered", { bubbles: true }));
}

/** A box that says why something failed, or with text only a remark. @param {unknown} what */
export function notice(what) {
  const [box, isRemark] = [document.createElement("div"), typeof what === "string"];
  box.className = `notice lines ${isRemark ? "wait" : "bad"}`;
  box.role = isRemark ? "status" : "alert";
  const lines = what instanceof Refusal ? [what.message, ...what.hints] : [String(what)];
  for (const line of lines) {
    const parts = line.split(/`([^`]+)`/).map((text, index) => {
      return index % 2 ? Object.assign(document.createElement("code"), { className: "chip", textContent: text }) : text;
    });
    box.appendChild(document.createElement("p")).append(...parts);
  }
  if (what instanceof Refusal) box.insertAdjacentHTML("beforeend", what.html);
  return box;
}

/** Puts remarks or failures above the page, until the next one. @param {unknown[]} all */
export function tell(all) {
  notices.replaceChildren(...all.map(notice));
  if (all.length > 0) scrollTo(0, 0);
}

/** Shows the page of the present address anew, whole. */
export function show() {
  showing = showPage(++visits, here());
  return showing;
}

/** @param {number} visit @param {string} address */
async function showPage(visit, address) {
  main.ariaBusy = "true";
  const fragment = await fetchFragment(`/api${address}`).catch((error) => notice(error));
  if (visit !== visits) return;
  main.ariaBusy = null;
  if (fragment instanceof DocumentFragment) {
    shown = address;
    render(main, fragment);
  } else {
    shown = null;
    main.replaceChildren(fragment);
    announce(main);
  }
}

/** @param {string} address */
export async function go(address) {
  history.replaceState({ top: scrollY }, "");
  history.pushState(null, "", address);
  await arrive();
}

async function arrive() {
  tell([]);
  await show();
  const part = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (part && !history.state) part.scrollIntoView();
  else scrollTo(0, history.state?.top ?? 0);
  const field = main.querySelector("[autofocus]");
  (field instanceof HTMLElement ? field : main).focus({ preventScroll: true });
}

/** Brings the live regions up to date, and leaves the rest of the page to its reader. */
async function updateRegions() {
  await showing;
  if (shown === null) return show();
  if (!main.querySelector("[data-live]")) return;
  const visit = visits;
  const fragment = await fetchFragment(`/api${shown}`).catch(() => null);
  // A form that is being sent stays until its reply, which the run's own event may overtake.
  if (!fragment || visit !== visits || main.querySelector("form[aria-busy]")) return;
  for (const region of main.querySelectorAll("[data-live]")) {
    const sent = fragment.getElementById(region.id);
    if (sent && update(region, sent)) announce(region);
  }
}

let [isRefreshing, isRefreshDue] = [false, false];

/** However many events come, one request is under way at a time. */
export async function refresh() {
  isRefreshDue = true;
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    while (isRefreshDue) {
      isRefreshDue = false;
      await updateRegions();
    }
  } finally {
    isRefreshing = false;
  }
}

/** @param {number} count How many runs need the person. */
export function setWaiting(count) {
  waiting = count;
  showPlace();
}

/** Says in the tab's title and in the top bar where the person is, and what waits for them. */
function showPlace() {
  const heading = main.querySelector("h1")?.textContent.trim();
  document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${heading ? `${heading} · ` : ""}munjigi`;
  const badge = /** @type {HTMLElement} */ (document.getElementById("waiting"));
  badge.textContent = String(waiting);
  badge.hidden = waiting === 0;
  for (const link of document.querySelectorAll(".topbar nav a")) {
    link.ariaCurrent = link.getAttribute("href") === location.pathname ? "page" : null;
  }
}

/** The elements whose fragment has been asked for. @type {WeakSet<Element>} */
const loaded = new WeakSet();

/** @param {Element} element */
async function load(element) {
  if (loaded.has(element)) return;
  loaded.add(element);
  element.ariaBusy = "true";
  try {
    const fragment = await fetchFragment(element.getAttribute("data-src") ?? "");
    if (!element.matches("button")) return render(element, fragment);
    const slot = element.closest("[data-slot]") ?? element;
    const parent = slot.parentElement;
    slot.replaceWith(fragment);
    if (parent) announce(parent);
  } catch (error) {
    loaded.delete(element);
    failed.add(element);
    if (element.matches("button")) return tell([error]);
    const fragment = new DocumentFragment();
    fragment.append(notice(error));
    render(element, fragment);
  } finally {
    element.ariaBusy = null;
  }
}

/** The elements whose fragment did not come. @type {Set<Element>} */
const failed = new Set();

/** Asks again for what did not come while the server was away. */
export function loadMissing() {
  const missing = [...failed].filter((it) => it.isConnected && !it.matches("button"));
  failed.clear();
  missing.forEach(load);
}

const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearView.unobserve(target);
      load(target);
    }
  },
  { rootMargin: "100% 0px" },
);

document.addEventListener("rendered", ({ target }) => {
  if (target === main) nearView.disconnect();
  const lazy = /** @type {Element} */ (target).querySelectorAll("[data-src]:not(button)");
  for (const element of lazy) {
    if (!loaded.has(element) && !element.matches("details:not([open])")) nearView.observe(element);
  }
  showPlace();
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof Element && target.matches("details[open][data-src]")) nearView.observe(target);
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const [button, link] = [target.closest("button[data-src]"), target.closest("a[href]")];
  if (button) load(button);
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlain || event.defaultPrevented) return;
  const isWithinPage = link.hash !== "" && link.pathname + link.search === here();
  if (link.origin !== location.origin || link.target || link.download || isWithinPage) return;
  event.preventDefault();
  go(link.href);
});

addEventListener("popstate", () => here() !== shown && arrive());

async function start() {
  const refusal = await enter().catch((error) => error);
  await arrive();
  // The reason for a refused link says more than the bare lack of a secret.
  if (refusal && shown === null) main.replaceChildren();
  if (refusal) tell([refusal]);
  document.dispatchEvent(new Event("started"));
}

history.scrollRestoration = "manual";
addEventListener("pagehide", () => history.replaceState({ top: scrollY }, ""));
// By then every other script is listening.
addEventListener("DOMContentLoaded", start);
