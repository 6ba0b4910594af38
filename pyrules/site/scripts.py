"""The site's JavaScript, bundled: each file is a trip through the service worker."""

import subprocess
from pathlib import Path

from pyrules.site.runtime import trimmed

# Brackets tell the browser to compile a function with its script, and so to cache it.
_PYODIDE_ENTRY = """
import { loadPyodide } from "pyodide/pyodide.mjs";
const createPyodideModule = (%s);
pyrules.loadPyodide = (options) => loadPyodide({ ...options, createPyodideModule });
"""


def _bundled(checkout: Path, source: str, *, as_module: bool = False) -> bytes:
    command = ["node", str(Path(__file__).with_name("bundle.mjs")), "esm" if as_module else "iife"]
    return subprocess.check_output(command, input=source.encode(), cwd=checkout)


def shell(checkout: Path) -> str:
    return _bundled(checkout, 'import "./static/scripts/boot.js";').decode()


def pyscript(checkout: Path) -> dict[str, bytes]:
    source = 'export * from "./static/scripts/pyscript.js";'
    return {"core.js": _bundled(checkout, source, as_module=True)}


def pyodide(checkout: Path) -> dict[str, bytes]:
    """Chromium caches the compiled form of a classic script from the worker, but not a module."""
    stock = checkout / "node_modules/pyodide"
    wasm, script = trimmed(
        (stock / "pyodide.asm.wasm").read_bytes(),
        (stock / "pyodide.asm.mjs").read_text("utf-8"),
        (stock / "pyodide.mjs").read_text("utf-8"),
    )
    entry = _PYODIDE_ENTRY % script.rpartition("export default")[0]
    return {"pyodide.wasm": wasm, "pyodide.js": _bundled(checkout, entry)}
