import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import {
  chance,
  count,
  counts,
  fewest,
  formula,
  gaps,
  InputError,
  knapsack,
  LimitError,
  mixes,
  sample,
} from "denumerant";

afterEach(() => assert.equal(count(20), 4n));

function refusal(ask) {
  try {
    ask();
  } catch (error) {
    return error;
  }
  assert.fail(`${ask} is answered`);
}

function* endless() {
  for (;;) yield 1;
}

const REFUSALS = [
  [() => count(), TypeError, /^target: give a bigint, a number or a string, not undefined$/],
  [() => count(20, 3), TypeError, /^moves: .* not a number$/],
  [() => count(20, [3, true]), TypeError, /^moves: .* not a boolean$/],
  [() => count(20, { ordered: true }), TypeError, /the options after them/],
  [() => count(20, new Uint8Array(3)), TypeError, /options\.movesFile/],
  [() => count(20, null, "ordered"), TypeError, /^options: give a plain object/],
  [() => count(20, null, Object.create({ ordered: true })), TypeError, /^options: give a plain object/],
  [() => count(20, null, { length: [2, Infinity] }), InputError, /^options\.length: .* give null$/],
  [() => count(20, null, { at_least: true }), TypeError, /no option `at_least`; names are in camel case/],
  [() => count(20, null, { draws: 2 }), TypeError, /no option `draws`/],
  [() => count(20, null, { ordered: "no" }), TypeError, /^options\.ordered: give true or false/],
  [() => count(1 / 3), InputError, /^target: the number 0\.3333333333333333 needs over 15 digits/],
  [() => count(2 ** 53), InputError, /^target: .* give a bigint/],
  [() => count(Number.NaN), InputError, /^target: /],
  [() => counts([1, Number.POSITIVE_INFINITY]), InputError, /^targets: /],
  [() => count(20, []), InputError, /^moves: /],
  [() => count(20, [0, 1]), InputError, /options\.stock.*options\.length/],
  [() => count(20, null, { length: [5, 2] }), InputError, /^options\.length: /],
  [() => count(20, null, { atLeast: true, atMost: true }), InputError, /at most one of/],
  [() => count(20, [1], { dice: "d6" }), InputError, /^options\.dice: .* leave out moves/],
  [() => count(20, [1], { columns: { value: 1 } }), InputError, /options\.columns = .* says how to read a table/],
  [() => chance(3, null, { dice: "d6", mod: 7 }), InputError, /options\.mod/],
  [() => fewest(20, null, { best: 0 }), InputError, /^options\.best: /],
  [() => gaps([20, 50]), InputError, /options\.multiples/],
  [() => gaps("2..n"), InputError, /no greatest total/],
  [() => formula("1..n"), InputError, /no greatest total/],
  [() => knapsack(5, "2@1"), InputError, /options\.stock = 1 .* options\.stock = "unlimited"/],
  [() => chance(6, "1..6", { length: [0, 3] }), InputError, /options\.ordered/],
  [() => chance(5, "1..n", { stock: 1 }), InputError, /in place of the n/],
  [() => mixes("1..x"), InputError, /^target: /],
  [() => formula()({}), TypeError, /^target: /],
  [() => count("10^18", null, { ordered: true }), LimitError, /options\.mod/],
  [() => count("10^10^7"), InputError, /^target: /],
  [() => counts("0..10^12"), LimitError, /^options\.maxMemory: /],
  [() => counts(endless(), null, { maxMemory: "1MiB" }), LimitError, /^options\.maxMemory: /],
  [() => sample(20, null, { draws: 1e12 }), LimitError, /ask for fewer/],
  [() => gaps([1_000_003, 1_000_033]), LimitError, /./],
];

test("each refusal has its class, and names JavaScript's own arguments", () => {
  for (const [ask, kind, message] of REFUSALS) {
    const error = refusal(ask);
    assert.equal(error.constructor, kind, `${ask}: ${error}`);
    assert.match(error.message, message);
    assert.doesNotMatch(error.message, /--[a-z]/);
  }
});

test("a refusal has its estimate and remedies as data", () => {
  const error = refusal(() => count(1e5, "1..1000", { maxSeconds: 1e-3 }));
  assert.ok(error instanceof LimitError && error.estimate.seconds > 1e-3);
  assert.ok(error.remedies.some(({ action, argument }) => action === "raise" && argument === "maxSeconds"));
  assert.equal(refusal(() => count(1, [1], { mod: -1 })).argument, "mod");
});

test("what the caller's own code throws comes through, and stops the work", () => {
  const own = { kind: "limit" };
  const fail = () => {
    throw own;
  };
  const asks = [
    () => count(20, { [Symbol.iterator]: fail }),
    () => count(20, null, Object.defineProperty({}, "mod", { get: fail, enumerable: true })),
    () => count(20, "5, 5", { onNote: fail }),
    () => count(1e6, "1..3000", { onProgress: fail }),
    () => counts(endless(), null, { onProgress: fail }),
  ];
  for (const ask of asks) {
    assert.equal(refusal(ask), own, `${ask}`);
  }
});

test("a callback may ask a question of its own", () => {
  let inner;
  assert.equal(count(10, "5, 5", { onNote: () => (inner = count(20)) }), 3n);
  assert.equal(inner, 4n);
});
