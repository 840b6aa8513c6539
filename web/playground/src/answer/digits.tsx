// A number of any length. A long one is folded, since a browser takes seconds to lay out a million digits.

import type { JSX } from "preact";
import { CopyButton, save } from "./copy.tsx";

const MOST_CHARS = 120;
const CHARS_AT_EACH_END = 20;

/** The number, or its two ends. Each part of a fraction is folded by itself. */
export function folded(number: string): string {
  const fold = (part: string): string =>
    part.length <= MOST_CHARS ? part : `${part.slice(0, CHARS_AT_EACH_END)}…${part.slice(-CHARS_AT_EACH_END)}`;
  return number.split("/").map(fold).join("/");
}

/** Such as `1,000,000 digits`, or `300 over 302 digits` for a fraction. */
function size(number: string): string {
  const digits = (part: string): string => (part.length - (part.match(/\D/g)?.length ?? 0)).toLocaleString("en");
  return `${number.split("/").map(digits).join(" over ")} digits`;
}

/** For a number among others. */
export function Digits({ number }: { number: string }): JSX.Element | string {
  const shown = folded(number);
  return shown === number ? (
    number
  ) : (
    <>
      {shown} <CopyButton label={`Copy all ${size(number)}`} text={() => number} />
    </>
  );
}

/** What goes below the one number that is the answer, if it is too long to take in at a glance. */
export function FigureTools({ number }: { number: string }): JSX.Element | null {
  const isFolded = folded(number) !== number;
  return number.length <= CHARS_AT_EACH_END ? null : (
    <p class="tools">
      <span class="hint">{size(number)}</span>
      <CopyButton label={isFolded ? "Copy all the digits" : "Copy"} text={() => number} />
      {isFolded && (
        <button type="button" class="button" onClick={() => save("answer.txt", `${number}\n`)}>
          Download them
        </button>
      )}
    </p>
  );
}
