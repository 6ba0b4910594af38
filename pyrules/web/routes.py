"""Which screen a link opens. Each is imported when it is first wanted."""

from importlib import import_module

from pyrules.core.errors import InputError, quoted
from pyrules.core.links import Link, read_link
from pyrules.core.search import search
from pyrules.table import party
from pyrules.views.markup import Html, Page, heading, html
from pyrules.web.screen import Context, FixedScreen, Screen

_SCREENS = {
    "": "Home",
    "party": "Party",
    "character": "Character",
    "log": "Log",
    "settings": "Settings",
    "screen": "Print",
    "mneme/scene": "Scene",
}


def open_screen(context: Context, fragment: str) -> Screen:
    try:
        link = read_link(fragment)
    except InputError as error:
        return FixedScreen(context, Link("broken-link"), problem("Broken link", error.message))
    if link.path == "about":
        from pyrules.views.about import about

        return FixedScreen(context, link, about())
    if link.path == "party/gurps/travel":
        link = Link("gurps/travel", {"party": party.current_group(context.document), **link.texts})
    kind = _kind(context, link.path)
    if kind is None:
        return FixedScreen(context, link, _not_found(context, link.path))
    screen: type[Screen] = getattr(
        import_module(f"pyrules.web.{kind.lower()}_screen"), f"{kind}Screen"
    )
    return screen(context, link)


def _kind(context: Context, path: str) -> str | None:
    if path in _SCREENS or path not in context.index.entries:
        return _SCREENS.get(path)
    return "Everyone" if path.startswith("party/") else "Calculator"


def is_calculator(context: Context, path: str) -> bool:
    return _kind(context, path) == "Calculator"


def problem(title: str, message: str, more: Html | str = "") -> Page:
    body = html('<p class="empty">{} <a href="#/">See all the rules</a>.</p>', message)
    return Page(title, html("{}{}{}", heading(title), body, more))


def _not_found(context: Context, path: str) -> Page:
    from pyrules.views.home import listing

    close = search(path.rpartition("/")[2], context.index.entries.values())[:3]
    return problem(
        "Not found", f"There is no screen called {quoted(path)}.", listing("Did you mean", close)
    )
