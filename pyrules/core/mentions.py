"""The figures in a search, such as the 30 ft in "fall 30 ft", and the inputs they belong in."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from pyrules.core.errors import InputError
from pyrules.core.fields import Choice, Field, Text, is_roll
from pyrules.core.numbers import tidy
from pyrules.core.search import MAX_LETTERS, MAX_WORDS
from pyrules.core.units import is_unit

_LONGEST_FIGURE = 4  # Words, as in "60 miles an hour".


def mentioned(query: str, fields: Iterable[Field]) -> dict[str, str]:
    """Each quantity or dice that just one of the everyday inputs can take, by that input's name."""
    usual = {field.name: field for field in fields if _is_usual(field)}
    words = [word.rstrip(",.?!") for word in tidy(query[:MAX_LETTERS]).split()[:MAX_WORDS]]
    found: dict[str, list[str]] = {}
    while words:
        length, takers = _first_figure(words, usual)
        if len(takers) == 1:
            found.setdefault(takers[0], []).append(" ".join(words[:length]))
        del words[:length]
    return {name: texts[0] for name, texts in found.items() if len(texts) == 1}


def without_figures(query: str) -> str:
    """What is left to search for: the "m" of "200 m" is not the start of "malfunction"."""
    words = re.sub(r"\b\d+d6?\b\S*", "dice", tidy(query[:MAX_LETTERS]))
    quantity = r"\d[\d.,/]*[ -]?([a-z/]+)"
    return re.sub(quantity, lambda found: "" if is_unit(found[1]) else found[0], words)


def _is_usual(field: Field) -> bool:
    is_aside = field.more or field.when or field.fill or is_roll(field)
    return not (is_aside or isinstance(field, Choice | Text))


def _first_figure(words: list[str], fields: Mapping[str, Field]) -> tuple[int, list[str]]:
    """How many words the figure at the start runs to, and the inputs that can read it."""
    if not re.match(r"\.?\d", words[0]):
        return 1, []
    for length in range(min(len(words), _LONGEST_FIGURE), 0, -1):
        # A bare number could be anything, and "30 in the dark" is not inches.
        text = " ".join(words[:length])
        if not re.search(r"[a-z'\"]", text) or (words[length - 1] == "in" and words[length:]):
            continue
        if takers := [name for name, field in fields.items() if _can_read(field, text)]:
            return length, takers
    return 1, []


def _can_read(field: Field, text: str) -> bool:
    with suppress(InputError):
        field.read(text)
        return True
    return False
