// The moves: typed, in a table, from a file, or as dice.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Work } from "../engine/use-answer.ts";
import { asList } from "../question/code.ts";
import { CHOICE_LABELS, LABELS } from "../question/labels.ts";
import { CHOICES, isBlank, type Question } from "../question/question.ts";
import { type Open, pasteCells } from "./drop.ts";
import { type Editing, Switch, TextInput } from "./fields.tsx";
import { FileSource } from "./file.tsx";
import { Table } from "./table.tsx";

export interface SourceProps {
  editing: Editing;
  work: Work;
  open: Open;
}

export function Source(props: SourceProps): JSX.Element {
  const { editing, work, open } = props;
  const { question, change } = editing;

  // Typed moves and the table carry over into each other. A file's rows do not, as they would go into the address.
  const typedWhenTableLeft = useRef<string>(undefined);
  const carried = (to: Question["from"]): Partial<Question> => {
    const rows = work.status === "stale" ? null : work.answer.rows;
    if (question.from === "table") {
      typedWhenTableLeft.current = rows && to === "text" ? asList(rows) : question.moves;
      return { moves: typedWhenTableLeft.current };
    }
    const isTableNewer = question.moves === typedWhenTableLeft.current && !question.rows.every(isBlank);
    return rows && question.from === "text" && to === "table" && !isTableNewer ? { rows } : {};
  };

  return (
    <div class="source">
      <Switch
        name="from"
        kind="segments"
        label={LABELS.from}
        choices={CHOICES.from.map((from) => [from, CHOICE_LABELS.from?.[from] ?? from])}
        chosen={question.from}
        onChoose={(from) => change({ from, ...carried(from) })}
      />
      {question.from === "text" && (
        <TextInput field="moves" editing={editing} onPaste={(event) => pasteCells(event, open)} />
      )}
      {question.from === "table" && <Table editing={editing} open={open} />}
      {question.from === "file" && <FileSource {...props} />}
      {question.from === "dice" && <TextInput field="dice" editing={editing} />}
    </div>
  );
}
