// All that the user has entered, as it was typed. Only the engine judges what the text means.

import type { Reading } from "./reading.ts";

export const ASKS = [
  "count",
  "list",
  "fewest",
  "cheapest",
  "knapsack",
  "chance",
  "sample",
  "gaps",
  "formula",
  "plot",
  "lesson",
] as const;

/** The values of each field that is a choice. */
export const CHOICES = {
  ask: ASKS,
  from: ["text", "table", "file", "dice"],
  aim: ["exactly", "at-least", "at-most", "nearest"],
  show: ["all", "largest", "count", "apery"],
  topic: ["count", "fewest"],
  method: [
    "auto",
    "table",
    "waves",
    "halving",
    "cones",
    "series",
    "search",
    "recursion",
    "memo",
    "grid",
    "row",
    "window",
    "loops",
  ],
  maxSeconds: ["1", "10", "60", "600", "3600", "86400"],
  maxMemory: ["64MiB", "256MiB", "1GiB", "2GiB"],
} as const;

export const ROLES = ["name", "value", "stock", "price"] as const;

export type Ask = (typeof ASKS)[number];
export type Role = (typeof ROLES)[number];
/** One move of a table. */
export type Row = Record<Role, string>;

/** A file or pasted text, and how to read it. Its bytes are kept in files.ts. */
export interface ChosenFile extends Reading {
  id: string;
  /** Null for pasted text. */
  name: string | null;
  /** For cells that are on their way into the table, the place of the row that they start at. */
  pastedAt?: number;
}

type Choices = { -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export type TextField =
  | "target"
  | "range"
  | "moves"
  | "dice"
  | "stock"
  | "length"
  | "within"
  | "mod"
  | "best"
  | "start"
  | "draws"
  | "seed"
  | "got";
export type FlagField = "ordered" | "check" | "multiples" | "comma";
export type ChoiceField = keyof Choices;

export interface Question extends Choices, Record<TextField, string>, Record<FlagField, boolean> {
  rows: Row[];
  file: ChosenFile | null;
}

export type Field = keyof Question;

/** The question that the page opens on. */
export const GAME: Question = {
  ask: "count",
  target: "20",
  range: "0..60",
  from: "text",
  moves: "3, 5, 10",
  rows: [],
  comma: false,
  file: null,
  dice: "3d6",
  stock: "",
  ordered: false,
  length: "",
  aim: "exactly",
  within: "",
  mod: "",
  method: "auto",
  check: false,
  best: "",
  start: "",
  draws: "5",
  seed: "1",
  show: "all",
  multiples: false,
  topic: "count",
  got: "",
  maxSeconds: "600",
  maxMemory: "1GiB",
};

export const BLANK_ROW: Row = { name: "", value: "", stock: "", price: "" };

const WHICH_WAYS: Field[] = ["stock", "ordered", "length", "aim", "within"];
const OF_DICE: Field[] = ["stock", "ordered", "length"];
const BEST: Field[] = ["target", "stock", "length", "best"];
const OWN_FIELDS: Record<Ask, Field[]> = {
  count: ["target", ...WHICH_WAYS, "mod", "method", "check"],
  list: ["target", ...WHICH_WAYS, "start"],
  fewest: [...BEST, "aim", "within"],
  cheapest: [...BEST, "aim", "within"],
  knapsack: BEST,
  chance: ["target", ...WHICH_WAYS, "method", "check"],
  sample: ["target", ...WHICH_WAYS, "draws", "seed"],
  gaps: ["show", "multiples"],
  formula: [],
  plot: ["range", ...WHICH_WAYS, "mod", "method", "check"],
  lesson: ["target", "topic", "ordered", "got"],
};
const SOURCE_FIELD = { text: "moves", table: "rows", file: "file", dice: "dice" } as const;

export function takesNearest(ask: Ask): boolean {
  return ask === "fewest" || ask === "cheapest";
}

/** The field that holds the moves. */
export function sourceField(question: Question): Field {
  return SOURCE_FIELD[question.from];
}

/** The fields that bear on the answer. The others are hidden, but keep their text for a later question. */
export function fieldsOf(question: Question): Field[] {
  const unused: Field[] = [];
  if (question.from === "dice") {
    unused.push(...OF_DICE);
  }
  if (question.ask === "lesson" && question.topic === "fewest") {
    unused.push("ordered", "got");
  }
  const own = OWN_FIELDS[question.ask].filter((field) => !unused.includes(field));
  const ofTable: Field[] = question.from === "table" ? ["comma"] : [];
  return ["ask", "from", sourceField(question), ...ofTable, ...own, "maxSeconds", "maxMemory"];
}

/** The question without what its hidden fields hold, and without spaces round its texts. */
export function inEffect(question: Question): Question {
  const trimmed = (value: unknown): unknown => (typeof value === "string" ? value.trim() : value);
  const kept = Object.fromEntries(fieldsOf(question).map((field) => [field, trimmed(question[field])]));
  const asked: Question = { ...GAME, ...kept };
  return asked.aim === "nearest" && !takesNearest(asked.ask) ? { ...asked, aim: "exactly" } : asked;
}

/** The fields that were set for another question and would change this one's answer, if it took them. */
export function setAside(question: Question): Field[] {
  const isSet = (field: Field): boolean => question[field] !== GAME[field] && question[field] !== "unlimited";
  // Dice bring their own stock, order and length, and no order makes a mix better.
  const isMoot = (field: Field): boolean =>
    (question.from === "dice" && OF_DICE.includes(field)) ||
    (field === "ordered" && OWN_FIELDS[question.ask].includes("best"));
  return WHICH_WAYS.filter((field) => isSet(field) && !isMoot(field) && !fieldsOf(question).includes(field));
}

export function isBlank(row: Row): boolean {
  return ROLES.every((role) => row[role].trim() === "");
}

/** The targets of the questions that take several, as a shell would split them. */
export function targetWords(question: Question): string[] {
  return question.target.split(/\s+/).filter((word) => word !== "");
}
