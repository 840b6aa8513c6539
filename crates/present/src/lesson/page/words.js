// The lesson, and the small parts that sentences are made of. Users' text only ever enters the page as text nodes.

const lesson = JSON.parse(document.getElementById("lesson").textContent);
const { target, totals, moves } = lesson;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A template tag: a list of text and nodes, in order. */
function prose(texts, ...parts) {
  return texts.flatMap((text, index) => [text, parts[index] ?? ""]).flat();
}

/** Gives a node the colour of the move at `place`. Steps of the golden angle keep any number of moves apart. */
function tinted(node, place) {
  node.style.setProperty("--hue", (215 + place * 137.5) % 360);
  return node;
}

const chip = (place, text = moves[place].label) => tinted(element("span", "move", text), place);
const marked = (role, text) => element("mark", role, text);
const several = (count, one, many) => `${count} ${String(count) === "1" ? one : many}`;
const waysOf = (count, ordered) => (ordered ? several(count, "sequence", "sequences") : several(count, "mix", "mixes"));

/** A way is a list of [place, times]. */
function spell(way) {
  const term = ([place, times]) => (times > 1 ? `${times}×` : "") + moves[place].label;
  return way.map(term).join(" + ") || "(no moves)";
}

/** A long count, by its first digits. */
function brief(count) {
  const digits = String(count);
  return digits.length <= 9 ? digits : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}
