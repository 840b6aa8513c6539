// Holds the package's answers to those of the command that WAYS names, on seeded random questions.
// DENUMERANT_EFFORT=100 asks a hundred times as many, from another seed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import * as ways from "denumerant";

const EFFORT = Number(process.env.DENUMERANT_EFFORT ?? 1);
const EXIT_CODES = { InputError: 2, LimitError: 3 };

/** Whole numbers from `least` to `most`, by Knuth's linear congruential generator. */
let state = BigInt(EFFORT);
function between(least, most) {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return least + Math.floor((Number(state >> 11n) / 2 ** 53) * (most - least + 1));
}
const oneOf = (...choices) => choices[between(0, choices.length - 1)];
const oneIn = (times) => between(1, times) === 1;
const several = (least, most, make) => Array.from({ length: between(least, most) }, (_, index) => make(index));

/** Near the ends of a 32-bit index and of a float's whole numbers, where WebAssembly could differ. */
const edge = () => 2n ** oneOf(31n, 32n, 32n, 33n, 53n, 63n, 64n) + BigInt(between(-40, 40));
const modulus = () => oneOf(1, 2, 1000, 998_244_353, 1_000_000_007, edge(), 2n ** 50n - 27n, 2n ** 61n - 1n, "10^30");

/** A small question with any mixture of names, stock, signs, decimals, fractions, lengths and windows. */
function small({ hasPrices = oneIn(5), takesWindow = true } = {}) {
  const [scale, hasNames, stock] = [oneOf(...Array(4).fill(""), ".5", "/3"), oneIn(4), oneOf(null, null, 1, 3)];
  const moves = several(1, 6, (index) => ({
    value: `${between(stock ? -6 : 1, 16)}${scale}`,
    name: hasNames ? `né${index}` : null,
    stock: oneIn(4) ? oneOf(2, 5, [1, 4]) : null,
    price: hasPrices ? between(0, 300) / 100 : null,
  }));
  const windows = [{ within: 2 }, { within: "10%" }, { atMost: true }, { atLeast: true, within: 3 }, { atLeast: true }];
  const window = takesWindow && oneIn(3) ? oneOf(...windows) : {};
  return [between(-2, 45), moves, { stock, length: oneIn(4) ? oneOf(3, [2, 6], [null, 8]) : null, ...window }];
}

/** A range that ends at the greatest total, or far beyond it, beside a plain move. */
function ranged({ hasPrices = false, takesWindow = true } = {}) {
  const [end, price] = [oneOf("n", "n", "10^9"), () => (hasPrices ? `@${between(0, 9)}` : "")];
  const moves = [`${between(1, 4)}..${end}${oneOf("", "..3")}${price()}`, `${between(1, 9)}.5${price()}`];
  const window = takesWindow && oneIn(3) ? oneOf({ within: 2 }, { atMost: true }, { atLeast: true }) : {};
  return [between(0, 30), moves, { stock: oneOf(null, 1), ...window }];
}

const distinct = (least, most, make) => [...new Set(several(least, most, make))];
const anyOrder = ([target, moves, options]) => [target, moves, { ...options, ordered: oneIn(3) }];
const by = (method, target, moves, more) => [target, moves, { method, mod: oneIn(3) ? modulus() : null, ...more }];

/** A total that some of the moves make. */
function planted(moves) {
  return moves.reduce((total, move) => total + BigInt(move.value ?? move) * BigInt(between(0, 1)), 0n);
}

function largeAmounts(hasPrices = false) {
  const moves = several(4, 16, () => ({
    value: oneIn(4) ? edge() : between(1e6, 1e11),
    price: hasPrices ? between(1, 1e6) : null,
  }));
  return [planted(moves), moves, { stock: oneOf(1, 2) }];
}

const boundsText = (bounds) => (Array.isArray(bounds) ? bounds.map((end) => end ?? "").join("..") : `${bounds}`);

