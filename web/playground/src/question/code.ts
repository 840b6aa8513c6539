// The same question as a command for a shell, and as Python.

import { PAGE_SIZE, type Preview } from "../engine/protocol.ts";
import {
  type Field,
  fieldsOf,
  GAME,
  type Question,
  ROLES,
  type Role,
  type Row,
  settingOf,
  targetWords,
} from "./question.ts";
import { type Reading, settingsOf } from "./reading.ts";
import { QUESTIONS, SHELL } from "./tables.ts";

/** The engine's reading of what was typed, where the command and Python would need it in another form. */
export interface Understood {
  /** The moves of a table or of pasted text, with their numbers written plainly. Empty if they are very many. */
  rows: Row[];
  preview: Preview | undefined;
  /** Each target that was answered. */
  targets: string[];
  hasMoreTargets: boolean;
  /** How many ways a list leaves out at its start. */
  skip: string;
  /** Whether the answer has more digits than Python prints by default. */
  isLong: boolean;
}

/** An option by its key, with its text, which is blank for a flag. */
type Option = [key: string, text: string];

const LONGEST_LINE = 88;
/** In a file, the end of a longer decimal may be taken for a float's rounding error. */
const MOST_SAFE_DIGITS = 12;

/** Python has no lessons, and has a function in place of each of these fields' flags. */
const ONLY_FOR_THE_COMMAND: Field[] = ["show", "topic", "got"];

/** The options other than the moves, without those of the fields in `leftOut`. */
function options(question: Question, { skip }: Understood, leftOut: Field[] = []): Option[] {
  const limits: Field[] = ["maxSeconds", "maxMemory"];
  const fields = fieldsOf(question).filter((field) => field !== "moves" && !leftOut.includes(field));
  const given = (fields: Field[]): Option[] =>
    fields.map((field) => settingOf(question, field)).filter((option) => option !== null);
  const page: Option[] = skip === "0" ? [] : [["skip", skip]];
  if (fields.includes("start")) {
    page.push(["limit", `${PAGE_SIZE}`]);
  }
  return [
    ...given(fields.filter((field) => !limits.includes(field))),
    ...page,
    ...given(limits.filter((limit) => question[limit] !== GAME[limit])),
  ];
}

/** A file on disk is named in the code. Pasted text has no name, so its rows are written out unless they are many. */
function namedFile({ ask, file }: Question, { rows, preview }: Understood): (Reading & { name: string }) | null {
  if (!file || (file.name === null && rows.length > 0)) {
    return null;
  }
  // The page finds a column of names by itself. The command and Python need to be told it.
  const names = preview?.columns.find(({ roles, heading }) => roles.includes("name") && !/^name$/i.test(heading));
  const columns = { ...file.columns, ...(names && { name: names.name }) };
  // The page keeps prices for later questions. To the command they would give rows of 0 a meaning.
  if (ask !== "cheapest" && ask !== "knapsack") {
    delete columns.price;
  }
  return { ...file, name: file.name ?? "pasted.txt", columns, rows: preview?.chosenRows ?? "" };
}

export function asCommand(question: Question, understood: Understood): string {
  const { name, target } = QUESTIONS[question.ask];
  const words = ["ways", ...(name === "count" ? [] : [name])];
  if (target !== "none") {
    words.push(...(target === "range" ? [question.range] : targetWords(question)).map(shellWord));
  }
  const file = namedFile(question, understood);
  let input = "";
  if (question.from === "text") {
    words.push(flag("moves", question.moves));
  } else if (file) {
    words.push(flag("moves-file", file.name.startsWith("-") ? `./${file.name}` : file.name));
    words.push(...settingsOf(file).map(([key, text]) => flag(key, text || true)));
  } else if (question.from !== "dice" && understood.rows.every(fitsInList)) {
    words.push(flag("moves", understood.rows.map(listItem).join(",")));
  } else if (question.from !== "dice") {
    const roles = rolesGiven(understood.rows);
    words.push(
      "--moves-file -",
      ...roles.map((role) => flag("column", `${role}=${role}`)),
      ...asTheyStand(question, understood.rows),
    );
    const lines = understood.rows.map((row) => jsonLine({ ...row, stock: row.stock || question.stock }, roles));
    input = ` <<'END'\n${lines.join("\n")}\nEND`;
  }
  words.push(...options(question, understood).map(([key, text]) => flag(key, text || true)));
  return words.join(" ") + input;
}

/** The options with which the command reads the rows as the page's table holds them, whatever they look like. */
function asTheyStand(question: Question, rows: Row[]): string[] {
  const lacksStock = question.stock === "" && rows.every((row) => row.stock === "");
  const repeats = lacksStock && question.ask !== "knapsack" && fieldsOf(question).includes("stock");
  const isLong = rows.some(({ value, price }) => [value, price].some((number) => number.length > MOST_SAFE_DIGITS));
  return ["--all-rows", ...(isLong ? ["--round none"] : []), ...(repeats ? ["--stock unlimited"] : [])];
}

function flag(name: string, value: string | true): string {
  if (value === true) {
    return `--${name}`;
  }
  // After a space, a value such as `-x=3` would pass for another option.
  if (/^-(?!\d)/.test(value)) {
    return `--${name}=${shellWord(value)}`;
  }
  return `${name === "moves" ? "-m" : `--${name}`} ${shellWord(value)}`;
}

