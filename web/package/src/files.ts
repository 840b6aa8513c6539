// A path as `movesFile`, where the host has files. The engine itself takes only bytes.

import type { Options } from "./arguments.ts";

type ReadFile = (path: string | URL) => Uint8Array;

let readFile: ReadFile | undefined;

export function readFilesWith(read: ReadFile): void {
  readFile = read;
}

export function withFileRead(options: Options | undefined): Options | undefined {
  const file = options?.movesFile;
  const isPath = typeof file === "string" || file instanceof URL;
  return isPath && readFile ? { ...options, movesFile: readFile(file) } : options;
}
