"""Pyodide without the links for extension modules, which this app never loads.

Its wasm exports some 8,500 symbols for their sake, and each start would wrap and register them all.
"""

import re
from collections.abc import Container
from io import BytesIO
from itertools import count

_WASM_HEADER_BYTES = 8
_EXPORT_SECTION = b"\x07"
# Emscripten's script declares a variable for each export, and then assigns them one by one.
_BINDINGS = re.compile(r"var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}")


def _read_number(stream: BytesIO) -> int:
    """Wasm writes numbers seven bits to a byte, lowest first."""
    number = 0
    for shift in count(step=7):
        [byte] = stream.read(1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _number(number: int) -> bytes:
    return (
        bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _number(number >> 7)
    )


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _exports(section: bytes, wanted: Container[str]) -> bytes:
    stream, kept = BytesIO(section), []
    for _ in range(_read_number(stream)):
        name, kind, index = stream.read(_read_number(stream)), stream.read(1), _read_number(stream)
        if name.decode() in wanted:
            kept.append(_sized(name) + kind + _number(index))
    return _number(len(kept)) + b"".join(kept)


def with_only_exports(wasm: bytes, wanted: Container[str]) -> bytes:
    """Code and data stay as they are."""
    stream = BytesIO(wasm)
    pieces = [stream.read(_WASM_HEADER_BYTES)]
    while kind := stream.read(1):
        section = stream.read(_read_number(stream))
        pieces += kind, _sized(_exports(section, wanted) if kind == _EXPORT_SECTION else section)
    return b"".join(pieces)


def _words(script: str) -> set[str]:
    return set(re.findall(r"[\w$]+", script))


def trimmed(wasm: bytes, script: str, loader: str) -> tuple[bytes, str]:
    """The wasm and its script, with only the exports that the script or its loader mentions."""
    before, declared, assignments, after = _BINDINGS.split(script)
    mentioned = _words(f"{before} {after} {loader}")
    kept = ";".join(line for line in assignments.split(";") if mentioned & set(line.split("=")))
    mentioned |= _words(kept)
    variables = ",".join(name for name in declared.split(",") if name in mentioned)
    bindings = f"var {variables};function assignWasmExports(wasmExports){{{kept}}}"
    return with_only_exports(wasm, mentioned), before + bindings + after
