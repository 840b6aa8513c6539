// The moves from a file or from pasted cells, with how they were read and the means to change that.

import type { JSX } from "preact";
import type { Preview } from "../engine/protocol.ts";
import { LABELS } from "../question/labels.ts";
import type { ChosenFile, Role } from "../question/question.ts";
import { Doubt } from "./doubt.tsx";
import { described, type Editing, VERBATIM } from "./fields.tsx";
import { intoTable } from "./paste.ts";
import { type ReadingProps, Rows } from "./preview.tsx";
import { ColumnPicker, Filters, RareSettings, Sheet } from "./reading.tsx";
import type { SourceProps } from "./source.tsx";

/** The value comes first, as it is the one that every table needs. */
const ROLES_TO_PICK: Role[] = ["value", "name", "stock", "price"];
/** Stands in when a setting was refused before the file was read, so that the setting can still be changed. */
const UNREAD: Preview = {
  sheets: [],
  sheet: null,
  columns: [],
  rowCount: 0,
  rows: [],
  chosenRows: null,
  hasDecimalComma: false,
  notes: [],
  moves: null,
};

export function FileSource({ editing, work, open }: SourceProps): JSX.Element {
  const { question, change } = editing;
  const { file } = question;
  const { preview, rows } = file && work.asked.file?.id === file.id ? work.answer : { preview: null, rows: null };
  const moves = preview?.moves ? `${preview.moves.toLocaleString("en")} ${preview.moves === 1 ? "move" : "moves"}` : "";

  return (
    <div id="file" class="field" tabindex={-1}>
      <p class="label" aria-hidden="true">
        {LABELS.file}
      </p>
      <div class={file ? "file opened" : "file"}>
        <p>
          <strong>{file ? (file.name ?? "Pasted cells") : "Drop a spreadsheet, CSV or JSON file here"}</strong>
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
      {(!file || work.asked.file?.id === file.id) && <Doubt field="file" editing={editing} />}
      {file && <HowItIsRead key={file.id} file={file} preview={preview ?? UNREAD} editing={editing} />}
      <p id={editing.refusal?.place === "file" ? undefined : "file-help"} class="hint">
        {file && "The link holds the question, but none of these rows. "}
        {rows && preview && work.status !== "stale" && (
          <button type="button" class="link" onClick={() => change(intoTable(question, rows, preview.hasDecimalComma))}>
            Put the rows in the link, and edit them
          </button>
        )}
      </p>
    </div>
  );
}

function HowItIsRead({
  file,
  preview,
  editing,
}: {
  file: ChosenFile;
  preview: Preview;
  editing: Editing;
}): JSX.Element {
  const props: ReadingProps = {
    file,
    preview,
    // Whoever adjusts the reading of a paste wants to see the outcome, so the cells stay here.
    onChange: (patch, gesture) => editing.change({ file: { ...file, ...patch, pastedAt: undefined } }, gesture),
  };
  const hasColumns = preview.columns.length > 0;
  return (
    <>
      <Sheet {...props} />
      {hasColumns && <Rows doubtful={editing.refusal?.doubt?.rows ?? []} {...props} />}
      {(hasColumns || file.filters.length > 0) && <Filters {...props} />}
      {hasColumns && (
        <div class="fields">
          {ROLES_TO_PICK.map((role) => (
            <ColumnPicker key={role} columnRole={role} {...props} />
          ))}
        </div>
      )}
      {(hasColumns || file.rows !== "") && <RareSettings {...props} />}
    </>
  );
}