function moveText(move) {
  const { value = move, name, stock, price } = typeof move === "object" ? move : {};
  return `${name ? `${name}=` : ""}${value}${stock ? `:${boundsText(stock)}` : ""}${price == null ? "" : `@${price}`}`;
}

/** Ranges of moves are written as text. */
const given = (moves) => (moves?.some((move) => `${move}`.includes("..")) ? moves.join() : moves);

/** Asks the command, and gives its lines or its exit code. */
function native(words, target, moves, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
    return value == null || value === false ? [] : [value === true ? flag : `${flag}=${boundsText(value)}`];
  });
  const list = moves ? [`--moves=${moves.map(moveText).join()}`] : [];
  const argv = [...words.split(" "), ...list, ...flags, ...(target === null ? [] : ["--", `${target}`])];
  const run = spawnSync(process.env.WAYS, argv, { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 60_000 });
  assert.ifError(run.error);
  return {
    command: `ways ${argv.join(" ")}`,
    lines: run.status < 2 ? run.stdout.split("\n").slice(0, -1) : run.status,
  };
}

/** `ask` calls the package, and gives what `read` makes of each of the command's lines. A refusal must match too. */
function agrees(title, words, times, draw, ask, read = (line) => line) {
  test(title, () => {
    let answered = 0;
    for (let time = 0; time < times * EFFORT; time++) {
      const [target, moves, options] = draw();
      const { command, lines } = native(words, target, moves, options);
      let answer;
      try {
        answer = ask(target, given(moves), { ...options, onNote: null });
        answered++;
      } catch (error) {
        answer = EXIT_CODES[error.name] ?? error;
      }
      assert.deepEqual(answer, Array.isArray(lines) ? lines.map(read).filter(Boolean) : lines, command);
    }
    assert.ok(answered >= (times * EFFORT) / 4, `only ${answered} questions were answered`);
  });
}

const COUNTS = {
  "small questions": () => anyOrder(small()),
  dice: () => [between(-3, 40), null, { dice: `${between(1, 9)}d${oneOf(4, 6, "F")}-1d8+2`, atLeast: oneIn(2) }],
  "the table": () =>
    by(
      "table",
      between(0, 9000),
      distinct(1, 90, () => between(1, 150)),
      { stock: oneOf(null, 9) },
    ),
  "the waves": () =>
    by(
      "waves",
      oneOf(edge(), "10^40"),
      several(1, 14, () => between(1, 90)),
    ),
  halving: () =>
    by(
      "halving",
      edge(),
      several(1, 6, () => between(1, 200)),
    ),
  "the cones": () =>
    by(
      "cones",
      "10^25",
      several(1, 4, () => (oneIn(2) ? edge() : between(2, 1e6))),
    ),
  "the series": () => by("series", between(0, 4000), [`1..${between(1, 900)}`], { stock: oneOf(null, 1) }),
  "the textbook": () => by(oneOf("recursion", "memo", "grid", "row", "window", "loops"), between(0, 60), [3, 5, 10]),
  partitions: () => [between(0, 50_000), [oneOf("1..5000", "1..n", "1..n..2")], { stock: oneOf(null, 1) }],
  "long ranges": () => anyOrder(ranged()),
  sequences: () => [between(0, 40_000), several(1, 5, () => between(1, 30)), { ordered: true, check: oneIn(2) }],
  "sequences at a huge target": () => [edge(), several(1, 9, () => between(1, 400)), { ordered: true, mod: modulus() }],
  "a bounded length": () => [between(0, 900), several(1, 9, () => between(1, 60)), { length: [5, between(5, 90)] }],
  "large amounts": largeAmounts,
  "the planner's choice": () => [
    oneOf(edge(), between(0, 1e5)),
    several(1, 6, () => between(1, 3000)),
    { check: true },
  ],
};

for (const [kind, draw] of Object.entries(COUNTS)) {
  const ask = (...asked) => [ways.count(...asked).toString()];
  agrees(`count: ${kind}`, "count", kind === "small questions" ? 60 : 10, draw, ask);
}

