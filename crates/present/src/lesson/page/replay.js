// Replays a recorded run. Nothing is counted here: every number comes from the trace of the real method.
//
// A replay has the `corner`, `rows` and `columns` of its table, and `at(frame)`, which gives the scene after so many
// steps: its `cells`, the pseudocode `line`, a `sentence`, and where to draw the lights.

function replayOf(run, ordered) {
  const build = { recursion: replayCalls, memo: replayCalls, loops: replayLoops }[run.method] ?? replayTable;
  const replay = build(run, ordered);
  const lastFrame = run.steps.length + 1;
  const at = (frame) => {
    const scene = replay.at(run.steps.slice(0, frame), frame === lastFrame && run.complete);
    if (frame < lastFrame) return scene;
    const answer = marked("written", waysOf(lesson.kinds[+ordered].count, ordered));
    const sentence = run.complete
      ? prose`Done. The answer for ${totals[target]} is ${answer}.`
      : prose`The recording stops here, but the run goes on, to ${run.figures[0]} steps in all. It ends with ${answer}.`;
    return { cells: scene.cells, line: "end", sentence, written: run.complete ? replay.answer : undefined };
  };
  return { ...replay, lastFrame, at };
}

const blankCells = (rows, columns) => rows.map(() => columns.map(() => ({ text: "", kind: "blank" })));
const holding = (count) => ({ text: brief(count), kind: count === "0" ? "zero" : "" });

/** The table whose row i allows the first i moves. */
function layers(run, first, prefix) {
  const rows = [[first], ...run.order.map((place) => [prefix, chip(place)])];
  return { corner: "total", rows, columns: totals, answer: [moves.length, target], meaning: (i, total) => ({ i, total }) };
}

/** What an addition means, for a table or for a call that returns. */
function addition({ i, total, without, used, ways }, run, ordered) {
  const move = () => chip(run.order[i - 1]);
  const counted = (role, count) => marked(role, several(brief(count), "way", "ways"));
  const sum = counted("written", ways);
  if (!used) {
    return prose`The move ${move()} does not fit in ${totals[total]}, so that total keeps its ${sum}.`;
  }
  const [old, fresh] = [counted("without", without), counted("with", used.ways)];
  const source = used.total === 0 ? "the empty way" : `each way to make ${totals[used.total]}`;
  return ordered
    ? prose`Total ${totals[total]} had ${old} so far. Putting ${move()} after ${source} adds ${fresh}, so it now has ${sum}.`
    : prose`Total ${totals[total]} has ${old} without ${move()}. Adding one ${move()} to ${source} gives ${fresh} with it. Together: ${sum}.`;
}

function replayTable(run, ordered) {
  const { method, order } = run;
  // For sequences, `row` and `window` hold one row, whose newest cell is still growing.
  const flat = ordered && method !== "grid";
  const table = method === "row" ? layers(run, "start", "after ") : layers(run, "no moves", "+ ");
  if (flat) Object.assign(table, { rows: [[method === "row" ? "ways" : "kept"]], answer: [0, target] });
  const rowOf = (i) => (flat ? 0 : i);
  const reach = (row) => (flat ? Math.max(...moves.map((move) => move.units)) : (moves[order[row - 1]]?.units ?? 0));

  const at = (steps, done) => {
    const cells = blankCells(table.rows, totals);
    cells[0] = totals.map((_, total) => (method === "window" && total > 0 ? cells[0][total] : holding(total ? "0" : "1")));
    let pass = 0;
    const beginPass = (next) => {
      for (; pass < next; pass++) {
        cells[pass + 1] = cells[pass];
        cells[pass] = cells[pass].map((cell) => ({ ...cell, kind: "past" }));
      }
    };
    for (const step of steps) {
      if (method === "row" && !flat) beginPass(step.i);
      if (method === "window" && !flat && step.i === 1) cells[0][step.total] = holding(step.without);
      cells[rowOf(step.i)][step.total] = holding(step.ways);
    }
    if (done && method === "row" && !flat) beginPass(order.length);

    const step = steps.at(-1);
    if (!step) return { cells, line: "start", written: [0, 0], sentence: [lesson.seed] };
    if (method === "window") {
      cells.forEach((row, index) => {
        const newest = step.total - (index > step.i ? 1 : 0);
        row.slice(0, Math.max(0, newest - reach(index) + 1)).forEach((cell) => (cell.kind = cell.text ? "past" : "blank"));
      });
    }
    const opensPass = method === "row" && !flat && steps.at(-2)?.i !== step.i;
    return {
      cells,
      line: step.used ? "add" : "copy",
      sentence: [...(opensPass ? prose`A new pass lets in ${chip(order[step.i - 1])}. ` : []), ...addition(step, run, ordered)],
      written: [rowOf(step.i), step.total],
      without: flat ? undefined : [step.i - 1, step.total],
      with: step.used && [rowOf(step.used.i), step.used.total],
      growing: flat ? step : undefined,
    };
  };
  const meaning = (_, total, { growing }) => ({ i: growing?.total === total ? growing.i : moves.length, total });
  return { ...table, at, meaning: flat ? meaning : table.meaning };
}

