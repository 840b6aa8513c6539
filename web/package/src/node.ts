// The entry point for Node. It awaits nothing, so `require` can load it too.

import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { start } from "./engine.ts";
import { readFilesWith } from "./files.ts";

export * from "./api.ts";

/** More than the engine accepts, so that it refuses a file that is cut short here, and an endless one ends. */
const MOST_FILE_BYTES = 128 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;

function readBeginning(path: string | URL): Uint8Array {
  const file = openSync(path, "r");
  try {
    const chunks: Uint8Array[] = [];
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let total = 0, size = 1; size > 0 && total < MOST_FILE_BYTES; total += size) {
      size = readSync(file, chunk);
      chunks.push(Buffer.from(chunk.subarray(0, size)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}

start(new WebAssembly.Module(readFileSync(new URL("../wasm/engine.wasm", import.meta.url))));
readFilesWith(readBeginning);
