"""Python's standard library, as the browser gets it."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# With all that they import, these are over a third of Python's start and half of the library.
LEFT_OUT = (
    "_pyodide/docstring.py",
    "asyncio/__init__.py",
    "ipaddress.py",
    "pyodide/_package_loader.py",
    "pyodide/webloop.py",
    "tokenize.py",
    "traceback.py",
)


def archive(files: Mapping[str, bytes]) -> bytes:
    written = BytesIO()
    with ZipFile(written, "w") as zipped:
        for name, data in files.items():
            zipped.writestr(ZipInfo(name), data)
    return written.getvalue()


def with_stand_ins(stock: Path) -> bytes:
    stand_in = Path(__file__).with_name("stand_in.py").read_bytes()
    with ZipFile(stock) as whole:
        sources = {name: whole.read(name) for name in whole.namelist()}
    return archive(sources | dict.fromkeys(LEFT_OUT, stand_in))
