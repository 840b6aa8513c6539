// From the page's fields to the engine's options, and from a refusal back to a field.

import { contentOf } from "../question/files.ts";
import { type Field, fieldsOf, type Question, ROLES, sourceField } from "../question/question.ts";
import { settingsOf } from "../question/reading.ts";
import type { Doubt, Parts, Request } from "./protocol.ts";

/** A field, or the choice between one use of each move and many. */
export type Place = Field | "uses";

export interface Refusal {
  /** Null if no field that is in view could help. */
  place: Place | null;
  message: string;
  doubt?: Doubt | null;
}

const AIM_OPTIONS = {
  exactly: {},
  "at-least": { atLeast: true },
  "at-most": { atMost: true },
  nearest: { nearest: true },
};

export function toRequest(question: Question): Request {
  const form: Request["form"] = {};
  for (const field of fieldsOf(question)) {
    Object.assign(form, options(question, field));
  }
  return { form, file: question.file ? contentOf(question.file) : undefined };
}

function options(question: Question, field: Field): Request["form"] {
  switch (field) {
    case "from":
      return {};
    case "aim":
      return AIM_OPTIONS[question.aim];
    case "rows":
      return { table: question.rows.map((row) => ROLES.map((role) => row[role])) };
    case "file": {
      const { file } = question;
      return file ? { settings: settingsOf(file), unticked: file.unticked, page: file.page } : {};
    }
    case "dice":
      return { dice: question.dice };
    case "comma":
    case "multiples":
      return question[field] ? { [field]: "yes" } : {};
    case "seed":
      // Without a seed, the download and a shared link would hold other draws than the page.
      return { seed: question.seed || "0" };
    case "maxSeconds":
      return { maxSeconds: Number(question.maxSeconds) };
    default:
      return question[field] === "" ? {} : { [field]: question[field] };
  }
}

export function placed({ field, ...refusal }: Parts["refusal"], question: Question): Refusal {
  const aliases: Record<string, Place> = {
    moves: sourceField(question),
    anyStock: question.stock === "" ? sourceField(question) : "uses",
    table: "rows",
    movesFile: "file",
    settings: "file",
    target: question.ask === "plot" ? "range" : "target",
  };
  const places: Place[] = [...fieldsOf(question), "uses"];
  return { place: places.find((place) => field !== null && place === (aliases[field] ?? field)) ?? null, ...refusal };
}