const drawRange = () => [`${between(0, 50)}..${between(50, 90)}..${between(1, 4)}`, ...small().slice(1)];
agrees("counts", "count", 15, drawRange, (...question) => ways.counts(...question).map(String));

function drawChance() {
  const [target, moves, options] = anyOrder(small());
  return oneIn(4) ? COUNTS.dice() : [target, moves, { ...options, length: [0, 5] }];
}
const withoutTarget = (line) => (({ target, ...rest }) => rest)(JSON.parse(line));
agrees("chance", "chance --format=json", 20, drawChance, (...asked) => [ways.chance(...asked).toJSON()], withoutTarget);

const asJson = (found) => Array.from(found, (way) => way.toJSON());
function drawList() {
  const hugeTarget = () => [edge(), distinct(2, 4, () => between(1, 50)), { skip: between(0, 1e7) }];
  const [target, moves, options] = oneIn(4) ? oneOf(largeAmounts, hugeTarget, ranged)() : anyOrder(small());
  return [target, moves, { skip: oneOf(null, between(0, 9)), ...options, limit: 12 }];
}
agrees("mixes", "list --format=json", 40, drawList, (...asked) => asJson(ways.mixes(...asked)), JSON.parse);

const drawExact = () => small({ hasPrices: false, takesWindow: false }).with(0, between(0, 25));
agrees("the text of a way", "list", 15, drawExact, (...asked) => Array.from(ways.mixes(...asked), String));

function drawSample() {
  const [target, moves, options] = oneIn(5) ? [edge(), [3, 5, 10], {}] : anyOrder(oneOf(small, small, ranged)());
  return [target, moves, { ...options, draws: 4, seed: edge() }];
}
agrees("sample", "sample --format=json", 30, drawSample, (...asked) => asJson(ways.sample(...asked)), JSON.parse);

// Equally good mixes may come in any order, so only their ranks are compared.
const CHOOSERS = { fewest: ways.fewest, cheapest: ways.cheapest, knapsack: ways.knapsack };
for (const [goal, choose] of Object.entries(CHOOSERS)) {
  const [hasPrices, takesWindow] = [goal !== "fewest", goal !== "knapsack"];
  const rank = (way) => way.total && (hasPrices ? way.price : way.length);
  const draw = () => {
    const modest = oneOf(small, small, ranged);
    const [target, moves, options] = oneIn(4) ? largeAmounts(hasPrices) : modest({ hasPrices, takesWindow });
    return [target, moves, { ...options, best: oneOf(1, 4) }];
  };
  const ask = (...asked) => asJson(choose(...asked)).map(rank);
  agrees(goal, `${goal} --format=json`, 30, draw, ask, (line) => rank(JSON.parse(line)));
}

const fewSmall = () => [null, several(1, 5, () => between(1, 40)), { multiples: oneIn(2) }];
const fewLarge = () => (oneIn(2) ? fewSmall() : [null, several(2, 4, edge), { multiples: true }]);
agrees("gaps", "gaps", 10, fewSmall, (_, ...asked) => ways.gaps(...asked));
agrees("apery", "gaps --apery", 10, fewSmall, (_, ...asked) => ways.apery(...asked));
agrees("frobenius", "gaps --largest", 15, fewLarge, (_, ...asked) => [ways.frobenius(...asked)]);
agrees("genus", "gaps --count", 15, fewLarge, (_, ...asked) => [`${ways.genus(...asked)}`]);

const drawFormula = () => [edge(), several(1, 5, () => between(1, 12)), {}];
const formulaLines = (_, moves) => ways.formula(moves).python().trimEnd().split("\n").filter(Boolean);
agrees("a formula's value", "count", 10, drawFormula, (target, moves) => [`${ways.formula(moves)(target)}`]);
agrees("a formula's source", "formula --format=python", 5, () => drawFormula().with(0, null), formulaLines);
