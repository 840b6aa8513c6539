// Replays the table of fewest moves, then walks back through it to find the mix.

/** @import { Cell, Contest, Least, Listing, Prose, Replay, Scene, Way } from "./lesson.js" */
import { beginPasses, blankCells, layers } from "./counting.js";
import { allowing, bar } from "./ways.js";
import { chip, element, lesson, marked, moves, prose, several, spell, target, totals } from "./words.js";

/** @type {(length: number | null) => string} */
const movesOf = (length) => (length === null ? "∞" : several(length, "move", "moves"));

/** @type {(way: Way) => number} */
const lengthOf = (way) => way.reduce((sum, [, times]) => sum + times, 0);

/** @type {(length: number | null, allowed: number) => Cell} */
const lengthCell = (length, allowed) => ({ text: String(length ?? "∞"), kind: length === null ? "zero" : "", allowed });

/** @type {(step: Least) => Prose} */
const comparison = ({ i, total, without, with: using, fewest }) => {
  const move = () => chip(i - 1);
  const rest = totals[total - moves[i - 1].units];
  const before =
    without === null
      ? prose`Total ${totals[total]} has no way without ${move()}: ${marked("without", "∞")}.`
      : prose`Total ${totals[total]} takes ${marked("without", movesOf(without))} without ${move()}.`;
  const after =
    using === null
      ? prose`One ${move()} leaves ${rest}, which has no way: ${marked("with", "∞")}.`
      : prose`One ${move()} leaves ${rest}, which takes ${marked("with", movesOf(using - 1))}, so ${String(using)} in all.`;
  return prose`${before} ${after} Keep the lesser: ${marked("written", movesOf(fewest))}.`;
};

/**
 * The mix behind a cell of the finished table. A cell that its pass lowered uses that pass's move.
 * @type {(allowed: number, total: number) => Way | null}
 */
const shortest = (allowed, total) => {
  const uses = moves.map(() => 0);
  let rest = total;
  for (const { i, total: at, without, fewest } of lesson.fewest.steps.toReversed()) {
    if (i > allowed || at !== rest || fewest === without) continue;
    uses[i - 1] += 1;
    rest -= moves[i - 1].units;
  }
  const way = uses.flatMap((times, place) => /** @type {Way} */ (times ? [[place, times]] : []));
  return rest > 0 ? null : way.sort(([one], [other]) => moves[other].units - moves[one].units);
};

/** @type {(way: Way | null, total: number, allowed: Prose) => Listing} */
const listShortest = (way, total, allowed) => ({
  title: prose`${way ? movesOf(lengthOf(way)) : "No mix"} for ${totals[total]}${allowed}`,
  bars: way ? [bar(way)] : [],
  more: "",
});

/** @type {() => Replay} */
export const replayFewest = () => {
  const { idea, code, steps } = lesson.fewest;
  const { best } = lesson.fewest.target;
  const [order, last] = [moves.map((_, place) => place), moves.length];
  const walk = (best ?? []).flatMap(([place, times]) => Array.from({ length: times }, () => place));

  /** @type {(taken: number, cells: Cell[][]) => Scene} */
  const walkBack = (taken, cells) => {
    let total = target;
    for (const place of walk.slice(0, taken)) {
      cells[last][total] = { ...cells[last][total], kind: "hit" };
      total -= moves[place].units;
    }
    if (taken === walk.length) {
      const sentence = best
        ? prose`Done. The answer for ${totals[target]} is ${marked("written", movesOf(walk.length))}: ${spell(best)}.`
        : prose`Done. The last cell is still ${marked("written", "∞")}, so no mix makes ${totals[target]}.`;
      return { cells, line: "end", sentence, written: [last, target] };
    }
    const [rest, left] = [total - moves[walk[taken]].units, walk.length - taken];
    const opening = taken === 0 ? "The table is full. To find the mix, walk back. " : "";
    const [here, there] = [marked("written", movesOf(left)), marked("with", movesOf(left - 1))];
    const sentence = prose`${opening}Total ${totals[total]} takes ${here} and total ${totals[rest]} takes ${there}, so a shortest mix has a ${chip(walk[taken])} between them.`;
    return { cells, line: "back", sentence, written: [last, total], with: [last, rest] };
  };

  /** @type {Replay["at"]} */
  const at = (count) => {
    const cells = blankCells(last + 1);
    cells[0] = totals.map((_, total) => lengthCell(total ? null : 0, 0));
    for (const { i, total, fewest } of steps.slice(0, count)) {
      beginPasses(cells, i);
      cells[i][total] = lengthCell(fewest, i);
    }
    if (count === 0) {
      const sentence = [
        "Total 0 takes no moves. No other total has a way yet, so each starts at ∞, which any real length beats.",
      ];
      return { cells, line: "start", written: [0, 0], sentence };
    }
    if (count > steps.length) {
      beginPasses(cells, last);
      return walkBack(count - steps.length - 1, cells);
    }
    const step = steps[count - 1];
    const { i, total } = step;
    const opening = total === moves[i - 1].units ? prose`A new pass lets in ${chip(i - 1)}. ` : [];
    const sentence = [...opening, ...comparison(step)];
    const rest = total - moves[i - 1].units;
    return { cells, line: "least", sentence, written: [i, total], without: [i - 1, total], with: [i, rest] };
  };

  return {
    ...layers(order, "start", "after "),
    idea,
    code,
    legend: [
      ["written", "", "being written"],
      ["without", "", "without the move"],
      ["with", "", "the total less the move"],
      ["zero", "∞", "no way yet"],
      ["past", "1", "written over since"],
    ],
    lastStep: steps.length + walk.length + 1,
    at,
    describe: ([, total], allowed) =>
      listShortest(shortest(allowed, total), total, total > 0 ? allowing(order.slice(0, allowed), ", using only") : []),
    answer: () => listShortest(best, target, []),
  };
};

/**
 * What the greedy choice does at the target and at its first fault, with both mixes drawn wherever it loses.
 * @type {() => HTMLElement[]}
 */
export const greedyChoice = () => {
  const { onGreed, target: atTarget, firstFault } = lesson.fewest;
  /** @type {(contest: Contest | null) => HTMLElement[]} */
  const drawn = (contest) => {
    if (!contest?.best) return [];
    const { best, greedy, left, rest } = contest;
    if (left === 0 && lengthOf(greedy) === lengthOf(best)) return [];
    const taken = `Greedy: ${spell(greedy)}${left > 0 ? `, and ${rest} left over` : ""}`;
    return [element("ul", "ways", bar(greedy, taken, left), bar(best, `Fewest: ${spell(best)}`))];
  };
  const contests = [atTarget, firstFault?.total === atTarget.total ? null : firstFault];
  const worked = onGreed.flatMap((paragraph, index) => [element("p", "", paragraph), ...drawn(contests[index])]);
  return lesson.ownGreed ? [element("p", "", lesson.ownGreed), ...worked] : worked;
};
