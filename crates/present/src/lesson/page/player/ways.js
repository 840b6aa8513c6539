// The ways that a cell counts, drawn as bars of moves.

/** @import { Counted, Listing, Prose, Run, Way } from "./lesson.js" */
import { chip, element, lesson, moves, prose, spell, tinted, totals, waysOf } from "./words.js";

/** More uses of one move than this are drawn as one piece. */
const MOST_PIECES = 250;
/** A title names at most this many moves. */
const MOST_CHIPS = 6;

/**
 * A way as a bar with a caption. `left` is the part of the total that it fails to make.
 * @param {Way} way
 * @returns {HTMLElement}
 */
export function bar(way, caption = spell(way), left = 0) {
  const total = way.reduce((sum, [place, times]) => sum + times * moves[place].units, left);
  const sized = (/** @type {number} */ units, text = "") => {
    const share = units / total;
    const piece = element("span", share < 0.025 ? "thin" : "", share > 0.03 * text.length ? text : "");
    piece.style.flex = `${units} 0 0`;
    return piece;
  };
  const pieces = way.flatMap(([place, times]) => {
    const { units, label, colour } = moves[place];
    if (times > MOST_PIECES) return [tinted(sized(times * units, `${times}×${label}`), colour)];
    return Array.from({ length: times }, () => tinted(sized(units, label), colour));
  });
  if (left > 0) pieces.push(Object.assign(sized(left), { className: "left" }));
  const drawn = element("div", "bar", ...pieces);
  drawn.setAttribute("aria-hidden", "true");
  return element("li", "", ...(pieces.length ? [drawn] : []), element("p", "", caption));
}

/**
 * Says which moves a cell allows, unless it allows them all.
 * @type {(places: number[], words: string) => Prose}
 */
export const allowing = (places, words) => {
  if (places.length === moves.length) return [];
  if (places.length === 0) return [", with no move allowed"];
  /** @type {Prose} */
  const chips = places.map(chip);
  if (chips.length > MOST_CHIPS) chips.splice(3, chips.length - 4, "…");
  return [words, ...chips.flatMap((each) => [" ", each])];
};

/**
 * The count, and the first few ways, of the cell that allows the first `i` moves of a run.
 * @type {(run: Run, ordered: boolean, i: number, total: number) => Counted}
 */
const waysIn = (run, ordered, i, total) => {
  if (i === 0 || total === 0) return total === 0 ? { count: "1", ways: [[]] } : { count: "0", ways: [] };
  if (!ordered) return lesson.mixes[run.mixes[i - 1]][total];
  let count = 0n;
  /** @type {Way[]} */
  const ways = [];
  for (const place of run.order.slice(0, i).filter((each) => moves[each].units <= total)) {
    const before = lesson.sequences[total - moves[place].units];
    count += BigInt(before.count);
    for (const way of before.ways) ways.push([...way, [place, 1]]);
  }
  return { count: String(count), ways: ways.slice(0, lesson.mostWays) };
};

/** @type {(title: Prose, counted: Counted, others: string) => Listing} */
export const listing = (title, { count, ways }, others) => {
  const left = BigInt(count) - BigInt(ways.length);
  return { title, bars: ways.map((way) => bar(way)), more: left > 0n ? `And ${left} ${others}.` : "" };
};

/** @type {(run: Run, ordered: boolean, i: number, total: number) => Listing} */
export const listWays = (run, ordered, i, total) => {
  const counted = waysIn(run, ordered, i, total);
  const allowed = total > 0 ? allowing(run.order.slice(0, i), ordered ? ", ending in one of" : ", using only") : [];
  return listing(prose`${waysOf(counted.count, ordered)} for ${totals[total]}${allowed}`, counted, "more");
};
