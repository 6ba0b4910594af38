"""A screen with declared inputs: typing, steppers, presets and units."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from pyrules.core.errors import InputError
from pyrules.core.fields import Field, Numeric, as_text
from pyrules.core.numbers import plain
from pyrules.core.units import OFFERED, Unit
from pyrules.views.controls import State
from pyrules.views.forms import from_link, state_of, to_link, usual_unit, written_unit
from pyrules.web.screen import Screen


class FormScreen(Screen):
    """An input's key is its name, with `.id` after it where a screen has one for each character."""

    fields: Mapping[str, Field]

    def open(self) -> None:
        self.units: dict[str, Unit | None] = {}

    def put(self, key: str, text: str) -> None:
        """Keep an input's text, as a link would spell it."""
        self.texts[key] = text

    def text_of(self, key: str) -> str | None:
        return self.texts.get(key)

    def standing_text(self, key: str) -> str:
        """What an input counts as while nothing is typed in it."""
        return self.field(key).default_text

    def field(self, key: str) -> Field:
        return self.fields[key.partition(".")[0]]

    def unit(self, key: str) -> Unit | None:
        field = self.field(key)
        if not isinstance(field, Numeric) or field.unit is None:
            return None
        if key not in self.units:  # Only at first, or the unit would change under the typing.
            self.units[key] = written_unit(field.unit, self.text_of(key) or "")
        return self.units[key] or usual_unit(field.unit, self.context.metric)

    def state(self, key: str, values: Mapping[str, Any], error: str = "") -> State:
        state = state_of(self.field(key), self.text_of(key), values, self.unit(key), error)
        return state if state.key == key else state._replace(key=key)

    def on_input(self, name: str, text: str) -> None:
        is_field = name.partition(".")[0] in self.fields
        self.put(name, to_link(self.field(name), text, self.unit(name)) if is_field else text)

    def on_preset(self, name: str, value: str) -> None:
        self.put(name, value)

    def on_unit(self, name: str, symbol: str) -> None:
        """The number stays as it is, and now counts in the new unit."""
        field = self.field(name)
        if isinstance(field, Numeric) and field.unit:
            shown = from_link(field, self._current(name), self.unit(name))
            self.units[name] = next(
                (u for u in OFFERED[field.unit.symbol] if u.symbol == symbol), field.unit
            )
            self.on_input(name, shown)

    def on_step(self, name: str, direction: str) -> None:
        field, unit = self.field(name), self.unit(name)
        if not isinstance(field, Numeric):
            return
        scale = field.unit.to(unit, 1) if field.unit and unit else Fraction(1)
        now = field.default if isinstance(field.default, int | Fraction) else None
        with suppress(InputError):
            now = field.parse(self._current(name))
        if now is None:
            stepped = Fraction(field.start)
        else:
            # From between two steps, land on the next one.
            steps = now * scale / field.step
            stepped = (steps // 1 + 1 if direction == "1" else -(-steps // 1) - 1) * Fraction(
                field.step
            )
        if field.low <= stepped / scale <= field.high:
            self.on_input(name, plain(stepped))
        else:
            self.put(name, as_text(field.low if stepped / scale < field.low else field.high))

    def _current(self, key: str) -> str:
        return (self.text_of(key) or "").strip() or self.standing_text(key)
