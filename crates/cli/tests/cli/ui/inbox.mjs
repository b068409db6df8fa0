import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { assertFitsPhone, browse, sh, shoot, status } from "./harness.mjs";

const REQUEST = "add.sh must add <b>both</b> numbers";

await browse(async ({ page, context, server }) => {
  assert.equal(page.url(), `${server.origin}/`);
  await page.getByText("There are no runs yet").waitFor();
  const inbox = await context.newPage();
  await inbox.goto(server.origin);

  // A refusal is shown beside the form, and a draft outlasts it and a reload.
  await page.keyboard.press("n");
  await page.getByLabel("Request").fill(" ");
  await page.getByLabel("Check (optional)").fill("sh test.sh");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.locator("form [role=alert]").waitFor();
  await page.getByLabel("Request").fill(REQUEST);
  await page.reload();
  assert.equal(await page.getByLabel("Request").inputValue(), REQUEST);

  const picture = [...readFileSync(await sh("echo $PWD/../shot.png"))];
  await page.getByLabel("Request").evaluate((field, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    field.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
  }, picture);
  await page.locator(".upload img").waitFor();
  await assertFitsPhone(page);
  await shoot(page, "start");
  await page.getByLabel("Request").press("Control+Enter");
  await page.waitForURL("**/runs/**");
  await inbox.locator("#running").getByText(REQUEST).waitFor();

  // The server dies in mid-run, and another program takes its port. No page believes that one.
  await page.getByRole("link", { name: "Start work" }).click();
  assert.equal(await page.getByLabel("Request").inputValue(), "");
  await page.getByLabel("Request").fill("half a thought");
  await server.kill();
  await page.getByText("munjigi cannot be reached").waitFor();
  const impostor = createServer((_, reply) => reply.end('<div id="runs" data-live>Forged</div>'));
  await once(impostor.listen(server.port, "127.0.0.1"), "listening");
  await inbox.getByRole("link", { name: "Inbox" }).click();
  await inbox.locator("main").getByText("munjigi cannot be reached").waitFor();
  impostor.close().closeAllConnections();

  await sh("touch ../trace/go");
  const link = await server.start();
  await page.getByText("This browser needs a new link").waitFor();
  await shoot(page, "locked");
  const third = await context.newPage();
  await third.goto(link);
  await third.getByRole("heading", { name: "Inbox" }).waitFor();
  await third.close();
  await page.getByText("This browser needs a new link").waitFor({ state: "hidden" });
  assert.equal(await page.getByLabel("Request").inputValue(), "half a thought");

  // More tabs than a browser has connections for all hear of the gate, and of its answer.
  await inbox.locator("#needs-you").getByText("change to review").waitFor();
  await assertFitsPhone(inbox);
  await shoot(inbox, "inbox");
  const tabs = [page, inbox];
  while (tabs.length < 7) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(`${server.origin}/link`);
  }
  await shoot(tabs.at(-1), "link");
  for (const tab of tabs) await tab.waitForFunction(() => document.title.startsWith("(1) "));
  await sh(`munjigi answer ${(await status()).questions[0].id} approve --resume`);
  await inbox.locator("#ended").getByText(REQUEST).waitFor();
  for (const tab of tabs) await tab.waitForFunction(() => !document.title.startsWith("("));
});
