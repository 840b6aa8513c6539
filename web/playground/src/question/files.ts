// The files that the user has opened. They stay in this tab: in memory for Back, and in its storage for a reload.

import type { ChosenFile } from "./question.ts";
import { PLAIN_READING } from "./reading.ts";

const STORAGE_KEY = "denumerant file";
/** A tab's storage holds about five million characters. */
const MOST_STORED_BYTES = 2 ** 21;
/** One byte more than the engine reads, so that it can refuse a larger file without all of it being loaded. */
const MOST_READ_BYTES = 2 ** 26 + 1;

const contents = new Map<string, Blob>();

/** Takes a copy, since a file on disk cannot be read again once it has been edited. */
export async function keepFile(content: Blob, name: string | null): Promise<ChosenFile> {
  const bytes = new Uint8Array(await content.slice(0, MOST_READ_BYTES).arrayBuffer());
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  contents.set(id, new Blob([bytes]));
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    if (bytes.length <= MOST_STORED_BYTES) {
      sessionStorage.setItem(STORAGE_KEY, `${id} ${Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")}`);
    }
  } catch {
    // Where storage is off or full, the page asks for the file again after a reload.
  }
  return { id, name, ...PLAIN_READING };
}

/** The file's bytes, if this tab still has them. */
export function contentOf(file: ChosenFile): Blob | undefined {
  if (!contents.has(file.id)) {
    restore(file.id);
  }
  return contents.get(file.id);
}

function restore(id: string): void {
  try {
    const stored = sessionStorage.getItem(STORAGE_KEY);
    if (stored?.startsWith(`${id} `)) {
      contents.set(id, new Blob([Uint8Array.from(stored.slice(id.length + 1), (byte) => byte.charCodeAt(0))]));
    }
  } catch {
    // Storage is off, so nothing was kept.
  }
}
