"""What every screen has, and what it may ask of the page."""

from collections.abc import Callable, Sequence
from random import Random
from time import time
from typing import Any

from pyrules.catalogue import Index
from pyrules.core.links import Link
from pyrules.table import settings
from pyrules.table.document import Document
from pyrules.table.store import Store
from pyrules.views.markup import Html, Page

File = tuple[str, bytes]


class Context:
    """What outlives a screen."""

    def __init__(self, store: Store, index: Index, utc_offset: Callable[[int], int]) -> None:
        self.store = store
        self.index = index
        self.utc_offset = utc_offset  # In seconds, at a given time.
        self.random = Random()
        self.clock: Callable[[], float] = time
        self.effects: dict[str, Any] = {}  # For the page: go, copy, download, print, show, toast.

    @property
    def document(self) -> Document:
        return self.store.document

    @property
    def metric(self) -> bool:
        return self.setting("units") == "metric"

    @property
    def by_the_book(self) -> bool:
        return self.setting("rules") == "book"

    @property
    def game(self) -> str:
        chosen = self.setting("game")
        return chosen if chosen in self.index.games else next(iter(self.index.games))

    def setting(self, name: str) -> str:
        return settings.setting(self.document, name)

    def download(self, file_name: str, data: bytes) -> None:
        self.effects["download"] = {"name": file_name, "text": data.decode(errors="replace")}


class Screen:
    """A button's `data-act="x"` calls `on_x(name, value)`; typing calls `on_input`."""

    def __init__(self, context: Context, link: Link) -> None:
        self.context = context
        self.store = context.store
        self.path = link.path
        self.texts = dict(link.texts)
        self.open()

    def open(self) -> None:
        """Set up, once the link is known."""

    def leave(self) -> None:
        """Another screen is about to open."""

    def link(self) -> Link:
        return Link(self.path, self.texts)

    def page(self) -> Page:
        raise NotImplementedError

    def reference_parts(self) -> dict[str, Html]:
        """What explains the answer. It comes with the frame, but after an edit it can wait."""
        return {}

    def late_parts(self) -> dict[str, Html]:
        """Parts that can wait until the answer is painted."""
        return {}

    def on_input(self, name: str, text: str) -> None:
        self.texts[name] = text

    def on_commit(self, name: str, text: str) -> None:
        """The user has finished with an input."""

    def on_files(self, name: str, files: Sequence[File]) -> None:
        """Files were chosen in the input `name`. This screen was opened while they were read."""
        self.context.effects["toast"] = Html("<span>The files were not opened. Try again.</span>")

    def withdraw_reports(self) -> None:
        """A step has been undone, so a report of it is no longer true."""

    def on_pin(self, name: str, value: str) -> None:
        settings.toggle_pin(self.store, self.path)

    def on_show(self, name: str, value: str) -> None:
        self.context.effects["show"] = f"field-{name}"

    def go(self, path: str, **texts: str) -> None:
        self.context.effects["go"] = str(Link(path, texts))


class FixedScreen(Screen):
    def __init__(self, context: Context, link: Link, page: Page) -> None:
        super().__init__(context, link)
        self.fixed = page

    def page(self) -> Page:
        return self.fixed
