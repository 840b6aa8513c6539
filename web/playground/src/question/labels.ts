// What the page calls its questions and its fields. Messages use the same words, so that the user can find the field.

import type { Ask, ChoiceField, Field, Question, TextField } from "./question.ts";
import type { ColumnRole } from "./reading.ts";

export const ASK_WORDS: Record<Ask, { label: string; heading: string }> = {
  count: { label: "Count", heading: "How many ways make the target?" },
  list: { label: "List", heading: "Which ways make the target?" },
  fewest: { label: "Fewest", heading: "What are the fewest moves that make it?" },
  cheapest: { label: "Cheapest", heading: "What is the cheapest way to make it?" },
  knapsack: { label: "Knapsack", heading: "What is the most valuable load that fits?" },
  chance: { label: "Chance", heading: "How likely is the target?" },
  sample: { label: "Sample", heading: "Which ways come up at random?" },
  gaps: { label: "Gaps", heading: "Which totals cannot be made?" },
  formula: { label: "Formula", heading: "What is the count for any target?" },
  plot: { label: "Plot", heading: "How does the count grow?" },
  lesson: { label: "Lesson", heading: "How is it worked out?" },
};

export const LABELS: Record<Field | "uses", string> = {
  uses: "How often may each move be used?",
  ask: "Question",
  target: "Target",
  range: "Targets to plot",
  from: "How to give the moves",
  moves: "Moves",
  rows: "Moves",
  comma: "Decimal commas, as in 27,30",
  file: "Moves",
  dice: "Dice",
  stock: "Stock of each move",
  ordered: "Order matters",
  length: "Number of moves",
  aim: "Totals that count",
  within: "Give or take",
  mod: "Remainder modulo",
  method: "Method",
  check: "Check by a second method",
  best: "Best mixes to show",
  start: "Jump to way number",
  draws: "Ways to draw",
  seed: "Seed",
  show: "Show",
  multiples: "Only multiples of the common factor",
  topic: "Lesson on",
  got: "Your own answer",
  maxSeconds: "Time limit",
  maxMemory: "Memory limit",
};

/** What a blank field means, or an example of what goes there. */
export const PLACEHOLDERS: Partial<Record<TextField, string>> = {
  stock: "unlimited",
  length: "any",
  within: "0",
  mod: "none",
  best: "1",
  draws: "1",
  seed: "0",
  got: "optional",
};

export const HINTS: Partial<Record<TextField, string>> = {
  range: "A range such as 0..100, or 0..100..5 in steps of 5.",
  moves: "Such as 5, a range 1..6, a stock 20:7, a price 500@1.20 or a name try=5.",
  dice: "Such as 3d6, 2d6+1d8-1 or 4dF.",
  stock: "3, or 1..3",
  length: "4, or 2..5, or ..5",
  within: "0.05, or 1%",
  mod: "Such as 10^9+7",
  got: "The lesson says which of the usual mistakes gives it.",
};

/** A choice that is missing here is shown by its own name. */
export const CHOICE_LABELS: { [Name in ChoiceField]?: Record<Question[Name], string> } = {
  from: { text: "Type", table: "Table", file: "File", dice: "Dice" },
  aim: {
    exactly: "The target",
    "at-least": "The target or more",
    "at-most": "The target or less",
    nearest: "The nearest total",
  },
  show: {
    all: "Every gap",
    largest: "The largest (Frobenius number)",
    count: "How many (genus)",
    apery: "The Apéry set",
  },
  topic: { count: "Counting the ways", fewest: "The fewest moves" },
  maxSeconds: {
    "1": "1 second",
    "10": "10 seconds",
    "60": "1 minute",
    "600": "10 minutes",
    "3600": "1 hour",
    "86400": "1 day",
  },
};

export const ROLE_LABELS: Record<ColumnRole, string> = {
  name: "Name",
  value: "Value",
  stock: "Stock",
  price: "Price",
  credit: "Credit",
};

export const READING_LABELS = {
  sheet: "Sheet",
  filters: "Filter the rows by",
  rows: "Rows to read",
  allRows: "Read totals and zeros too",
  round: "Rounding",
  decimal: "Decimal mark",
};

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine writes a message in lower case and without a full stop, as it may follow a place. */
export function sentence(message: string): string {
  return capitalized(message) + (/[.?]$/.test(message) ? "" : ".");
}
