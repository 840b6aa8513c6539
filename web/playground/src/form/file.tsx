// The moves from a file or from pasted cells, with how their columns were read and the means to change that.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Preview } from "../engine/protocol.ts";
import { LABELS, ROLE_LABELS } from "../question/labels.ts";
import type { ChosenFile, Columns, Role } from "../question/question.ts";
import { described, Help, VERBATIM } from "./fields.tsx";
import type { SourceProps } from "./source.tsx";

/** The value comes first, as it is the one that every table needs. */
const ROLES_TO_PICK: Role[] = ["value", "name", "stock", "price"];

function isReference(heading: string): boolean {
  return (
    /\b(invoice|inv|ref|reference|document|id|rechnung|beleg|facture)\b/i.test(heading) &&
    !/date|amount|total/i.test(heading)
  );
}

export function FileSource({ editing, work, open }: SourceProps): JSX.Element {
  const { question, change } = editing;
  const { file } = question;
  const { preview, rows } = file && work.asked.file?.id === file.id ? work.answer : { preview: null, rows: null };
  const moves = preview?.moves ? `${preview.moves.toLocaleString("en")} ${preview.moves === 1 ? "move" : "moves"}` : "";

  return (
    <div id="file" class="field">
      <p class="label" aria-hidden="true">
        {LABELS.file}
      </p>
      <div class={file ? "file opened" : "file"}>
        <p>
          <strong>{file ? (file.name ?? "Pasted cells") : "Drop a CSV, xlsx or JSON file here"}</strong>
          <span class="hint">{file ? moves : "It stays on your device."}</span>
        </p>
        <label class="button">
          {file ? "Another file" : "Choose a file"}
          <input
            type="file"
            class="unseen"
            onChange={({ currentTarget }) => {
              const chosen = currentTarget.files?.[0];
              if (chosen) {
                open(chosen);
              }
              // The same file may be chosen again once it has been edited.
              currentTarget.value = "";
            }}
            {...described("file", editing)}
          />
        </label>
        <textarea
          rows={1}
          aria-label="Paste cells from a spreadsheet"
          placeholder="or paste cells from a spreadsheet"
          onInput={({ currentTarget }) => {
            // Only a paste or a drop brings several characters at once.
            if (currentTarget.value.trim().length > 1) {
              open(currentTarget.value);
            }
            currentTarget.value = "";
          }}
          {...VERBATIM}
        />
      </div>
      {file && preview && (
        <Reading
          file={file}
          preview={preview}
          isRefused={editing.refusal?.place === "file"}
          onChange={(file, gesture) => change({ file }, gesture)}
        />
      )}
      <Help field="file" editing={editing}>
        {file && "The link holds the question, but none of these rows. "}
        {file && rows && work.status !== "stale" && (
          <button type="button" class="link" onClick={() => change({ from: "table", rows })}>
            Put the rows in the link, and edit them
          </button>
        )}
      </Help>
    </div>
  );
}

interface ReadingProps {
  file: ChosenFile;
  preview: Preview;
  isRefused: boolean;
  onChange(file: ChosenFile, gesture?: string): void;
}

function Reading({ file, preview, isRefused, onChange }: ReadingProps): JSX.Element {
  const read = preview.columns.flatMap(({ name, roles }) => roles.map((role) => [role, name]));
  const columns: Columns = { ...(file.columns.value ? {} : Object.fromEntries(read)), ...file.columns };
  const title = ({ name, heading }: Preview["columns"][number]): string => heading || `Column ${name}`;

  // The table may be wider than the form, and the values are what the user has to check.
  const table = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const values = table.current?.querySelector<HTMLElement>('th[data-values="true"]');
    table.current?.scrollTo(values ? values.offsetLeft + values.offsetWidth - table.current.clientWidth : 0, 0);
  }, [file.id, columns.value]);

  // Matches are of use only by name, so a column of references is chosen for the user, as part of opening the file.
  const reference = preview.columns.find(({ heading, roles }) => roles.length === 0 && isReference(heading))?.name;
  const isNameless = !columns.name && Object.keys(file.columns).length === 0 && preview.moves !== null;
  useLayoutEffect(() => {
    if (isNameless && reference && (file.sheet === null || file.sheet === preview.sheet)) {
      onChange({ ...file, columns: { name: reference } }, file.id);
    }
  }, [preview]);

  // One choice fixes all the columns as they are shown. The chosen column loses any other role but the value.
  const pick = (role: Role, name: string): void => {
    const others = Object.entries(columns).filter(
      ([other, its]) => other !== role && (its !== name || other === "value"),
    );
    onChange({ ...file, columns: Object.fromEntries(name === "" ? others : [...others, [role, name]]) });
  };

  return (
    <>
      {preview.sheets.length > 1 && (
        <div class="field">
          <label for="sheet">Sheet</label>
          <select
            id="sheet"
            value={file.sheet ?? preview.sheet ?? ""}
            onChange={(event) => onChange({ ...file, sheet: event.currentTarget.value, columns: {} }, file.id)}
          >
            {preview.sheets.map((sheet) => (
              <option key={sheet} value={sheet}>
                {sheet}
              </option>
            ))}
          </select>
        </div>
      )}
      {preview.columns.length > 0 && (
        <>
          <section class="preview" aria-label="The first rows, as they were read" tabindex={0} ref={table}>
            <table>
              <thead>
                <tr>
                  {preview.columns.map((column) => (
                    <th
                      key={column.name}
                      scope="col"
                      data-read={column.roles.length > 0}
                      data-values={column.name === columns.value}
                    >
                      <span class="role">{column.roles.map((role) => ROLE_LABELS[role]).join(", ") || "not read"}</span>
                      {title(column)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {preview.columns[0]?.cells.map((_, row) => (
                  <tr key={row}>
                    {preview.columns.map(({ name, roles, cells }) => (
                      <td key={name} data-read={roles.length > 0}>
                        {cells[row]}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
          <div class="fields">
            {ROLES_TO_PICK.map((role) => (
              <div key={role} class="field">
                <label for={`${role}-column`}>{ROLE_LABELS[role]} from</label>
                <select
                  id={`${role}-column`}
                  value={columns[role] ?? ""}
                  onChange={(event) => pick(role, event.currentTarget.value)}
                >
                  <option value="" disabled={role === "value"}>
                    {role === "value" ? "Choose a column" : "No column"}
                  </option>
                  {preview.columns.map((column) => (
                    <option key={column.name} value={column.name}>
                      {title(column)}
                    </option>
                  ))}
                </select>
              </div>
            ))}
          </div>
          {isRefused && columns.value && !file.columns.value && (
            <button type="button" class="button" onClick={() => onChange({ ...file, columns })}>
              Use just these columns
            </button>
          )}
        </>
      )}
    </>
  );
}
