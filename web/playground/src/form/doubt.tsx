// What the input leaves open, with a button for each way to settle it.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Place } from "../engine/request.ts";
import { settled } from "../question/reading.ts";
import { type Editing, Message } from "./fields.tsx";

/** Shows the refusal that concerns `field`, if there is one. */
export function Doubt({ field, editing }: { field: Place; editing: Editing }): JSX.Element | null {
  const { question, change } = editing;
  const refusal = editing.refusal?.place === field ? editing.refusal : undefined;
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    // The page must not move under someone who is typing, or ticking rows.
    if (!document.activeElement?.matches('input[type="text"], .preview input')) {
      box.current?.scrollIntoView({ block: "nearest" });
    }
  }, [refusal?.message]);
  if (!refusal) {
    return null;
  }
  const choices = refusal.doubt?.choices ?? [];
  return (
    <section class="doubt" data-asking={choices.length > 0} aria-labelledby={`${field}-help`} tabindex={-1} ref={box}>
      <p id={`${field}-help`} class="refusal">
        <Message text={refusal.message} />
      </p>
      {choices.map(({ meaning, settings }) => (
        <button
          key={meaning}
          type="button"
          class="button"
          onClick={(event) => {
            // The second click of a double click would land on the next doubt.
            if (event.detail <= 1) {
              // The button is about to go, and the keyboard should carry on from near it.
              box.current?.parentElement?.focus({ preventScroll: true });
              change(settled(question, settings));
            }
          }}
        >
          <Message text={meaning} isLabel />
        </button>
      ))}
    </section>
  );
}
