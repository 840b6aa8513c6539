// What the functions take. crates/wasm reads and checks all of it.

/**
 * A `bigint`; text such as `"27.30"`, `"10^18"` or `"1+3/8"`; or a `number`, which means its shortest decimal, so that
 * 0.1 is a tenth. Binary noise is dropped, so `0.1 + 0.2` is 0.3. Any other `number` that needs over 15 digits is
 * refused.
 */
export type Numeric = bigint | number | string;

/** One number, a pair `[least, most]` with `null` for an open end, or text such as `"2..5"`. */
export type Bounds = Numeric | readonly [least: Numeric | null, most: Numeric | null];

/** A move with more than a value. */
export interface Move {
  /** What one use adds to the total. */
  readonly value: Numeric;
  readonly name?: string | null | undefined;
  /** One number is the most uses. Without a stock, a move takes that of the options. */
  readonly stock?: Bounds | null | undefined;
  /** What one use costs. */
  readonly price?: Numeric | null | undefined;
}

/**
 * Numbers and {@link Move}s; text such as `"goal=3, try=5:2, 10..20"`; a `Map` or an object from each value to its
 * stock; or the rows of a table, as objects from heading to cell. They are 3, 5 and 10 unless given.
 */
export type Moves =
  | string
  | Iterable<Numeric | Move>
  | ReadonlyMap<Numeric | Move, Bounds | null>
  | Readonly<Record<string, Bounds | null>>
  | Iterable<object>
  | null
  | undefined;

/** How far a long call has come. */
export interface Progress {
  readonly seconds: number;
  /** The estimated share of the work that is done, from 0 to 1, where it is known. */
  readonly done: number | null;
}

/** An option that is `null` or `undefined` is not given, unless its own comment says otherwise. */
type Optional<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | null | undefined };

/** The options that every function takes. */
export type Options = Optional<{
  /** The stock of every move that has none of its own. With 1, each move is used at most once. */
  stock: Bounds;
  /** In place of the moves: the bytes of a CSV, JSON, xlsx, xls or ods file or, in Node, its path. */
  movesFile: Uint8Array | ArrayBuffer | string | URL;
  /** For a table or a file: the heading of each role's column, or its number, counted from 1. */
  columns: Optional<Record<"value" | "stock" | "name" | "price" | "credit", string | number>>;
  /** The sheet of a workbook, if several have moves. */
  sheet: string;
  /** Reads only the rows that pass each test, such as `"Customer=North"` or `"Due<2026-10-01"`. */
  where: string | readonly string[];
  /** Reads only these rows, such as `"2..40,42.."`, numbered as the file numbers them, or from 1 in an array. */
  rows: string;
  /** Leaves out no totals and no zeros, and raises no doubt about rows. */
  allRows: boolean;
  /** Rounds each value of a table to this number of decimals. `"none"` takes each exactly as stored. */
  round: number | "none";
  /** The decimal mark of a table's text, where a number such as `1.500` could have either. */
  decimal: "point" | "comma";
  /** Bytes, or a size such as `"512MiB"`. It is 1 GiB by default, and `null` lifts it. */
  maxMemory: Numeric;
  /** It is 600 by default, and `null` lifts it. */
  maxSeconds: number;
  /** The most threads. WebAssembly uses just one. */
  threads: Numeric;
  /** Hears each note, such as how a table was read. By default notes go to `console.warn`; `null` leaves them out. */
  onNote: (note: string) => void;
  /** Is called about twenty times a second during a long call. If it throws, the call stops and throws the same. */
  onProgress: (progress: Progress) => void;
}>;

type LengthOption = Optional<{
  /** How many moves a way has. One number is the exact length. */
  length: Bounds;
}>;

type WindowOptions = Optional<{
  /** Also the totals at most this far from the target: a number, or a share such as `"0.1%"` or `"5ppm"`. */
  within: Numeric;
  /** Also the totals above the target. */
  atLeast: boolean;
  /** Also the totals below the target. */
  atMost: boolean;
}>;

type WayOptions = Options &
  LengthOption &
  WindowOptions &
  Optional<{
    /** Whether the order of the moves matters, so that a way is a sequence. */
    ordered: boolean;
  }>;

export type ChanceOptions = WayOptions &
  Optional<{
    /** In place of the moves: dice such as `"2d6+1d8-1"`. A way is then one roll. */
    dice: string;
    /** A method of counting, in place of the planner's choice. */
    method: string;
    /** Whether to count again by another method, and compare. */
    check: boolean;
  }>;

export type CountOptions = ChanceOptions &
  Optional<{
    /** Gives the count modulo this number. */
    mod: Numeric;
  }>;

export type KnapsackOptions = Options & LengthOption;

export type BestOptions = KnapsackOptions &
  WindowOptions &
  Optional<{
    /** The total nearest to the target, on either side. */
    nearest: boolean;
  }>;

export type MixesOptions = WayOptions &
  Optional<{
    /** Jumps over so many ways, without walking them. */
    skip: Numeric;
    /** Stops after so many ways. */
    limit: Numeric;
  }>;

export type SampleOptions = WayOptions &
  Optional<{
    /** How many ways to draw; one unless given. */
    draws: Numeric;
    /** Gives the same draws on every platform, and in the command. */
    seed: Numeric;
  }>;

export type GapsOptions = Options &
  Optional<{
    /** For moves with a common factor: speaks of that factor's multiples only. */
    multiples: boolean;
  }>;
