// What the Rust side records for the player, and what the player's modules hand to one another.
// A total is a whole number of the lesson's units. A count is a string, as it may pass JavaScript's exact numbers.

export type Sought = "mixes" | "sequences" | "fewest";
export type Method = "recursion" | "memo" | "grid" | "row" | "window" | "loops";
/** Each term is the place of a move, and its uses. */
export type Way = [place: number, times: number][];
export type Line = [litBy: string, text: string];

export interface Lesson {
  opening: { sought: Sought; method: Method };
  got: string | null;
  /** The user's own question. Everything after it is about the example, if there is one. */
  own: { target: string; moves: string[]; moreMoves: number } & Record<Sought, Own>;
  example: string | null;
  target: number;
  totals: string[];
  headings: string[];
  moves: { label: string; units: number; colour: number }[];
  words: { unit: string | null; notation: string; seed: string; advice: string };
  mostWays: number;
  mostDigits: number;
  counting: Record<"mixes" | "sequences", { count: string; growth: string; runs: Run[] }>;
  fewest: {
    idea: string;
    code: Line[];
    steps: Least[];
    target: Contest;
    firstFault: Contest | null;
    onGreed: string[];
  };
  /** How the greedy choice fares at the user's own target, where the page works a smaller example. */
  ownGreed: string | null;
  sequences: Counted[];
  mixes: Counted[][];
}

export interface Own {
  definition: string;
  /** Missing if it was not asked for, and would have taken long. So are `digits`, if they are too many. */
  answer: { statement: string; digits: string | null; mistakes: Mistake[] } | null;
}

export interface Mistake {
  name: string;
  why: string;
  /** Missing if it was too slow to try. */
  gives: string[] | null;
  slips: Record<string, { place: string; lines: [number: number, right: string, wrong: string][] }>;
}

export interface Counted {
  count: string;
  ways: Way[];
}

export interface Contest {
  total: string;
  best: Way | null;
  greedy: Way;
  left: number;
  rest: string;
}

export interface Run {
  method: Method;
  idea: string;
  code: Line[];
  /** The places of the moves, as the method numbers them. */
  order: number[];
  /** For the first one, two, … moves, where their mixes are in the lesson's `mixes`. */
  mixes: number[];
  steps: Step[];
  complete: boolean;
  effort: number;
  figures: [work: string, cells: string];
  growth: string;
}

/** The cell, or the call, that allows the first `i` moves. */
export interface At {
  i: number;
  total: number;
}
export type Add = At & { kind: "add"; ways: string; without: string; used?: At & { ways: string } };
export type Call = Add | (At & { kind: "open" }) | (At & { kind: "base" | "recall"; ways: string });
export type Try = { kind: "try"; uses: number[]; rest: number; ways: string };
export type Step = Call | Try;
export type Least = At & Record<"without" | "with" | "fewest", number | null>;

export type Prose = (string | Node)[];
export type Place = [row: number, column: number];

export interface Cell {
  text: string;
  kind: string;
  /** How many of the first moves the number in it allows. A cell without a number has none. */
  allowed?: number;
  /** Whether the run has still to add to it. */
  isPending?: boolean;
  asked?: number;
}

/** The state of a run after some steps. */
export interface Scene {
  cells: Cell[][];
  /** Lights the lines of pseudocode that name it. */
  line: string;
  sentence: Prose;
  stack?: string;
  written?: Place;
  without?: Place;
  with?: Place;
}

export interface Listing {
  title: Prose;
  bars: HTMLElement[];
  more: string;
}

/** One entry of the legend: the class and the text of a sample cell, and its meaning. */
export type Key = [kind: string, sample: string, meaning: string];

export interface Replay {
  idea: string;
  code: Line[];
  corner: string;
  rows: Prose[];
  columns: string[];
  legend: Key[];
  lastStep: number;
  at(step: number): Scene;
  /** The ways behind a cell that holds a number. */
  describe(place: Place, allowed: number): Listing;
  /** The ways behind the answer. */
  answer(): Listing;
}
