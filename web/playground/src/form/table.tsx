// The moves as a table to edit. There is always a blank row at its end, for one more.

import type { JSX } from "preact";
import { LABELS, ROLE_LABELS } from "../question/labels.ts";
import { BLANK_ROW, isBlank, ROLES, type Row } from "../question/question.ts";
import { type Open, pasteCells } from "./drop.ts";
import { type Editing, Help, VERBATIM } from "./fields.tsx";

const MOST_PASTED_ROWS = 500;

export function Table({ editing, open }: { editing: Editing; open: Open }): JSX.Element {
  const { question, change, refusal } = editing;
  const last = question.rows.at(-1);
  const rows = last && isBlank(last) ? question.rows : [...question.rows, BLANK_ROW];
  const refusedRow = refusal?.place === "rows" ? Number(/^row (\d+):/.exec(refusal.message)?.[1]) : undefined;

  // As in a spreadsheet, cells fill the table from the cursor on. A whole table of its own is read as a file is.
  const paste = (text: string, top: number, left: number): void => {
    const lines = text
      .replace(/[\r\n]+$/, "")
      .split(/\r\n?|\n/)
      .map((line) => line.split("\t"));
    if (
      rows.every(isBlank) ||
      lines.length > MOST_PASTED_ROWS ||
      lines.some((cells) => left + cells.length > ROLES.length)
    ) {
      open(text);
      return;
    }
    const filled = lines.map((cells, below) => ({
      ...(rows[top + below] ?? BLANK_ROW),
      ...Object.fromEntries(cells.map((cell, right) => [ROLES[left + right], cell])),
    }));
    change({ rows: rows.toSpliced(top, filled.length, ...filled) });
  };

  const line = (row: Row, number: number): JSX.Element => (
    <tr key={number}>
      {ROLES.map((role) => (
        <td key={role}>
          <input
            type="text"
            value={row[role]}
            aria-label={`${ROLE_LABELS[role]} of row ${number}`}
            aria-invalid={number === refusedRow}
            aria-describedby={number === refusedRow ? "rows-help" : undefined}
            placeholder={role === "value" && number === rows.length ? "add" : undefined}
            onInput={(event) => {
              const edited = rows.with(number - 1, { ...row, [role]: event.currentTarget.value });
              change({ rows: edited }, `${role} ${number}`);
            }}
            onPaste={(event) => pasteCells(event, (text) => paste(text, number - 1, ROLES.indexOf(role)))}
            {...VERBATIM}
          />
        </td>
      ))}
      <td>
        <button
          type="button"
          class="remove"
          aria-label={`Remove row ${number}`}
          onClick={() => change({ rows: rows.toSpliced(number - 1, 1) })}
        >
          ×
        </button>
      </td>
    </tr>
  );

  return (
    <div class="field">
      <p class="label" aria-hidden="true">
        {LABELS.rows}
      </p>
      <div id="rows" class="rows">
        <table aria-label={LABELS.rows}>
          <thead>
            <tr>
              {ROLES.map((role) => (
                <th key={role} scope="col">
                  {ROLE_LABELS[role]}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>{rows.map((row, place) => line(row, place + 1))}</tbody>
        </table>
      </div>
      <Help field="rows" editing={editing}>
        Only the value is needed. You can paste cells from a spreadsheet.
      </Help>
    </div>
  );
}
