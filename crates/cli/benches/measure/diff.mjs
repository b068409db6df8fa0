// A large change at its land gate, from asking for the page to its first lines on the screen.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { browse, sh, status } from "../../tests/cli/ui/harness.mjs";

/** In the page: goes to the diff as soon as it is there, and notes when a line of it has been drawn. */
function watchForLines() {
  document.addEventListener("rendered", () => document.querySelector(".diff")?.scrollIntoView());
  const look = () => {
    if (!document.querySelector(".file .line")) requestAnimationFrame(look);
    else requestAnimationFrame(() => (window.drawnAfter = performance.now() / 1000));
  };
  look();
}

// A fix that has grown large asks first whether to go on.
await sh(`munjigi fix "It must add" --check "sh test.sh" --config ../config.toml; [ $? = 3 ]`);
const [question] = (await status()).questions;
if (question.kind !== "land") await sh(`munjigi answer ${question.id} accept --resume; [ $? = 3 ]`);

await browse(async ({ page, server }) => {
  const samples = { readable: [], memory: [] };
  const address = await page.locator("main a[href^='/runs/']").first().getAttribute("href");
  await page.addInitScript(watchForLines);
  for (let round = 0; round < 7; round++) {
    await page.goto(server.origin + address);
    samples.readable.push(await (await page.waitForFunction(() => window.drawnAfter)).jsonValue());
    await page.waitForFunction(() => !document.querySelector(".pending"));
  }

  await sleep(3000);
  const memory = readFileSync(`/proc/${server.process.pid}/status`, "utf8");
  samples.memory.push(Number(/VmRSS:\s*(\d+)/.exec(memory)[1]) / 1024);
  console.log(JSON.stringify(samples));
});
