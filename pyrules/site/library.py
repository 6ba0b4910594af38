"""Python's standard library, as the browser gets it."""

from pathlib import Path
from zipfile import ZipFile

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


def copy_with_stand_ins(stock: Path, target: Path) -> None:
    stand_in = Path(__file__).with_name("stand_in.py").read_bytes()
    with ZipFile(stock) as whole, ZipFile(target, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, stand_in if name in LEFT_OUT else whole.read(name))
