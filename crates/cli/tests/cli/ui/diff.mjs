import assert from "node:assert/strict";
import { PHONE, assertFitsPhone, browse, sh, shoot, status } from "./harness.mjs";

await browse(async ({ page, server }) => {
  await page.getByText("add.sh must add").click();
  const file = (name) => page.locator(".diff-view:not([hidden]) .file", { hasText: name });
  const line = (number) => file("numbers.txt").locator(`.line.new[data-new="${number}"]`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const left = async (locator) => (await locator.boundingBox()).x;
  const address = new URL(page.url()).pathname;

  // A finding unfolds its own line, and the reader unfolds others.
  await line(90).getByText("Far from the change.").waitFor();
  assert.equal(await line(27).count(), 0);
  await file("numbers.txt").getByRole("button", { name: "Show the previous 20 lines" }).first().click();
  await line(27).waitFor();
  await button("Show 26 unchanged lines").click();
  await line(1).waitFor();

  // The layout is remembered, and a phone's is unified whatever was chosen.
  const removed = file("numbers.txt").locator(".removed");
  assert.equal(await left(removed), await left(line(50)));
  await page.keyboard.press("l");
  await page.reload();
  assert.ok((await left(removed)) < (await left(line(50))));
  const size = page.viewportSize();
  await page.setViewportSize(PHONE);
  assert.equal(await left(removed), await left(line(50)));
  await page.setViewportSize(size);

  // One comment is written with keys, and two with the mouse, one of which is deleted.
  await page.keyboard.press("?");
  await page.getByText("Next and previous file").waitFor();
  await page.keyboard.press("Escape");
  await file("add.sh").getByRole("button", { name: "add.sh" }).focus();
  for (const [key, name] of [["j", "numbers.txt"], ["k", "add.sh"]]) {
    await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").innerText(), name);
  }
  await page.keyboard.press("c");
  await file("add.sh").getByLabel("Your comment").waitFor();
  await page.keyboard.type("Quote the arguments.");
  await page.keyboard.press("Control+Enter");
  for (const [number, text] of [[49, "Never mind."], [50, "Why?"]]) {
    await line(number).click();
    await line(number).getByLabel("Your comment").fill(text);
    await line(number).getByRole("button", { name: "Save" }).click();
  }
  await line(49).getByRole("button", { name: "Delete" }).click();
  await line(50).getByRole("button", { name: "Edit" }).click();
  const saved = page.waitForResponse((it) => it.request().postData()?.includes("Why more?"));
  await line(50).getByLabel("Your comment").fill("Why more?");
  await saved;
  await assertFitsPhone(page);
  await shoot(page, "land");

  // On another port, the browser has nothing in its storage.
  await server.kill();
  server.port = "0";
  await page.goto(await server.start());
  await page.locator("main h1").waitFor();
  await page.goto(server.origin + address);
  await line(50).getByText("Why more?").waitFor();
  assert.equal(await page.locator(".draft-row").count(), 2);

  // One key approves nothing, and an approval does not pass over the comments.
  await page.keyboard.press("a");
  await page.keyboard.press("Enter");
  await page.getByText("nobody would read these comments").waitFor();
  assert.equal((await status()).questions[0].kind, "land");
  await button("Send the comments").click();
  await line(50).getByText("It is meant.").waitFor();
  assert.equal(await page.locator(".draft-row").count(), 0);
  await button("Since I last looked").click();
  await line(101).getByText("round 2").waitFor();
  assert.equal(await file("add.sh").count(), 0);
  await shoot(page, "land-again");

  // The run moves on elsewhere. What is being read stays, until the reader asks for the rest.
  await sh(`munjigi answer ${(await status()).questions[0].id} back --note more --resume; [ $? = 3 ]`);
  await page.locator("[data-show-now]:visible").waitFor();
  assert.equal(await line(102).count(), 0);
  await page.locator("[data-show-now]:visible").click();
  await line(102).click();
  await line(102).getByLabel("Your comment").fill("On second thoughts.");
  await page.locator("#answer [value=approve]").check();
  await page.locator("#answer [type=submit]").click();
  await button("Discard them and answer").click();
  await page.getByText("Landed on main").first().waitFor();
});
