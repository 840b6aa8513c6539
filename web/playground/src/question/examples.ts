// The questions that are one click away.

import { GAME, type Question, type Row } from "./question.ts";

export interface Example {
  title: string;
  question: Question;
}

const INVOICES: [string, string][] = [
  ["INV-2041", "725.90"],
  ["INV-2042", "1175.63"],
  ["INV-2044", "339.77"],
  ["INV-2046", "538.10"],
  ["INV-2049", "711.59"],
  ["INV-2056", "638.75"],
  ["CN-2048", "-182.80"],
];

const PACKS: Row[] = [
  { name: "bag", value: "100", stock: "", price: "0.40" },
  { name: "box", value: "250", stock: "", price: "0.75" },
  { name: "carton", value: "500", stock: "", price: "1.00" },
];

function example(title: string, changes: Partial<Question>): Example {
  return { title, question: { ...GAME, ...changes } };
}

export const EXAMPLES: Example[] = [
  example("The game", {}),
  example("A till", { ask: "fewest", target: "27.30", moves: "20:7, 10:7, 5:11, 1:1, 0.25:8, 0.10:7" }),
  example("Invoices", {
    ask: "list",
    target: "1704.42",
    from: "table",
    rows: INVOICES.map(([name, value]) => ({ name, value, stock: "", price: "" })),
    stock: "1",
  }),
  example("Packs", { ask: "cheapest", target: "1050", from: "table", rows: PACKS, aim: "at-least", best: "3" }),
  example("Dice", { ask: "chance", target: "15", from: "dice", dice: "2d6+1d8", aim: "at-least" }),
  example("A huge target", { target: "10^18", moves: "1, 2, 5, 10, 20, 50, 100, 200" }),
];