function shellWord(text: string): string {
  const signs = [...text.replace(/[\p{L}\p{N}]/gu, "")];
  if (/^[^=]/.test(text) && signs.every((sign) => SHELL.plain.includes(sign))) {
    return text;
  }
  return signs.some((sign) => SHELL.special.includes(sign)) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** A list has no quotes, so a name in it has no space, comma or `=`, and must not look like a number. */
function fitsInList({ name }: Row): boolean {
  return name === "" || /^[\p{L}#][^\s,=\p{C}]*$/u.test(name);
}

function listItem({ name, value, stock, price }: Row): string {
  return `${name && `${name}=`}${value}${stock && `:${stock}`}${price && `@${price}`}`;
}

/** The rows as typed moves. A name that a list cannot hold gets underscores. */
export function asList(rows: Row[]): string {
  const mended = (name: string): string => name.replace(/[\s,=\p{C}]+/gu, "_").replace(/^(?=[^\p{L}#])/u, "#");
  return rows.map((row) => listItem({ ...row, name: mended(row.name) })).join(", ");
}

/** Prices count only if every move has one. */
function rolesGiven(rows: Row[]): Role[] {
  const isGiven = (role: Role): boolean => rows[role === "price" ? "every" : "some"]((row) => row[role] !== "");
  return ROLES.filter(isGiven);
}

/** Decimals go as JSON's numbers, since in a string the point of `1.500` would be in doubt. */
function jsonLine(row: Row, roles: Role[]): string {
  const cell = (role: Role): string => {
    const text = role === "stock" ? row.stock || "unlimited" : row[role];
    if (role !== "name" && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) {
      return text;
    }
    return JSON.stringify(text);
  };
  return `{${roles.map((role) => `"${role}": ${cell(role)}`).join(", ")}}`;
}

export function asPython(question: Question, understood: Understood): string {
  const { ask } = question;
  const { targets } = understood;
  const words = targetWords(question).map((word) => word.replace(/,$/, ""));
  // In one target or one range, a comma can only group thousands.
  const target = (words[0] ?? "").replaceAll(",", "");
  const isOneWord = words.length === 1 && (targets.length <= 1 || !words[0]?.includes(","));
  const each = `[${targets.map(literal).join(", ")}]`;

  const rest = [
    ...pythonMoves(question, understood),
    ...options(question, understood, ONLY_FOR_THE_COMMAND).map(keyword),
  ];
  const call = (name: string, ...first: string[]): string => `ways.${name}(${[...first, ...rest].join(", ")})`;
  const isCut = understood.hasMoreTargets && !(ask === "count" && isOneWord);
  const lines = isCut ? [`# Only the first ${targets.length} targets.`] : [];
  if (ask === "gaps") {
    lines.push(`print(${call({ all: "gaps", largest: "frobenius", count: "genus", apery: "apery" }[question.show])})`);
  } else if (fieldsOf(question).every((field) => field !== "target" && field !== "range")) {
    lines.push(`print(${call(ask)})`);
  } else if (ask === "plot") {
    lines.push("# The counts that the plot shows.");
    lines.push(`print(${call("counts", literal(question.range.replaceAll(",", "")))})`);
  } else if (ask === "lesson") {
    lines.push("# The answer that the lesson works out.", `print(${call(question.topic, literal(target))})`);
  } else if (ask === "list" || ask === "sample") {
    lines.push(`for way in ${call(ask === "list" ? "mixes" : ask, literal(target))}:`, "    print(way)");
  } else if (targets.length <= 1) {
    lines.push(`print(${call(ask, literal(isOneWord && !target.includes("..") ? target : (targets[0] ?? "")))})`);
  } else if (ask === "count") {
    lines.push(`print(${call("counts", isOneWord ? literal(target) : each)})`);
  } else {
    lines.push(`for target in ${each}:`, `    print(${call(ask, "target")})`);
  }

  const imports = [...(understood.isLong ? ["import sys"] : []), "import denumerant as ways", ""];
  const setUp = understood.isLong ? ["sys.set_int_max_str_digits(0)"] : [];
  const table = rest[0] === "moves" ? [pythonTable(understood.rows)] : [];
  return [...imports, ...setUp, ...table, ...lines].join("\n");
}

function pythonMoves(question: Question, understood: Understood): string[] {
  const file = namedFile(question, understood);
  if (!file) {
    return { text: [JSON.stringify(question.moves)], table: ["moves"], file: ["moves"], dice: [] }[question.from];
  }
  const columns = Object.entries(file.columns).map(([role, column]) => `"${role}": ${literal(column)}`);
  const filters = file.filters.map(literal);
  const written = {
    moves_file: JSON.stringify(file.name),
    sheet: file.sheet && JSON.stringify(file.sheet),
    columns: columns.length > 0 && `{${columns.join(", ")}}`,
    where: filters.length > 0 && `[${filters.join(", ")}]`,
    rows: file.rows && JSON.stringify(file.rows),
    all_rows: file.allRows && "True",
    round: file.round && literal(file.round),
    decimal: file.decimal && literal(file.decimal),
  };
  return Object.entries(written).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
}

function pythonTable(rows: Row[]): string {
  const moves = rows.map(({ name, value, stock, price }) => {
    const parts = [literal(value), name && `name=${JSON.stringify(name)}`];
    parts.push(stock && `stock=${literal(stock)}`, price && `price=${literal(price)}`);
    return `ways.Move(${parts.filter((part) => part !== "").join(", ")})`;
  });
  const line = `moves = [${moves.join(", ")}]`;
  return line.length <= LONGEST_LINE ? line : `moves = [\n${moves.map((move) => `    ${move},\n`).join("")}]`;
}

function keyword([key, text]: Option): string {
  return `${key.replaceAll("-", "_")}=${text === "" ? "True" : literal(text)}`;
}

/** A whole number as itself, and anything else as a string, which Python then reads as the page did. */
function literal(text: string): string {
  return /^(0|-?[1-9]\d{0,99})$/.test(text) ? text : JSON.stringify(text);
}
