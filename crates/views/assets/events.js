// Hearing from the server which runs have changed, and saying so when it cannot be heard.
//
// A browser opens only six connections to a server, so its tabs share one stream. The tab that was
// last in front holds it, and passes on what it hears.

import { loadMissing, main, refresh, setWaiting, tell } from "./core.js";
import { Refusal, UNREACHABLE, onEntryElsewhere, request } from "./session.js";

/** @typedef {{ runs: string[] | null, logged: boolean, waiting: number }} Changes */
/** @typedef {{ status: number, changes?: Changes }} News */

const CONNECTED = 200;
const RETRY_AFTER_MS = 1500;
/** The server sends something every 15 seconds. A tab that hears nothing for longer takes over. */
const LONGEST_SILENCE_MS = 40_000;
/** A tab cannot count on saying goodbye, so the one with the stream keeps saying that it is there. */
const BEAT_MS = 1000;

const tabs = new BroadcastChannel("munjigi.events");
/** When this tab last took the stream. The latest wins. */
let rank = 0;
let holding = new AbortController();
let silence = 0;
let wasLockedOut = false;

async function takeOver() {
  holding.abort();
  holding = new AbortController();
  rank = Date.now() + Math.random();
  takeOverUnlessHeard();
  const { signal } = holding;
  /** @param {News} news */
  const share = (news) => {
    if (signal.aborted) return;
    tabs.postMessage({ ...news, rank });
    hear(news);
  };
  while (!signal.aborted) {
    const began = Date.now();
    try {
      // The server ends a stream now and then. Only one that cannot be opened is worth a word.
      const response = await request("/api/events", { signal });
      await read(response, (changes) => share({ status: CONNECTED, changes })).catch(() => {});
    } catch (error) {
      share({ status: error instanceof Refusal ? error.status : UNREACHABLE });
    }
    await new Promise((resolve) => setTimeout(resolve, began + RETRY_AFTER_MS - Date.now()));
  }
}

/** @param {Response} response @param {(changes?: Changes) => void} listener */
async function read(response, listener) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const events = (rest + part.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      listener(event.startsWith("data:") ? JSON.parse(event.slice("data:".length)) : undefined);
    }
  }
}

function takeOverUnlessHeard() {
  const isWatched = holding.signal.aborted && !document.hidden;
  clearTimeout(silence);
  silence = setTimeout(takeOver, isWatched ? 3 * BEAT_MS : LONGEST_SILENCE_MS);
}

/** @param {News} news */
function hear({ status, changes }) {
  takeOverUnlessHeard();
  // A page that could not be shown says why by itself.
  const hasPage = main.querySelector(":scope > :not(.notice)") !== null;
  for (const banner of document.querySelectorAll("[data-status]")) {
    banner.toggleAttribute("hidden", !hasPage || banner.getAttribute("data-status") !== `${status}`);
  }
  if (status !== CONNECTED) wasLockedOut = true;
  if (!changes) return;
  setWaiting(changes.waiting);
  if (wasLockedOut) {
    wasLockedOut = false;
    if (!hasPage) tell([]);
    loadMissing();
  }
  if (!document.hidden && concernsPage(changes)) refresh();
}

/** @param {Changes} changes */
function concernsPage({ runs, logged }) {
  const run = /^\/runs\/[^/]+\/[^/]+/.exec(location.pathname)?.[0];
  return run ? (runs?.includes(run) ?? true) : logged;
}

tabs.addEventListener("message", ({ data }) => {
  if (data.rank < rank && !holding.signal.aborted) return;
  holding.abort();
  if ("status" in data) hear(data);
  else takeOverUnlessHeard();
});

document.addEventListener("started", () => {
  takeOver();
  onEntryElsewhere(takeOver);
  document.addEventListener("visibilitychange", () => document.hidden || takeOver());
  addEventListener("online", takeOver);
  addEventListener("pagehide", () => holding.abort());
  setInterval(() => holding.signal.aborted || tabs.postMessage({ rank }), BEAT_MS);
});
