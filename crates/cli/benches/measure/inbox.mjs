// The inbox of a repository whose runs are all unfinished, which is the most that there is to watch.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { browse, sh } from "../../tests/cli/ui/harness.mjs";

/** In the page: the seconds from asking for the inbox to having all of it. */
async function timeInbox() {
  const { fetchFragment } = await import(document.querySelector("script[src$='/core.js']").src);
  const began = performance.now();
  await fetchFragment("/api/");
  return (performance.now() - began) / 1000;
}

await browse(async ({ page, server }) => {
  const samples = { inbox: [], event: [], memory: [] };
  await page.waitForFunction(() => document.title.startsWith("("));
  for (let round = 0; round < 20; round++) samples.inbox.push(await page.evaluate(timeInbox));

  await page.evaluate(() => document.addEventListener("rendered", () => (window.renderedAt = Date.now())));
  for (let round = 0; round < 10; round++) {
    // What the person says is logged, and that puts its run first.
    const run = `run-${9 - round}`;
    await sh(`munjigi say --run ${run} hello`);
    await page.locator("#needs-you li:first-child").getByText(run, { exact: true }).waitFor();
    const shown = await page.evaluate(() => window.renderedAt);
    const logged = JSON.parse(await sh(`munjigi log ${run} --json`)).at(-1).at;
    samples.event.push((shown - Date.parse(logged)) / 1000);
  }

  await sleep(3000);
  const status = readFileSync(`/proc/${server.process.pid}/status`, "utf8");
  samples.memory.push(Number(/VmRSS:\s*(\d+)/.exec(status)[1]) / 1024);
  console.log(JSON.stringify(samples));
});
