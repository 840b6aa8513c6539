// The lesson, and the small parts that sentences are made of. Users' text only ever enters the page as text nodes.
//
// The player's modules are joined into one script, so no two of them may declare the same name at the top level.

/** @import { Lesson, Prose, Way } from "./lesson.js" */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Lesson} */
export const lesson = JSON.parse(byId("lesson").textContent ?? "");
export const { target, totals, moves } = lesson;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Prose} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(node: Element, name: string, value: string | number | boolean | undefined) => void} */
export const setAttribute = (node, name, value) => {
  if (value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
};

/** @type {(scope: "row" | "col", content: Prose) => HTMLElement} */
export const heading = (scope, content) => Object.assign(element("th", "", element("span", "", ...content)), { scope });

/**
 * A template tag: a list of text and nodes, in order.
 * @type {(texts: TemplateStringsArray, ...parts: (string | Node | Prose)[]) => Prose}
 */
export const prose = (texts, ...parts) => texts.flatMap((text, index) => [text, parts[index] ?? ""]).flat();

/**
 * Gives a node a move's colour. Steps of the golden angle keep any number of moves apart.
 * @type {(node: HTMLElement, colour: number) => HTMLElement}
 */
export const tinted = (node, colour) => {
  node.style.setProperty("--hue", String((260 + colour * 137.5) % 360));
  return node;
};

/** @type {(place: number) => HTMLElement} */
export const chip = (place) => tinted(element("span", "move", moves[place].label), moves[place].colour);

/** @type {(role: "written" | "without" | "with", text: string) => HTMLElement} */
export const marked = (role, text) => element("mark", role, text);

/** @type {(count: string | number, one: string, many: string) => string} */
export const several = (count, one, many) => `${count} ${String(count) === "1" ? one : many}`;

/** @type {(count: string, ordered: boolean) => string} */
export const waysOf = (count, ordered) =>
  ordered ? several(count, "sequence", "sequences") : several(count, "mix", "mixes");

/** @type {(way: Way) => string} */
export const spell = (way) =>
  way.map(([place, times]) => (times > 1 ? `${times}×` : "") + moves[place].label).join(" + ") || "(no moves)";

/**
 * A count as a cell shows it. A long one is rounded, and says so; sentences give every digit.
 * @type {(count: string) => string}
 */
export const brief = (count) => {
  if (count.length <= 9) return count;
  const rounded = String(Math.round(Number(count.slice(0, 4)) / 10));
  return `≈${rounded[0]}.${rounded.slice(1, 3)}e${count.length + rounded.length - 4}`;
};
