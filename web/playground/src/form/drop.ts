// Opens a file of moves, whether it is chosen, pasted, or dropped anywhere on the page.

import { useCallback, useEffect, useState } from "preact/hooks";
import type { Refusal } from "../engine/request.ts";
import type { Change } from "../question/address.ts";
import { keepFile } from "../question/files.ts";

/** Takes a file, or pasted text. */
export type Open = (content: File | string) => void;

export function useDroppedFiles(change: Change): { isDragging: boolean; failure: Refusal | undefined; open: Open } {
  const [isDragging, setDragging] = useState(false);
  const [failure, setFailure] = useState<Refusal>();

  const open: Open = useCallback(
    async (content) => {
      try {
        const file = await (typeof content === "string"
          ? keepFile(new Blob([content]), null)
          : keepFile(content, content.name));
        // What held for the last moves need not hold for these, so the user is asked again.
        change({ from: "file", file, stock: "" }, file.id);
        setFailure(undefined);
      } catch {
        change({ from: "file", file: null });
        setFailure({ place: "file", message: "the browser could not read that; choose a CSV, xlsx or JSON file" });
      }
    },
    [change],
  );

  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) {
        return;
      }
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      const file = event.type === "drop" && event.dataTransfer.files[0];
      if (file) {
        open(file);
      }
    };
    const ending = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { signal: ending.signal });
    }
    return () => ending.abort();
  }, [open]);

  return { isDragging, failure, open };
}

/** A field of one line would run a spreadsheet's cells together, so `take` gets them instead. */
export function pasteCells(event: ClipboardEvent, take: (text: string) => void): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (/[\t\n\r]/.test(text.trim())) {
    event.preventDefault();
    take(text);
  }
}
