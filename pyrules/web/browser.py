"""The one seam to the browser."""

import gc
import json
from typing import Any

from js import pyrules as page
from pyodide.ffi import JsException, create_proxy, to_js

from pyrules.catalogue import Index
from pyrules.table.store import Store
from pyrules.web.app import App
from pyrules.web.screen import Context


class BrowserShelf:
    """Bytes cross to JavaScript in one copy, where a long string would cross letter by letter."""

    def __init__(self, shelf: Any) -> None:
        self._shelf = shelf

    def _call(self, method: str, *data: bytes) -> bytes | None:
        try:
            stored = getattr(self._shelf, method)(*map(to_js, data))
        except JsException as error:
            is_full = error.name == "QuotaExceededError"
            raise OSError(
                "This browser's storage is full. Trim the log to make room."
                if is_full
                else "This browser is blocking storage. The calculators still work."
            ) from None
        return None if stored is None else bytes(stored.to_bytes())

    def read(self) -> bytes | None:
        return self._call("read")

    def write(self, data: bytes) -> None:
        self._call("write", data)

    def set_aside(self, data: bytes) -> None:
        self._call("setAside", data)

    def aside(self) -> bytes:
        return self._call("aside") or b""


def start() -> None:
    index = Index.from_json(json.loads(page.index))
    app = App(Context(Store(BrowserShelf(page.shelf)), index, page.utcOffset))

    def handle(action: str, name: str, value: str) -> str:
        return json.dumps(app.handle(action, name, value))

    def handle_files(name: str, files: Any) -> str:
        return json.dumps(
            app.handle_files(name, [(file.name, file.bytes.to_bytes()) for file in files])
        )

    page.connect(create_proxy(handle), create_proxy(handle_files))
    gc.freeze()  # Or some keystroke would wait while the collector walks all that the start made.
