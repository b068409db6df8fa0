// An agent's development server is on this host, and the person looks at its page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { browse } from "./harness.mjs";

const WORKER = "onfetch = (event) => event.respondWith(fetch(event.request))";

async function developmentServer(port, heard) {
  const server = createServer((request, reply) => {
    heard.push(JSON.stringify([request.url, request.headers]));
    const isWorker = request.url === "/worker.js";
    reply.writeHead(200, { "content-type": isWorker ? "text/javascript" : "text/html", "cache-control": "max-age=9999" });
    reply.end(isWorker ? WORKER : "<h1>Neighbour</h1>");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

await browse(async ({ page, context, server }) => {
  const heard = [];
  const { secret } = JSON.parse(await page.evaluate(() => localStorage.getItem("munjigi.keys")));
  const beside = await developmentServer(0, heard);
  await page.goto(`http://127.0.0.1:${beside.address().port}/`);
  // Even with the secret, its script can neither send a request nor read a reply.
  const got = await page.evaluate(async ([origin, secret]) => {
    const tried = (path, options) => fetch(origin + path, options).then((it) => it.status, () => "refused");
    const opened = open(origin);
    while (!opened.closed) await new Promise((resolve) => setTimeout(resolve, 20));
    return {
      storage: localStorage.length,
      shell: await tried("/"),
      data: await tried("/api/", { headers: { authorization: `Bearer ${secret}` } }),
    };
  }, [server.origin, secret]);
  assert.deepEqual(got, { storage: 0, shell: "refused", data: "refused" });
  assert.deepEqual(await context.cookies(), []);
  assert.ok(heard.length > 0 && !heard.join().includes(secret));
  beside.close().closeAllConnections();

  // It has munjigi's own port for a while, and leaves a cached page and a service worker there.
  for (const other of context.pages()) if (other !== page) await other.close();
  await server.kill();
  const before = await developmentServer(server.port, heard);
  await page.goto(server.origin);
  await page.evaluate(() => navigator.serviceWorker.register("/worker.js").then(() => navigator.serviceWorker.ready));
  before.close().closeAllConnections();
  await page.goto(await server.start());
  await page.getByRole("heading", { name: "Inbox" }).or(page.getByRole("alert")).waitFor();
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});
