// Runs the examples of the manual, the README and the doc comments. A line `expression // value` is checked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";
import * as denumerant from "denumerant";
import { inCheckout } from "./checkout.js";

const show = (value) => inspect(value, { breakLength: Number.POSITIVE_INFINITY }).replaceAll("'", '"');

for (const page of ["docs/javascript.md", "web/package/README.md", "web/package/src/questions.ts"]) {
  test(page, () => {
    const examples = readFileSync(inCheckout(page), "utf8").matchAll(/^```js\n([^`]*)^```|@example (.*)/gm);
    const code = Array.from(examples, ([, block, line]) => block ?? line).join("\n");
    const checked = code
      .replace(/^import .*/gm, "")
      .replace(/^ *(.+?);? \/\/ (.+)$/gm, (_, value, shown) => `check(${value}, ${JSON.stringify(shown)});`);
    let checks = 0;
    const check = (value, shown) => {
      assert.equal(show(value).replace(/\[ /g, "[").replace(/ \]/g, "]"), shown);
      checks++;
    };
    new Function("check", ...Object.keys(denumerant), checked)(check, ...Object.values(denumerant));
    assert.ok(checks > 0 && checks === checked.split("check(").length - 1);
  });
}
