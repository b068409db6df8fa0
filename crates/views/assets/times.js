// Keeps each `<time datetime data-ago>` saying how long ago that was, in the page's language.

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

const language = document.documentElement.lang;
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto", style: "short" });
const exact = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "medium" });

/** @param {ParentNode} within */
function tellTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    if (!time.hasAttribute("data-ago")) continue;
    const then = new Date(time.dateTime);
    const seconds = (Date.now() - then.getTime()) / 1000;
    const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", Infinity];
    const text = relative.format(-Math.floor(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
    time.title = exact.format(then);
  }
}

document.addEventListener("rendered", ({ target }) => tellTimes(/** @type {Element} */ (target)));
setInterval(() => tellTimes(document), 30_000);
