// The page in the Firefox that is installed, which Playwright drives by WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { PATIENCE_MS, program, serve } from "./site.js";

test("Firefox opens the page, and runs both modules of the engine and the lesson", async (t) => {
  const site = await serve();
  t.after(site.close);
  const executablePath = program("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, timeout: PATIENCE_MS });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);

  await page.goto(site.url);
  assert.equal(await page.locator(".headline").textContent(), "4 mixes make 20");
  assert.equal(await page.locator(".ways li").count(), 4);
  await page.getByRole("radio", { name: "Lesson" }).check();
  // Only the player's own script tells the frame its height.
  await page.locator("iframe[height]").waitFor();
  await page.getByRole("button", { name: "A till" }).click();
  assert.equal(await page.locator('[data-status="done"] .headline').textContent(), "10 moves make 27.30");
  assert.deepEqual(faults, []);
});
