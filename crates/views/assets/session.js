// Talking to the server: trading a link's code for the secret, and bearing that in every request.
//
// The secret is in this origin's storage. A cookie would be sent to every port of this host, and so
// to the development server of any agent.

/** @typedef {{ secret: string, seal: string }} Keys */
/** @typedef {{ error: string, hints: string[], html?: string }} Explanation */

const KEYS = "munjigi.keys";
export const UNREACHABLE = 0;
export const LOCKED = 401;
const BUSY = 503;

/** A request that was not carried out. */
export class Refusal extends Error {
  /** @param {number} status @param {Explanation} explanation */
  constructor(status, { error, hints, html }) {
    super(error);
    this.status = status;
    this.hints = hints;
    /** A fragment that shows more, such as what has changed since the page was drawn. */
    this.html = html ?? "";
  }

  /** In the words of the shell's banner for this status. @param {number} status */
  static ofBanner(status) {
    const banner = document.querySelector(`[data-status="${status}"]`);
    const [error = "", ...hints] = [...(banner?.children ?? [])].map((part) => part.textContent.trim());
    return new Refusal(status, { error, hints });
  }

  /** @param {Response} response */
  static async of(response) {
    const text = await response.text();
    const isJson = response.headers.get("content-type") === "application/json";
    return new Refusal(response.status, isJson ? JSON.parse(text) : { error: text, hints: [] });
  }
}

/** @returns {Keys | null} */
function keys() {
  return JSON.parse(localStorage.getItem(KEYS) ?? "null");
}

/** @param {string} path @param {RequestInit} options @param {Keys | null} own */
async function send(path, options, own) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${own?.secret}` };
  try {
    return await fetch(path, { ...options, headers, cache: "no-store", redirect: "error" });
  } catch {
    throw Refusal.ofBanner(UNREACHABLE);
  }
}

/**
 * A reply counts only with the seal. Without it, it comes from a server that has been started anew,
 * or from another program that has taken the port, and nothing of it is shown.
 * @param {string} path @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  const own = keys();
  if (!own) throw Refusal.ofBanner(LOCKED);
  const response = await send(path, options, own);
  if (response.headers.get("munjigi-seal") !== own.seal) {
    throw Refusal.ofBanner([LOCKED, BUSY].includes(response.status) ? response.status : UNREACHABLE);
  }
  if (!response.ok) throw await Refusal.of(response);
  return response;
}

/** Uses the code in the address, if there is one. */
export async function enter() {
  const code = /^#([\w-]{32})$/.exec(location.hash)?.[1];
  if (!code || location.pathname !== "/") return;
  // A service worker here was left by another program on this port, and would see the secret.
  const workers = (await navigator.serviceWorker?.getRegistrations()) ?? [];
  if (workers.length > 0) {
    await Promise.all(workers.map((worker) => worker.unregister()));
    location.reload();
    return new Promise(() => {});
  }
  history.replaceState(null, "", "/");
  const response = await send("/enter", { method: "POST", body: JSON.stringify({ code }) }, keys());
  if (!response.ok) throw await Refusal.of(response);
  const given = await response.json();
  if (!given) return;
  localStorage.setItem(KEYS, JSON.stringify(given));
  request("/api/forget").catch(() => {});
}

/** Calls `listener` when a link has been opened in another tab. @param {() => void} listener */
export function onEntryElsewhere(listener) {
  addEventListener("storage", (event) => event.key === KEYS && listener());
}
