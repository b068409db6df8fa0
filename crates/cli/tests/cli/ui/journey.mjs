import assert from "node:assert/strict";
import { browse, sh, shoot, status } from "./harness.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const refusal = (page) => page.getByRole("alert").filter({ hasText: "Your answer was not taken" });

async function answer(page, option, send = "Send the answer") {
  await page.getByRole("radio", { name: option }).check();
  await button(page, send).click();
}

async function comment(page, text) {
  await page.getByRole("textbox", { name: "Your comment" }).fill(text);
  await button(page, "Save").click();
}

await browse(async ({ page, context, server }) => {
  await page.getByRole("link", { name: "Start work" }).first().click();
  await page.getByRole("radio", { name: "Run A larger change" }).check();
  await page.getByLabel("Request").fill("make add.sh add");
  await button(page, "Start").click();
  await answer(page, "Whole numbers");
  await answer(page, "Yes, design that");

  await button(page, "Comment on REQ1").click();
  await comment(page, "Negative numbers too.");
  await button(page, "Send the comments").click();
  await page.getByRole("heading", { name: "Changed since the last revision" }).waitFor();

  // The design's file is edited after the page was drawn. The run then asks about the new text.
  await sh("sed -i 's/prints 8/prints eight/' .git/munjigi/runs/*/design.md");
  await answer(page, "Approve it as it stands", "Approve");
  await refusal(page).locator(".added").getByText("eight").waitFor();
  await shoot(page, "stale-design");
  await page.getByRole("region", { name: "The design gate" }).getByRole("listitem").getByText("prints eight").waitFor();
  await answer(page, "Approve it as it stands", "Approve");

  // The run outlives the server, and the page goes on once a new link has been opened in any tab.
  await sh("until [ -e ../trace/begun ]; do sleep 0.05; done");
  await page.getByRole("heading", { name: "At work" }).waitFor();
  await server.kill();
  await sh("touch ../trace/go");
  const other = await context.newPage();
  await other.goto(await server.start());
  await other.getByRole("link", { name: "change to review" }).click();
  await page.bringToFront();
  await page.getByRole("heading", { name: "Proof" }).waitFor();

  // The other tab's approval is held up on its way, while this one sends the change back.
  const isHeld = new Promise((resolve) => other.route("**/answer", resolve, { times: 1 }));
  await answer(other, "Land it", "Approve");
  const held = await isHeld;
  await page.getByText("echo $(($1 + $2))").click();
  await comment(page, "Say what it does.");
  await page.reload();
  await button(page, "Send the comments").click();
  await page.getByText("It has a heading now.").first().waitFor();
  await page.getByText("munjigi sees this change there").first().waitFor();
  await shoot(page, "replied");
  await held.continue();
  await refusal(other).getByText("# Adds two numbers.").waitFor();
  await shoot(other, "stale-round");

  // The branch moves. An approval counts again once the page has shown that.
  await sh("echo 'Other work' >other.txt && git add other.txt && git commit -qm Other");
  await answer(page, "Land it", "Approve");
  await refusal(page).waitFor();
  await page.getByText("Other work").waitFor();
  await shoot(page, "stale-branch");
  assert.equal((await status()).state, "waiting");
  await answer(page, "Land it", "Approve");
  await page.getByText("Landed on main").first().waitFor();
  await other.getByRole("status").getByText("answered elsewhere: “Land it”").waitFor();
  assert.equal(await button(other, "Approve").count(), 0);
});
