// The entry point for browsers and bundlers. Importing it waits for the engine, so that every function is synchronous.

import { download, start } from "./engine.ts";

export * from "./api.ts";

start(await download());
