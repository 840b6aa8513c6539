import assert from "node:assert/strict";
import { test } from "node:test";

// Each instance's memory is noted, so that it can be used up from outside. Pages that are never touched cost nothing.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    super(...parts);
    memories.push(this.exports.memory);
  }
};
const { count, formula, LimitError, mixes } = await import("denumerant");

const PAGE_BYTES = 2 ** 16;
const growTo = (bytes) => memories.at(-1).grow((bytes - memories.at(-1).buffer.byteLength) / PAGE_BYTES);

test("running out of memory is a LimitError, after which the same question is answered", () => {
  const [ways, closed] = [mixes(20), formula()];
  const needsMegabytes = () => count(3e6, [1e6, 2e6 + 1, 1], { method: "table" });
  for (let time = 0; time < 3; time++) {
    count(20);
    growTo(2 ** 32);
    assert.throws(needsMegabytes, { constructor: LimitError, reason: "the work ran out of memory" });
    assert.equal(needsMegabytes(), 5n);
    growTo(2 ** 29);
    count(20);
  }
  assert.deepEqual([Array.from(ways).length, closed(20)], [4, 4n]);
});

test("an instance that has grown large is let go, and a small one is kept", () => {
  count(20);
  const before = memories.length;
  count(20);
  growTo(2 ** 29);
  count(20);
  assert.equal(memories.length, before);
  count(20);
  assert.equal(memories.length, before + 1);
});

test("a need of over 1 GiB is told to raise the limit", () => {
  const needsOverAGibibyte = () =>
    count(3e8, [2 ** 27 + 1, 2 ** 27 + 7, 2 ** 27 - 9, 5], { method: "table", mod: 1e9 + 7 });
  assert.throws(needsOverAGibibyte, { constructor: LimitError, message: /raise options\.maxMemory/ });
});
