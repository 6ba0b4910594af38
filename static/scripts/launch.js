// Starts PyScript, and says why if it cannot.

import { build, interpreter } from "./interpreter.js";

// PyScript waits on an IndexedDB cache of packages, for ever if storage is blocked. We have none.
function emptyIndexedDB() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  return { open: () => answer({ close() {}, transaction: () => ({ objectStore: () => store }) }) };
}

function startPyScript() {
  Object.defineProperty(window, "indexedDB", { value: emptyIndexedDB() });
  return import(new URL(`${build.pyscript}/core.js`, location));
}

export async function launch() {
  addEventListener("py:done", () => setTimeout(pyrules.fail, 0, "The app's own code has a fault."));
  try {
    await Promise.all([interpreter(), startPyScript()]);
  } catch (error) {
    console.error(error);
    const isTooOld =
      !window.WebAssembly || !window.DecompressionStream || error instanceof WebAssembly.CompileError;
    pyrules.fail(
      isTooOld
        ? "This browser cannot run it. It needs WebAssembly, and on an iPhone iOS 16.4 or later."
        : "A file could not be downloaded in full. Check the connection.",
    );
  }
}
