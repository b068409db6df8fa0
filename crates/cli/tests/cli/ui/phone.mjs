import { PHONE, assertFitsPhone, browse, shoot } from "./harness.mjs";

await browse(
  async ({ page }) => {
    const button = (name) => page.getByRole("button", { name, exact: true });
    async function look(name) {
      await page.locator("main:not([aria-busy]) h1").waitFor();
      await assertFitsPhone(page);
      await shoot(page, `demo-${name}`);
    }
    async function open(link, name, ready) {
      await page.getByRole("link", { name: link }).first().tap();
      await page.getByText(ready).first().waitFor();
      await look(name);
    }
    const openRun = (request, name, ready) =>
      page.getByRole("link", { name: "Inbox" }).tap().then(() => open(request, name, ready));

    await look("inbox");
    await open("Start work", "start", "Kind of work");
    await openRun("1205 cents", "done", "Landed on main");
    await open("Diff", "diff", "cents have two digits");
    await openRun("A blank line", "running", "Steps");
    await openRun("Support other currencies", "interview", "When is it needed?");

    await openRun("Export the items", "design", "What approving allows");
    await button("Comment on REQ3").tap();
    await page.getByRole("textbox", { name: "Your comment" }).fill("Exit with 2.");
    await look("design-comment");
    await button("Send the comments").tap();
    await page.getByText("As you asked of REQ3: Exit with 2.").first().waitFor();
    await look("design-again");

    await openRun("Take a discount code", "land", "3 tests failed before and pass now");
    for (const [file, line, text] of [
      ["codes.txt", "STAFF 30", "Make it 25."],
      ["lib/totals.sh", "subtotal=$(($1 - discount))", "Can it be negative?"],
    ]) {
      await button(file).last().scrollIntoViewIfNeeded();
      await page.getByText(line, { exact: true }).tap();
      await page.getByRole("textbox", { name: "Your comment" }).fill(text);
      await button("Save").tap();
    }
    await button("Send the comments").tap();
    await page.getByText("# TODO: Make it 25.").first().waitFor();
    await page.getByText("so I left it as it is").first().waitFor();
    await look("land-again");
    await button("Answer").tap();
    await page.getByRole("radio", { name: "Land it" }).check();
    await button("Approve").tap();
    await page.getByText("Landed on main").first().waitFor();
    await open("builder", "step", "Prompt");
  },
  { viewport: PHONE, hasTouch: true, isDemo: true },
);
