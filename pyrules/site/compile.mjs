// Runs `bytecode.py` in Pyodide, so that the bytecode matches the Python in the browser.
// Usage: node compile.mjs CHECKOUT OUTPUT

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [checkout, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(checkout, "node_modules/pyodide/pyodide.mjs")));

const pyodide = await loadPyodide({
  stdLibURL: join(output, "sources.zip"),
  env: { PYTHONNODEBUGRANGES: "1" }, // Column numbers are a seventh of the bytecode.
});
for (const [path, root] of [["/checkout", checkout], ["/output", output]]) {
  pyodide.FS.mkdir(path);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, path);
}
pyodide.runPython(pyodide.FS.readFile("/checkout/pyrules/site/bytecode.py", { encoding: "utf8" }));
pyodide.globals.get("compile_all")();
