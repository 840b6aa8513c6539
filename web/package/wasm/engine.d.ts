// `scripts/build-wasm` writes engine.js and engine.wasm beside this file.

/** Starts the compiled module with a memory of its own, and gives the exports of crates/wasm. */
export default function instantiate(module: WebAssembly.Module): unknown;
