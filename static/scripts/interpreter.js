// Pyodide, with a trimmed library and everything compiled beforehand.

export const build = JSON.parse(document.getElementById("build").textContent);

const PYTHONPATH = "/packs";
const STALLED_AFTER_MS = 30_000;
const PRELUDE = /^import os as _os$[^]*^del _pyscript$/m;
// Counting costs a copy, and only a download is slow enough to need a bar.
const isDownload = !navigator.serviceWorker?.controller;
const runtime = new URL(`${build.runtime}/`, location).href;
let started, watchdog;

function advance(bytes) {
  document.getElementById("progress").value += bytes / build.bytes;
  clearTimeout(watchdog);
  watchdog = setTimeout(pyrules.fail, STALLED_AFTER_MS, "The download has stalled.");
}

function counted(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  if (!isDownload) return response.body;
  const transform = (chunk, output) => {
    advance(chunk.length);
    output.enqueue(chunk);
  };
  return response.body.pipeThrough(new TransformStream({ transform }));
}

async function unzipped(path) {
  const stream = counted(await fetch(path)).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

// A pack is a line of JSON that gives each file's size by its path, and then the files.
function unpack(FS, buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${PYTHONPATH}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(offset, (offset += size)), { canOwn: true });
  }
}

async function compiled(path) {
  const response = await fetch(path);
  const counting = isDownload && counted(response.clone()).pipeTo(new WritableStream());
  return (await Promise.all([WebAssembly.compileStreaming(response), counting]))[0];
}

// Emscripten would compile a wrapper for each of some 260 WebGL functions that are never called.
function withoutWebGL(imports) {
  const unused = () => new WebAssembly.Global({ value: "i32", mutable: true });
  const get = (table, name) => (name.startsWith("emscripten_gl") ? unused() : table[name]);
  return { ...imports, "GOT.func": new Proxy(imports["GOT.func"], { get }) };
}

// Left alone, Pyodide would begin on the wasm last of all, and never report a failure.
// This hands it ours, and only ever rejects.
function supply(compiling) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    compiling.catch(reject);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const module = await compiling;
      const instance = await WebAssembly.instantiate(module, withoutWebGL(imports)).catch(reject);
      return { module, instance };
    };
  });
}

function script(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function start() {
  advance(isDownload ? 0 : build.bytes);
  return Promise.race([supply(compiled(`${runtime}pyodide.wasm`)), load()]);
}

async function load() {
  const [, ...packs] = await Promise.all([script(`${runtime}pyodide.js`), ...build.packs.map(unzipped)]);
  // Its own fetches of the wasm and the library go unused, so they need not go far.
  const nothing = URL.createObjectURL(new Blob());
  const pyodide = await pyrules.loadPyodide({
    indexURL: `${nothing}#`,
    env: { PYTHONPATH },
    lockFileContents: build.lock,
    fsInit: async (FS) => packs.forEach((pack) => unpack(FS, pack)),
  });
  return skipPrelude(pyodide);
}

// PyScript begins by compiling a script that writes out its own package, which we never import.
function skipPrelude(pyodide) {
  const { runPython } = pyodide;
  pyodide.runPython = (code, options) => runPython(code.replace(PRELUDE, ""), options);
  return pyodide;
}

// We start it ourselves, ahead of PyScript, which then finds it under way.
export const interpreter = () => (started ??= start());
