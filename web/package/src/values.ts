// The values that the arguments and the options are made of.

/**
 * A `bigint`; text such as `"27.30"`, `"10^18"` or `"1+3/8"`; or a `number`, which means its shortest decimal, so that
 * 0.1 is a tenth. Binary noise is dropped, so `0.1 + 0.2` is 0.3. Any other `number` that needs over 15 digits is
 * refused.
 */
export type Numeric = bigint | number | string;

/** One number, a pair `[least, most]` with `null` for an open end, or text such as `"2..5"`. */
export type Bounds = Numeric | readonly [least: Numeric | null, most: Numeric | null];

/** An option that is `null` or `undefined` is not given, unless its own comment says otherwise. */
export type Optional<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | null | undefined };
