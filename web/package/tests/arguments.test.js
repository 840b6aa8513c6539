import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { count, counts, fewest, formula, knapsack, mixes, sample } from "denumerant";

test("a number is a bigint, a string, or a float's shortest decimal", () => {
  assert.deepEqual(counts([20, 20n, "20", "2*10", 20.5, -0, -20n]), [4n, 4n, 4n, 4n, 0n, 1n, 0n]);
  assert.equal(count(0.3, [0.1, 0.2]), 2n);
  assert.equal(count(1e21, [1, 2]), 5n * 10n ** 20n + 1n);
  assert.equal(count(1e-7, [5e-8]), 1n);
  assert.equal(count(-(7n ** 900n), [-(7n ** 899n)], { stock: 7 }), 1n);
  assert.equal(count(2n * 7n ** 900n, [1, 2]), 7n ** 900n + 1n);
});

test("a long array of numbers is counted as a range is", () => {
  const targets = Array.from({ length: 9000 }, (_, target) => target);
  assert.deepEqual(counts(targets), counts("0..8999"));
  assert.deepEqual(counts(targets.map(BigInt)), counts("0..8999"));
  assert.deepEqual(counts([]), []);
});

test("every form of the moves means the same", () => {
  const forms = [
    "50:4, 20:9",
    { 50: 4, 20: 9 },
    new Map([
      [50n, "..4"],
      [{ value: 20 }, [0, 9]],
    ]),
    new Set([
      { value: 50, stock: 4 },
      { value: "20", stock: 9n },
    ]),
    runInNewContext("[{ value: 50, stock: 4 }, { value: 20, stock: 9 }]"),
    [
      { Coin: 50, Quantity: 4 },
      { Coin: 20, Quantity: 9 },
    ],
  ];
  for (const moves of forms) {
    assert.deepEqual(counts([110, 380, 400], moves, { onNote: null }), [1n, 1n, 0n]);
  }
  assert.equal(count(20, new Float64Array([3, 5, 10])), 4n);
});

test("a way's moves can be given again", () => {
  const moves = knapsack(10, "tent=6:1..2@30, lamp=4:1@16.5")
    .items()
    .map(([move]) => move);
  assert.deepEqual(moves, [
    { value: "6", name: "tent", stock: [1n, 2n], price: "30" },
    { value: "4", name: "lamp", stock: 1n, price: "16.5" },
  ]);
  assert.equal(knapsack(12, moves).price, "60.0");
});

test("a file is bytes or a path, and the notes on it name the options", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "denumerant-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [path, bytes] = [join(folder, "open.csv"), new TextEncoder().encode("Ref,Amount\nA,$60.50\nB,($0.50)\nC,7\n")];
  writeFileSync(path, bytes);
  for (const movesFile of [bytes, bytes.buffer, path, pathToFileURL(path)]) {
    const way = fewest(60, null, { movesFile, stock: 1, columns: { value: "amount", name: 1 } });
    assert.deepEqual(way.names, ["A", "B"]);
  }
  const notes = [];
  count(7, [{ Ref: "A", Amount: 7 }], { stock: 1, onNote: (note) => notes.push(note) });
  assert.match(notes.join("\n"), /give options\.columns = \{ name: "Ref" \}/);
  assert.throws(() => count(7, [{ Ref: "A", Amount: 7 }]), /give options\.stock = 1;/);
  assert.throws(() => count(1, null, { movesFile: join(folder, "missing") }), { code: "ENOENT" });
});

test("a workbook is read", () => {
  const options = { movesFile: new URL("till.xlsx", import.meta.url), sheet: "Till", onNote: null };
  assert.equal(String(fewest(110, null, options)), "50 + 3×20");
});

test("a rounding error in a table matters only in a column that is used", () => {
  const rows = [{ value: 5, rate: 1 / 3 }];
  assert.equal(count(5, rows, { columns: { value: "value" }, stock: 1 }), 1n);
  assert.throws(() => count(5, rows, { columns: { value: "rate" }, stock: 1 }), /0\.3333333333333333 needs over 15/);
});

test("binary noise is dropped", () => {
  assert.equal(count(0.1 + 0.2, [20 - 19.9]), 1n);
  assert.equal(count(0.3, [{ Amount: 0.1 + 0.2 }], { stock: 1, onNote: null }), 1n);
});

test("a table takes the options of a file", () => {
  const rows = [
    { Who: "North", Debit: 5.004, Due: new Date("2026-10-01") },
    { Who: "South", Debit: 3, Due: new Date(2026, 9, 2) },
    { Who: "North", Credit: 2, Due: new Date(2026, 9, 3, 9, 30) },
  ];
  const options = { columns: { value: "Debit", credit: "Credit", name: "Due" }, stock: 1, round: 2 };
  assert.deepEqual(fewest(3, rows, options).names, ["2026-10-02"]);
  for (const choice of [{ where: "Who=north" }, { where: ["Due!=2026-10-02"] }, { rows: "1,3" }]) {
    assert.deepEqual(fewest(3, rows, { ...options, ...choice }).names, ["2026-10-01", "2026-10-03 09:30:00"]);
  }
  assert.equal(count(1500, [{ value: "1.500" }, { value: 0 }], { decimal: "comma", allRows: true, stock: 1 }), 2n);
  assert.throws(() => count(1, [1], { allRows: true }), /options\.allRows = true says how to read a table/);
});

test("the getters of a class are fields", () => {
  class Coin {
    #left;
    constructor(value, left) {
      this.value = value;
      this.#left = left;
    }
    get stock() {
      return this.#left;
    }
    spend() {}
  }
  class Note extends Coin {}
  assert.equal(count(100, [new Coin(50, 1), new Note(10, 5)]), 1n);
});

test("notes go to the console unless they are heard or left out", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  count(20, "5, 5");
  count(20, "5, 5", { onNote: null });
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /^denumerant: `5` is given 2 times/);
});

test("mixes is lazy, and iterators do not disturb one another", () => {
  const [first, second] = [mixes("10^18"), mixes(20, null, { skip: 3 })];
  assert.equal(first.next().value.length, 10n ** 17n);
  assert.deepEqual(Array.from(second, String), ["5 + 5×3"]);
  assert.equal(first.next().value.length, 10n ** 17n + 1n);
  first.return();
  assert.ok(first.next().done);
});

test("draws without a seed differ", () => {
  assert.notEqual(String(sample("10^18")), String(sample("10^18")));
});

test("a formula's terms add up to the count", () => {
  const { terms, unit } = formula([6, 10, 20]);
  const [m, common] = [1234n, terms.reduce((product, term) => product * term.denominator, 1n)];
  const scaled = terms.map(({ numerators, period, power, denominator }) => {
    return (numerators[Number(m) % period] * m ** BigInt(power) * common) / denominator;
  });
  assert.equal(
    scaled.reduce((sum, term) => sum + term),
    count(m * BigInt(unit), [6, 10, 20]) * common,
  );
});
