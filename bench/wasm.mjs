// Times one question for wasm.py, which sends it as JSON on standard input.

import { readFileSync } from "node:fs";
import { count, counts } from "../web/package/dist/node.js";

const MOST_CALLS = 9;
const ENOUGH_SECONDS = 1.5;

const { counter, targets, moves } = JSON.parse(readFileSync(0, "utf8"));

/** The plain dynamic program, for a target such as `10^5` and moves such as `1..1000`. */
function table() {
  const [[base, exponent], [least, most]] = [targets.split("^"), moves.split("..").map(Number)];
  const row = new Array(base ** exponent + 1).fill(0n);
  row[0] = 1n;
  for (let move = least; move <= most; move++) {
    for (let total = move; total < row.length; total++) {
      row[total] += row[total - move];
    }
  }
  return row.slice(-1);
}

const byPackage = () => (Array.isArray(targets) ? counts(targets, moves) : [count(targets, moves)]);

const seconds = [];
let answers;
while (seconds.length < MOST_CALLS && seconds.reduce((sum, more) => sum + more, 0) < ENOUGH_SECONDS) {
  const start = performance.now();
  answers = counter === "table" ? table() : byPackage();
  seconds.push((performance.now() - start) / 1000);
}
console.log(JSON.stringify({ answer: answers.join("\n"), first: seconds[0], best: Math.min(...seconds) }));
