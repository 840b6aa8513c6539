// Making a `bigint`, and collecting it later, takes longer than finding a small count. So equal counts share one.

const SLOTS = 2 ** 14;

/** The latest count in each slot, and its two halves, which compare without a `bigint`. */
const recent = new Array<bigint>(SLOTS).fill(0n);
const recentHalves = new Int32Array(2 * SLOTS);

export function appendCounts(answers: bigint[], counts: BigUint64Array): void {
  const halves = new Int32Array(counts.buffer, counts.byteOffset, 2 * counts.length);
  for (let place = 0; place < counts.length; place++) {
    const first = halves[2 * place] ?? 0;
    const second = halves[2 * place + 1] ?? 0;
    const slot = (first ^ second) & (SLOTS - 1);
    if (recentHalves[2 * slot] !== first || recentHalves[2 * slot + 1] !== second) {
      recentHalves[2 * slot] = first;
      recentHalves[2 * slot + 1] = second;
      recent[slot] = counts[place] ?? 0n;
    }
    answers.push(recent[slot] ?? 0n);
  }
}