function replayCalls(run, ordered) {
  const table = layers(run, "no moves", "up to ");
  const name = ({ i, total }) => `ways(${i}, ${totals[total]})`;

  const at = (steps) => {
    const cells = blankCells(table.rows, totals);
    const stack = [];
    for (const step of steps) {
      const cell = cells[step.i][step.total];
      if (step.kind === "add") stack.pop();
      else cell.asked = (cell.asked ?? 0) + 1;
      if (step.kind === "open") stack.push(step);
      Object.assign(cell, step.kind === "open" ? { text: "?", kind: "open" } : holding(step.ways));
    }
    const step = steps.at(-1);
    if (!step) {
      const sentence = prose`Start from the top: ask for ${name({ i: moves.length, total: target })}, with every move allowed. Only the cells that are asked for will be filled.`;
      return { cells, line: "start", written: table.answer, sentence };
    }
    const waiting = stack.filter((call) => call !== step).map(name);
    if (waiting.length > 6) waiting.splice(2, waiting.length - 5, "…");
    const scene = { cells, written: [step.i, step.total], stack: waiting.length ? `Waiting: ${waiting.join(" › ")}` : "" };
    return { ...scene, ...comment(step, cells[step.i][step.total].asked) };
  };

  const comment = (step, asked) => {
    const { kind, i, total, used } = step;
    const [call, ways] = [name(step), marked("written", brief(step.ways))];
    if (kind === "base" && total === 0) {
      return { line: "one", sentence: prose`${call}: nothing is left to make, so the moves taken so far are ${ways} way.` };
    }
    if (kind === "base") {
      return { line: "zero", sentence: prose`${call}: no move is allowed any more, but ${totals[total]} is left. A dead end: ${ways}.` };
    }
    if (kind === "recall") {
      return { line: "recall", sentence: prose`${call} has been asked before. The memo says ${ways}, and none of its calls is made again.` };
    }
    if (kind === "add") {
      const sentence = prose`${call} returns. ${addition(step, run, ordered)}`;
      return { line: "add", sentence, without: [i - 1, total], with: used && [used.i, used.total] };
    }
    const move = chip(run.order[i - 1]);
    const rest = total - moves[run.order[i - 1]].units;
    const again = asked > 1 ? " This is a repeat: it was worked out before, and forgotten." : "";
    return rest >= 0
      ? { line: "with", sentence: prose`${call}: first use ${move}, which leaves ${totals[rest]}; then try without it.${again}` }
      : { line: "without", sentence: prose`${call}: ${move} does not fit, so go on without it.${again}` };
  };
  return { ...table, at };
}

/** A row for each choice of the outer loops, and a column for each turn of the innermost. */
function replayLoops(run, ordered) {
  const { order } = run;
  const wayOf = (uses, from) => uses.map((times, i) => [order[i], times]).slice(from).filter(([, times]) => times).reverse();
  const tries = [];
  for (const step of run.steps) {
    if (!step.uses[1]) tries.push([]);
    tries.at(-1).push(step);
  }
  const places = new Map(tries.flatMap((row, index) => row.map((step, turn) => [step, [index, turn]])));
  const rows = tries.map(([{ uses }]) => [spell(wayOf(uses, 2))]);
  const columns = tries[0].map((_, turn) => (order.length > 1 ? `+ ${turn}×${moves[order[1]].label}` : "rest"));

  const at = (steps) => {
    const cells = tries.map((row) => row.map(() => ({ text: "", kind: "blank" })));
    let count = 0n;
    for (const step of steps) {
      const [row, turn] = places.get(step);
      const hit = step.ways !== "0";
      cells[row][turn] = { text: totals[step.rest] + (hit ? " ✓" : ""), kind: hit ? "hit" : "zero" };
      count += BigInt(step.ways);
    }
    const step = steps.at(-1);
    const smallest = chip(order[0]);
    if (!step) {
      const sentence = prose`No array is kept. Each cell here is one choice of the larger moves, and will show the rest that ${smallest} must make up alone.`;
      return { cells, line: "start", sentence };
    }
    const chosen = wayOf(step.uses, 1);
    const taken = prose`Taking ${chosen.length ? spell(chosen) : "no larger move"} leaves ${marked("written", totals[step.rest])}`;
    const orders = ordered ? `, in ${several(brief(step.ways), "order", "orders")}` : "";
    const sentence = step.ways === "0"
      ? prose`${taken}, which ${smallest} does not divide. The count stays ${brief(count)}.`
      : prose`${taken}, which ${smallest} divides: the mix ${spell(wayOf(step.uses, 0))}${orders}. The count is now ${marked("with", brief(count))}.`;
    return { cells, line: step.ways === "0" ? "miss" : "hit", sentence, written: places.get(step) };
  };
  const meaning = (row, turn) => {
    const { uses, ways } = tries[row][turn];
    return { choice: spell(wayOf(uses, 1)), count: ways, ways: ways === "0" ? [] : [wayOf(uses, 0)] };
  };
  return { corner: "chosen", rows, columns, at, meaning };
}
