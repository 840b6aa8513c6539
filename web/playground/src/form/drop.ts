// Opens a file of moves, whether it is chosen, pasted, or dropped anywhere on the page.

import { useCallback, useEffect, useState } from "preact/hooks";
import type { Refusal } from "../engine/request.ts";
import type { Address, Change } from "../question/address.ts";
import { keepFile } from "../question/files.ts";

/** Takes a file, or pasted text. Text that was pasted into the table comes with the place of its row. */
export type Open = (content: File | string, pastedAt?: number) => void;

export function useDroppedFiles(
  { question, linked }: Address,
  change: Change,
): { isDragging: boolean; failure: Refusal | undefined; open: Open } {
  const [isDragging, setDragging] = useState(false);
  const [failure, setFailure] = useState<Refusal>();
  const isStockLinked = linked.from === "file" && !question.file && question.stock === linked.stock;
  const isLimited = question.stock.trim() !== "unlimited";

  const open: Open = useCallback(
    async (content, pastedAt) => {
      try {
        const file = await (typeof content === "string"
          ? keepFile(new Blob([content]), null)
          : keepFile(content, content.name));
        // What held for the last moves need not hold for these, so the user is asked again. But a link's stock is
        // meant for the file to come, and a limit that stands under the table is meant for the rows pasted there.
        const keepsStock = isStockLinked || (pastedAt !== undefined && (pastedAt > 0 || isLimited));
        change({ from: "file", file: { ...file, pastedAt }, ...(keepsStock ? {} : { stock: "" }) });
        setFailure(undefined);
      } catch {
        change({ from: "file", file: null });
        setFailure({
          place: "file",
          message: "the browser could not read that; choose a spreadsheet, CSV or JSON file",
        });
      }
    },
    [change, isStockLinked, isLimited],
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
