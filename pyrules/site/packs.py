"""Python for the browser, compiled and packed."""

import gzip
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from pyrules.site.folders import read_folder
from pyrules.site.library import with_stand_ins

LIBRARY = "library"
RULE_PACKS = 2


def _zipped(data: bytes) -> bytes:
    """Hosts differ in what they compress, so this does not leave it to them."""
    return gzip.compress(data, mtime=0)


def _pack_of(path: str) -> str:
    """Code that changes together is packed together, which keeps an update small."""
    if not path.startswith("pyrules/"):
        return LIBRARY
    folders = path.split("/")[1:-1]
    if folders in ([], ["core"], ["table"], ["views"], ["web"]):
        return "app"
    return "common" if "common" in folders else f"rules-{crc32(path.encode()) % RULE_PACKS}"


def packs(checkout: Path) -> dict[str, bytes]:
    """Each pack by its name, in the format that `interpreter.js` unpacks."""
    grouped: dict[str, dict[str, bytes]] = {}
    with TemporaryDirectory() as output:
        stock = checkout / "node_modules/pyodide/python_stdlib.zip"
        Path(output, "sources.zip").write_bytes(with_stand_ins(stock))
        script = checkout / "pyrules/site/compile.mjs"
        subprocess.run(["node", script, checkout, output], check=True)
        for path, code in read_folder(Path(output, "files")).items():
            grouped.setdefault(_pack_of(path), {})[path] = code
    packed = {}
    for name, files in grouped.items():
        sizes = json.dumps({path: len(code) for path, code in files.items()})
        packed[name] = _zipped(b"".join([sizes.encode(), b"\n", *files.values()]))
    return packed
