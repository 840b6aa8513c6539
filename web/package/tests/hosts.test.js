// The package under `require`, TypeScript and a bundler, and as a plain module script. CHROMIUM names the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { inCheckout, tool } from "./checkout.js";

const require = createRequire(import.meta.url);
const APP = fileURLToPath(new URL("app", import.meta.url));
const APP_TITLE = "4 | 50 + 3×20 | 2 | 2×10 | LimitError";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await (await tool("playwright-core")).chromium.launch({ executablePath });
after(() => browser.close());

/** The title that the page's script gives it. */
async function titleOf(address) {
  const page = await browser.newPage();
  const failure = page.waitForEvent("pageerror").then((error) => Promise.reject(error));
  await Promise.race([failure, page.goto(address).then(() => page.waitForFunction("document.title"))]);
  return page.title();
}

test("require loads it", { skip: !process.features.require_module }, () => {
  assert.equal(require("denumerant").count(20), 4n);
});

test("its types serve both of TypeScript's ways to find modules", () => {
  for (const module of ["preserve", "nodenext"]) {
    const flags = ["--ignoreConfig", "--noEmit", "--strict", "--target", "es2022", "--module", module];
    execFileSync(inCheckout("web/node_modules/.bin/tsc"), [...flags, `${APP}/main.ts`], { stdio: "inherit" });
  }
});

test("Vite bundles it with no configuration", async (context) => {
  const [vite, settings] = [await tool("vite"), { root: APP, logLevel: "warn", preview: { port: 0 } }];
  await vite.build(settings);
  const server = await vite.preview(settings);
  context.after(() => server.close());
  assert.equal(await titleOf(server.resolvedUrls.local[0]), APP_TITLE);
});

test("Vite's development server serves it", async (context) => {
  const server = await (await tool("vite")).createServer({ root: APP, logLevel: "warn", server: { port: 0 } });
  context.after(() => server.close());
  assert.equal(await titleOf((await server.listen()).resolvedUrls.local[0]), APP_TITLE);
});

test("a module script imports it, even from a server that does not know WebAssembly", async (context) => {
  const script = `import { count } from "./dist/index.js"; document.title = count(20);`;
  const server = createServer(async ({ url }, response) => {
    const file = require.resolve("denumerant/package.json").replace(/.package\.json$/, url);
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(await readFile(file).catch(() => `<script type="module">${script}</script>`));
  });
  context.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  assert.equal(await titleOf(`http://127.0.0.1:${server.address().port}/`), "4");
});
