// A formula as MathML. Browsers break no line inside it, so each term is mathematics of its own.

import type { JSX } from "preact";
import type { FormulaTerm, Parts, Sum } from "../engine/protocol.ts";
import { folded } from "./digits.tsx";

/** A sign at the start or the end of its mathematics would otherwise be set tight. */
const BETWEEN_TERMS = { lspace: "0.3em", rspace: "0.3em" };
const BRACKET = { lspace: "0", rspace: "0", stretchy: false };

export function Formula({ formula: { unit, exact, rounded } }: { formula: Parts["formula"] }): JSX.Element {
  const variable = unit === null ? "n" : "m";
  return (
    <section class="formula" aria-label="The formula" tabindex={0}>
      {unit === null ? (
        <p>
          For every whole <var>n</var> ≥ 0,
        </p>
      ) : (
        <p>
          The count is 0 unless <var>m</var> = <var>n</var> ÷ {folded(unit.includes("/") ? `(${unit})` : unit)} is whole
          and at least 0. Then
        </p>
      )}
      <Equation sum={exact} variable={variable} isRounded={false} />
      {rounded && (
        <>
          <p>or, rounding to the nearest whole number,</p>
          <Equation sum={rounded} variable={variable} isRounded={true} />
        </>
      )}
      {exact.terms.some((term) => term.period > 1) && (
        <p class="hint">The remainder beside a list picks one of its numbers: 0 the first, 1 the second, and so on.</p>
      )}
    </section>
  );
}

function Equation({ sum, variable, isRounded }: { sum: Sum; variable: string; isRounded: boolean }): JSX.Element {
  return (
    <div class="equation">
      <math displaystyle>
        <mi>count</mi>
        <mo {...BRACKET}>(</mo>
        <mi>n</mi>
        <mo {...BRACKET}>)</mo>
        <mo {...BETWEEN_TERMS}>=</mo>
        {isRounded && <mi>round</mi>}
        {isRounded && (
          <mo class="tall" {...BRACKET}>
            (
          </mo>
        )}
      </math>
      {sum.terms.map((term, place) => (
        <Term key={place} term={term} variable={variable} isFirst={place === 0} />
      ))}
      {(sum.goesOn || isRounded) && (
        <math displaystyle>
          {sum.goesOn && <mo {...BETWEEN_TERMS}>+</mo>}
          {sum.goesOn && <mi>…</mi>}
          {isRounded && (
            <mo class="tall" {...BRACKET}>
              )
            </mo>
          )}
        </math>
      )}
    </div>
  );
}

function Term({ term, variable, isFirst }: { term: FormulaTerm; variable: string; isFirst: boolean }): JSX.Element {
  const { power, period, numerators, denominator } = term;
  const constant = period === 1 ? (numerators[0] ?? "") : null;
  const size = constant?.replace("-", "");
  const above = (
    <mrow>
      {constant === null ? (
        <Periodic term={term} variable={variable} />
      ) : (
        (size !== "1" || power === 0) && <mn>{size}</mn>
      )}
      {constant === null && power > 0 && <mo>⋅</mo>}
      {power === 1 && <mi>{variable}</mi>}
      {power > 1 && (
        <msup>
          <mi>{variable}</mi>
          <mn>{power}</mn>
        </msup>
      )}
    </mrow>
  );
  return (
    <math displaystyle>
      {!isFirst && <mo {...BETWEEN_TERMS}>{constant?.startsWith("-") ? "−" : "+"}</mo>}
      {denominator === "1" ? (
        above
      ) : (
        <mfrac>
          {above}
          <mn>{denominator}</mn>
        </mfrac>
      )}
    </math>
  );
}

function Periodic({ term, variable }: { term: FormulaTerm; variable: string }): JSX.Element {
  const entries = [...term.numerators, ...(term.period > term.numerators.length ? ["…"] : [])];
  return (
    <msub>
      <mrow>
        <mo {...BRACKET}>[</mo>
        {entries.flatMap((entry, place) => [
          place > 0 && <mo key={`comma ${place}`}>,</mo>,
          <mn key={place}>{entry.replace("-", "−")}</mn>,
        ])}
        <mo {...BRACKET}>]</mo>
      </mrow>
      <mrow>
        <mi>{variable}</mi>
        <mo lspace="0.25em" rspace="0.25em">
          mod
        </mo>
        <mn>{term.period}</mn>
      </mrow>
    </msub>
  );
}
