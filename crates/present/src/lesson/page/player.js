// The page's state, its drawing, and its controls.

const byId = (id) => document.getElementById(id);
const [board, scroller, scrub] = ["board", "scroller", "scrub"].map(byId);

let { method, ordered } = lesson;
let run, replay, scene, frame, timer;
/** The row and column of the chosen cell, if there is one. */
let chosen;
/** The table's cells, by row and column. */
let grid;
/** What the list of ways shows, so that it is announced only when it changes. */
let shownWays;

function setAttribute(node, name, value) {
  if (value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function load() {
  const kind = lesson.kinds[+ordered];
  run = kind.runs.find((candidate) => candidate.method === method);
  replay = replayOf(run, ordered);
  chosen = shownWays = undefined;

  byId("headline").textContent = document.title = kind.headline;
  byId("idea").textContent = run.idea;
  byId("growth").textContent = kind.growth;
  byId("code").replaceChildren(...run.code.map(([, text]) => element("li", "", text)));
  for (const button of byId("methods").children) button.setAttribute("aria-pressed", button.textContent === method);
  [...byId("orders").children].forEach((button, index) => button.setAttribute("aria-pressed", index === +ordered));
  scrub.max = replay.lastFrame;
  buildBoard();
  buildEfforts(kind.runs);
  seek(0);
}

function heading(scope, ...content) {
  return Object.assign(element("th", "", ...content), { scope });
}

function buildBoard() {
  grid = replay.at(0).cells.map((row) => row.map(() => Object.assign(element("td"), { tabIndex: -1 })));
  grid[0][0].tabIndex = 0;
  const top = element("tr", "", ...[replay.corner, ...replay.columns].map((text) => heading("col", text)));
  const rows = grid.map((cells, row) => element("tr", "", heading("row", ...replay.rows[row]), ...cells));
  board.replaceChildren(element("thead", "", top), element("tbody", "", ...rows));
}

function buildEfforts(runs) {
  const most = Math.max(1, ...runs.map((each) => each.effort));
  const row = ({ method: name, figures: [steps, cells], effort, growth }) => {
    const measure = element("td", "steps", steps);
    measure.style.setProperty("--share", `${(100 * effort) / most}%`);
    const made = element("tr", "", heading("row", name), measure, element("td", "", growth), element("td", "", cells));
    setAttribute(made, "aria-current", name === method || undefined);
    return made;
  };
  byId("efforts").replaceChildren(...runs.map(row));
}

function show(wanted) {
  frame = Math.max(0, Math.min(wanted, replay.lastFrame));
  scene = replay.at(frame);
  const cellAt = (place) => place && grid[place[0]][place[1]];
  const lights = new Map(["without", "with", "written"].map((role) => [cellAt(scene[role]), role]));
  scene.cells.forEach((row, index) =>
    row.forEach(({ text, kind, asked }, column) => {
      const cell = grid[index][column];
      if (cell.textContent !== text) cell.textContent = text;
      setAttribute(cell, "class", lights.get(cell) ?? kind);
      setAttribute(cell, "data-asked", asked > 1 ? asked : undefined);
    }),
  );
  drawArrow(cellAt(scene.with), cellAt(scene.written));
  [scene.with, scene.written].filter(Boolean).map(cellAt).forEach(reveal);

  run.code.forEach(([steps], index) => {
    setAttribute(byId("code").children[index], "aria-current", steps.split(" ").includes(scene.line) ? "step" : undefined);
  });
  byId("sentence").replaceChildren(...scene.sentence);
  byId("stack").textContent = scene.stack ?? "";
  byId("position").textContent = `${frame} / ${replay.lastFrame}`;
  scrub.value = frame;
  scrub.setAttribute("aria-valuetext", `step ${frame} of ${replay.lastFrame}`);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", frame === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", frame === replay.lastFrame);
  showWays();
}

function showWays() {
  const meaning = chosen ? replay.meaning(...chosen, scene) : { i: moves.length, total: target };
  const key = JSON.stringify([meaning, chosen]);
  if (key === shownWays) return;
  shownWays = key;
  const { title, bars, more } = describeWays(run, ordered, meaning);
  byId("chosen").replaceChildren(...title);
  byId("ways").replaceChildren(...bars);
  byId("more").textContent = `${more} Choose ${chosen ? "another" : "any"} cell to see the ways that it counts.`.trim();
}

function drawArrow(from, to) {
  if (!from || !to) return byId("arrow").removeAttribute("d");
  const origin = byId("canvas").getBoundingClientRect();
  const [[x1, y1], [x2, y2]] = [from, to].map((cell) => {
    const box = cell.getBoundingClientRect();
    return [box.left + box.width / 2 - origin.left, box.top + 5 - origin.top];
  });
  const rise = Math.min(y1, y2) - Math.min(24, 10 + (x2 - x1) / 12);
  byId("arrow").setAttribute("d", `M${x1} ${y1} Q${(x1 + x2) / 2} ${rise} ${x2 - 5} ${y2}`);
}

/** Scrolls the table, and never the page, so that a cell is clear of the sticky headings. */
function reveal(cell) {
  const [box, view, corner] = [cell, scroller, board.querySelector("th")].map((node) => node.getBoundingClientRect());
  const overflow = (start, end, least, most) => Math.min(start - least, 0) + Math.max(end - most, 0);
  scroller.scrollLeft += overflow(box.left, box.right, corner.right + 4, view.left + scroller.clientWidth - 4);
  scroller.scrollTop += overflow(box.top, box.bottom, corner.bottom + 4, view.top + scroller.clientHeight - 4);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, Number(byId("speed").value)) : undefined;
  byId("play").textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up.
  byId("sentence").setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  if (frame + 1 >= replay.lastFrame) setPlaying(false);
  show(frame + 1);
}

