// What a browser test is given: the world that its Rust half has set up, a server, and Chromium.
//
// With MUNJIGI_UI_ASSETS=FOLDER, scripts and styles come from there in place of the binary, so they
// can be tried without a build. With MUNJIGI_UI_SHOTS=FOLDER, `shoot` saves screenshots there.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const world = JSON.parse(process.env.WORLD);
const { chromium } = createRequire(import.meta.url)(world.playwright);
const inWorld = { cwd: world.repo, env: world.env };
export const PHONE = { width: 375, height: 720 };

/** Runs a shell line in the repository, with `munjigi` as the binary under test. It must succeed. */
export async function sh(line) {
  const script = `munjigi() { "$0" "$@"; }\n${line}`;
  const { stdout } = await promisify(execFile)("sh", ["-c", script, world.binary], inWorld);
  return stdout.trimEnd();
}

/** What `munjigi status --json` says. */
export const status = async (run = "") => JSON.parse(await sh(`munjigi status --json ${run}`));

class Server {
  port = "0";
  isDemo = false;

  /** Starts it, on the port that it had before, and gives its link. */
  async start() {
    const flags = [...(this.isDemo ? ["demo", "--ui"] : ["ui", "--port", this.port]), "--no-open", "--json"];
    this.process = spawn(world.binary, flags, { ...inWorld, stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.process.stdout)) {
      const link = new URL(JSON.parse(line).url);
      [this.origin, this.port] = [link.origin, link.port];
      return link.href;
    }
    throw new Error("the server printed no link");
  }

  async kill() {
    if (this.process.kill(this.isDemo ? "SIGTERM" : "SIGKILL")) await once(this.process, "exit");
  }
}

/**
 * Gives `test` a page that is in, and shows the inbox. A script's error, a breach of the content
 * policy or a request to another host fails the test. `options` are those of a browser context,
 * and `isDemo` for the server of `demo --ui`.
 */
export async function browse(test, { isDemo = false, ...options } = {}) {
  const [server, faults] = [Object.assign(new Server(), { isDemo }), []];
  const browser = await chromium.launch({ executablePath: world.chromium });
  /** Another browser, which shares no storage with the first. */
  async function newContext(more = {}) {
    const context = await browser.newContext({ locale: "en-US", ...options, ...more });
    // The deadline only keeps a broken test from hanging.
    context.setDefaultTimeout(90_000);
    context.on("weberror", (it) => faults.push(it.error().stack));
    context.on("console", (it) => it.text().includes("Content Security Policy") && faults.push(it.text()));
    context.on("request", (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || faults.push(it.url()));
    const folder = process.env.MUNJIGI_UI_ASSETS;
    const fromFolder = (route) => route.fulfill({ path: join(folder, basename(route.request().url())) });
    if (folder) await context.route("**/assets/**", fromFolder);
    return context;
  }
  let page;
  try {
    const [link, context] = await Promise.all([server.start(), newContext()]);
    page = await context.newPage();
    await page.goto(link);
    await page.locator("main h1").waitFor();
    await test({ page, context, server, newContext });
    assert.deepEqual(faults, []);
  } catch (error) {
    console.error(faults, await page?.locator("body").innerText({ timeout: 2000 }).catch(String));
    throw error;
  } finally {
    await Promise.all([browser.close(), server.kill()]);
  }
}

/** Fails if the page would have to be scrolled sideways on a phone. */
export async function assertFitsPhone(page) {
  const before = page.viewportSize();
  await page.setViewportSize(PHONE);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= PHONE.width, `${page.url()} is ${width} px wide`);
  await page.setViewportSize(before);
}

/** Saves the page in light and dark, at both widths, if screenshots are asked for. */
export async function shoot(page, name) {
  const [folder, before] = [process.env.MUNJIGI_UI_SHOTS, page.viewportSize()];
  if (!folder) return;
  for (const size of [PHONE, before]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${size.width}-${colorScheme}.png`), fullPage: true });
    }
  }
}
