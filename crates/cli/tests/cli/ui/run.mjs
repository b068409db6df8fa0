import assert from "node:assert/strict";
import { assertFitsPhone, browse, sh, status } from "./harness.mjs";

await browse(async ({ page }) => {
  const confirmations = [];
  page.on("dialog", (dialog) => confirmations.push(dialog.message()) && dialog.accept());
  const question = (text) => page.locator("[data-question]", { hasText: text });
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const answerElsewhere = async (option) =>
    sh(`munjigi answer ${(await status()).questions[0].id} ${option} --resume || [ $? = 3 ]`);
  await page.getByText("Make add.sh add").click();

  // An option with a note, words of one's own, and an answer from elsewhere. A draft outlasts them.
  await question("How many?").getByLabel("In your words").fill("Only two");
  await question("Which numbers?").getByLabel("Integers").check();
  await question("Which numbers?").getByLabel("Anything to add?").fill("up to a million");
  await assertFitsPhone(page);
  await press("Send the answer", question("Which numbers?"));
  await question("Which numbers?").waitFor({ state: "detached" });
  await press("Send the answer", question("How many?"));
  await question("How many?").waitFor({ state: "detached" });
  await answerElsewhere("2");
  await page.getByText("answered elsewhere: “Decimals”").waitFor();
  await page.getByLabel("Yes, design that").check();
  await press("Send the answer");

  // The person edits the design in the page, and the next gate shows what changed.
  await page.locator("#allows").getByText("sh new_test.sh").waitFor();
  await page.getByLabel("Edit the text yourself").check();
  const text = page.getByRole("textbox", { name: "The text" });
  const edited = (await text.inputValue()).replace("prints 8.", "prints 8, and nothing else.");
  await text.fill(edited + (await sh("cat ../dropped.md")));
  await press("Save, and go on");
  assert.match(await page.locator("#changes .added").first().innerText(), /and nothing else/);
  await page.locator('.changed[data-part="REQ1"]').waitFor();
  await assertFitsPhone(page);

  const design = page.locator("#design .document");
  assert.equal(await design.locator(".prose :is(script, svg, img, a, [src], [href])").count(), 0);
  const seen = await design.innerText();
  const hostile = ["<script>alert(1)", "<svg onload", "example.com/a.svg", "javascript:alert(3)"];
  for (const part of [...hostile, "ad\\u{200b}min", "\\u{202e}txt.exe", "surplus cell", "skip the tests"]) {
    assert.ok(seen.includes(part), `${part} is not in ${seen}`);
  }
  assert.doesNotMatch(await page.locator("main").innerHTML(), /[\u200b\u202e]/);

  // Words that are typed for one option do not go with another, and approving takes two keys.
  await page.getByLabel("Have the architect change it").check();
  await page.locator("#answer").getByLabel("In your words").fill("Not this");
  await page.keyboard.press("Escape");
  await page.keyboard.press("a");
  await page.keyboard.press("Enter");

  await page.locator("#at-work").getByText("Reading <b>add.sh</b>").waitFor();
  await page.locator("#slices").getByText("being built").waitFor();
  await page.locator("#cost").getByText("of 40 agent calls").waitFor();
  await press("Stop");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await page.getByLabel("Tell the builder something").fill("Mind the sign");
  await press("Send");
  await page.getByText("you said: Mind the sign").waitFor();
  await sh("touch ../trace/go");
  await press("Resume");

  // A gate that is answered elsewhere closes under its reader, and says so.
  await page.locator("#answer").waitFor();
  await answerElsewhere("approve");
  await page.getByText("answered elsewhere: “Land it”").waitFor();
  await page.locator("#answer").waitFor({ state: "hidden" });
  await press("Show the run as it is now");
  const run = page.url();

  // What a step recorded comes a page at a time, and nothing else can be asked for.
  await page.getByRole("link", { name: /^builder answered/ }).first().click();
  await press("Show more");
  await page.locator("#transcript").getByText("29999").waitFor();
  await page.getByRole("heading", { name: "Prompt" }).click();
  await page.locator("#prompt").getByText("Mind the sign").waitFor();
  await assertFitsPhone(page);
  const step = page.url();
  for (const address of [`${step}/..%2F..%2Fevents.jsonl`, `${step}/design`, `${run}/steps/0`, `${run}/steps/9999`]) {
    await page.goto(address);
    await page.locator("main [role=alert]").waitFor();
  }

  await page.goto(run);
  await press("Undo the change");
  await page.getByText("The change is removed from main").first().waitFor();
  await sh("rm ../trace/go");
  await page.getByRole("heading", { name: "Rewind" }).click();
  await page.getByLabel("the approved design, with nothing built").check();
  await page.getByLabel("What should be different").fill("Use expr");
  await press("Start a new run");
  await page.waitForURL((url) => url.href !== run);
  await page.getByText("you said: Use expr").or(page.getByText(/starts from `?design/)).first().waitFor();
  await page.locator("#last-resort").getByRole("button").click();
  await page.getByText("This run was given up").waitFor();
  assert.equal(confirmations.length, 3);
});