function togglePlay() {
  setPlaying(!timer);
  if (timer) show(frame === replay.lastFrame ? 0 : frame + 1);
}

function seek(wanted) {
  setPlaying(false);
  show(wanted);
}

const placeOf = (cell) => [cell.parentElement.sectionRowIndex, cell.cellIndex - 1];

function focusCell(cell) {
  board.querySelector('[tabindex="0"]').tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  reveal(cell);
}

function choose(cell) {
  board.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  cell.setAttribute("aria-selected", true);
  chosen = placeOf(cell);
  focusCell(cell);
  showWays();
}

function keysInTable(cell) {
  const [row, column] = placeOf(cell);
  const go = (toRow, toColumn) => () => focusCell(grid[toRow]?.[toColumn] ?? cell);
  return {
    ArrowLeft: go(row, column - 1),
    ArrowRight: go(row, column + 1),
    ArrowUp: go(row - 1, column),
    ArrowDown: go(row + 1, column),
    Home: go(row, 0),
    End: go(row, grid[row].length - 1),
    Enter: () => choose(cell),
    " ": () => choose(cell),
    Escape: () => byId("play").focus(),
  };
}

const actions = {
  first: () => seek(0),
  back: () => seek(frame - 1),
  play: togglePlay,
  next: () => seek(frame + 1),
  last: () => seek(replay.lastFrame),
};

function onKey(event) {
  const { target: focused, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || focused.matches("select")) return;
  if (key === " " && focused.matches("button")) return;
  const { first, back, play, next, last } = actions;
  const keys = { ArrowLeft: back, ArrowRight: next, Home: first, End: last, " ": play };
  const act = (focused.matches("#board td") ? keysInTable(focused) : keys)[key];
  if (!act) return;
  event.preventDefault();
  act();
}

function switchButton(text, change) {
  const button = element("button", "", text);
  button.addEventListener("click", () => {
    change();
    load();
  });
  return button;
}

byId("moves").append(moves.length > 1 ? "from the moves" : "from the move", ...moves.flatMap((move, place) => [" ", chip(place, move.full)]));
byId("remark").textContent = lesson.remark;
byId("notation").textContent = lesson.notation;
byId("methods").append(...lesson.kinds[0].runs.map((each) => switchButton(each.method, () => (method = each.method))));
byId("orders").append(switchButton("mixes", () => (ordered = false)), switchButton("sequences", () => (ordered = true)));

for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
scrub.addEventListener("input", () => seek(Number(scrub.value)));
byId("speed").addEventListener("change", () => setPlaying(Boolean(timer)));
board.addEventListener("click", ({ target: clicked }) => clicked.matches("td") && choose(clicked));
document.addEventListener("keydown", onKey);
window.addEventListener("resize", () => drawArrow(board.querySelector("td.with"), board.querySelector("td.written")));
load();
