// Bundles the module on standard input, and prints it. Run it from the checkout.
// Usage: node bundle.mjs esm|iife

import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

// Parts of Pyodide and PyScript that are for Node, or for features that the site turns off.
const UNUSED = ["codemirror", "deprecations", "donkey", "py-", "pyodide_graph", "toml", "zip"];

const { outputFiles } = buildSync({
  stdin: { contents: readFileSync(0, "utf8"), resolveDir: "." },
  bundle: true,
  external: ["node:*", "ws", ...UNUSED.map((name) => `./${name}*`)],
  // A direct `eval`, though never run, stops minifying and slows each variable in its reach.
  define: { eval: "globalThis.eval", "import.meta.url": "location.href" },
  format: process.argv[2],
  target: "safari16.4",
  minify: true,
  logLevel: "error",
  write: false,
});
process.stdout.write(outputFiles[0].text);
