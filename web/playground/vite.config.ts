import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { call, start } from "../package/src/engine.ts";
import type { PageExports } from "./src/engine/protocol.ts";

/** With this policy the browser itself keeps the page, its worker and its lesson from reaching any other host. */
function contentPolicy(): Plugin {
  const policy = (): string[] => [
    "default-src 'none'",
    `script-src 'self' 'wasm-unsafe-eval' ${playerHash()}`,
    // A worker from a blob keeps to this policy, which a worker from a file would not.
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "img-src 'self' blob: data:",
    "style-src 'self' 'unsafe-inline'",
    "form-action 'none'",
    "base-uri 'none'",
  ];
  return {
    name: "content-policy",
    apply: "build",
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*/,
        (charset) => `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${policy().join("; ")}" />`,
      ),
  };
}

/** The lesson's frame inherits the policy, and its script is inline. So the engine is asked for that script. */
function playerHash(): string {
  start(new WebAssembly.Module(readFileSync(new URL("../package/wasm/engine.wasm", import.meta.url))));
  let lesson = "";
  const form = { ask: "explain", settings: [["target", "1"]] };
  call<void, PageExports>((engine) => engine.showAnswer(form, (_, part) => (lesson = `${part}`)));
  const script = /<script type="module">(.*?)<\/script>/s.exec(lesson)?.[1];
  if (script === undefined) {
    throw new Error("the engine makes no lesson with a script; build it again with scripts/build-wasm");
  }
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

/** Writes the service worker, with the list of the files that it keeps for use offline. */
function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    generateBundle(_, bundle) {
      const built = Object.keys(bundle).filter((name) => name !== "index.html");
      const files = ["./", ...built, ...readdirSync(new URL("public", import.meta.url))];
      const version = createHash("sha256").update(files.join()).digest("hex").slice(0, 12);
      const code = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
      const source = `const BUILD = ${JSON.stringify({ version, files })};\n${code}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}

export default defineConfig({
  // Relative addresses let the site work from any folder.
  base: "./",
  build: { target: "es2022", assetsInlineLimit: 0, modulePreload: false },
  plugins: [contentPolicy(), serviceWorker()],
});
