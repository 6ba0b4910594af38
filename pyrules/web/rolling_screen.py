"""What the screens that answer have in common: rules in force, dice, the log and wounds."""

from collections.abc import Callable, Iterable, Mapping

from pyrules.core.calculator import Calculator
from pyrules.core.evaluation import Evaluation, Thrown, outstanding
from pyrules.core.fields import as_text, is_roll
from pyrules.core.links import Link
from pyrules.core.result import Result
from pyrules.table import log, settings
from pyrules.table.casting import CAST_INPUTS, Solution
from pyrules.table.store import new_id
from pyrules.views import calculator as view
from pyrules.views.controls import State, control
from pyrules.views.forms import from_link
from pyrules.views.markup import Html, spoken
from pyrules.web.form_screen import FormScreen

APPLIED = "applied"  # In a link: the wound that this answer has already become.


class RollingScreen(FormScreen):
    calculator: Calculator[...]
    solution: Solution  # The one last drawn.

    def begin(self, calculator: Calculator[...]) -> None:
        super().open()
        self.calculator, self.fields = calculator, calculator.fields
        self.thrown: dict[str, tuple[str, Thrown]] = {}  # Each roll made here, with its dice.
        self.shown_rolls: set[str] = set()
        self.logged: dict[str, tuple[str, dict[str, str]]] = {}  # Each one's last entry and inputs.
        self.blows: dict[str, set[str]] = {}
        for key, wound in self.texts.items():
            if key.partition(".")[0] == APPLIED:
                self.note_applied(key, wound)
        # A link with inputs means the same on every phone. A bare one follows the setting.
        is_bare = set(self.texts) <= set(CAST_INPUTS)
        if is_bare and "rules" in self.fields and self.context.by_the_book:
            self.texts["rules"] = "book"
        settings.visit(self.store, self.path)

    def on_input(self, name: str, text: str) -> None:
        super().on_input(name, text)
        self.thrown.pop(name, None)
        if name == "rules":
            settings.choose(self.store, "rules", text)

    def put(self, key: str, text: str) -> None:
        super().put(key, text)
        self._end_blows_of(key)

    def is_dice(self, key: str) -> bool:
        field = self.fields.get(key.partition(".")[0])
        return field is not None and is_roll(field)

    def note_applied(self, key: str, wound: str) -> None:
        """Keep the wound that this answer has become, and which dice had been thrown for it."""
        self.texts[key] = wound
        owner = key.partition(".")[2]
        dice = [die.partition(".") for die in filter(self.is_dice, self.texts) if self.texts[die]]
        self.blows[key] = {name for name, _, whose in dice if whose in ("", owner)}

    def _end_blows_of(self, key: str) -> None:
        """To throw a wound's dice again is a new blow. A later roll, or other change, is not."""
        name, _, whose = key.partition(".")
        for applied, dice in self.blows.items():
            if name in dice and whose in ("", applied.partition(".")[2]):
                self.texts.pop(applied, None)

    def clear_rolls(self) -> None:
        for key in list(filter(self.is_dice, self.texts)):
            del self.texts[key]
            self._end_blows_of(key)
        self.thrown.clear()
        self.logged.clear()

    def on_forget(self, name: str, value: str) -> None:
        self.texts.pop(name, None)

    def keep_throw(self, key: str, thrown: Thrown, result: Result | None) -> None:
        roll = result.rolls.get(key.partition(".")[0]) if result else None
        self.put(key, thrown.text)
        self.thrown[key] = (f"{roll.repeats}×{roll.dice}" if roll else "", thrown)

    def drop_stale_throws(
        self, evaluate: Callable[[], Evaluation], key_of: Callable[[str], str]
    ) -> Evaluation:
        """A total rolled here goes when its dice change. One that was typed is never removed."""
        while True:
            evaluation = evaluate()
            rolls = evaluation.result.rolls if evaluation.result else {}
            stale = [name for name in evaluation.errors if key_of(name) in self.thrown]
            stale += [
                name
                for name, roll in rolls.items()
                if self.thrown.get(key_of(name), ("",))[0]
                not in ("", f"{roll.repeats}×{roll.dice}")
            ]
            if not stale:
                return evaluation
            for key in map(key_of, stale):
                del self.thrown[key]
                self.texts.pop(key, None)

    def answered_state(self, key: str, solution: Solution) -> State:
        """An input, with what the sheet and the result have to say about it."""
        field = self.field(key)
        values, errors, result = solution.evaluation
        state = self.state(key, values, errors.get(field.name, ""))
        if filled := solution.filled.get(field.name):
            text = from_link(field, filled.text, self.unit(key))
            is_typing = self.text_of(key) is not None
            state = state._replace(
                text="" if is_typing else text, placeholder=text, hint=f"From {filled.source}."
            )
        if result and field.name in result.hints:
            state = state._replace(hint=spoken(result.hints[field.name], self.context.metric))
        return self._roll_state(state, result) if is_roll(field) else state

    def _roll_state(self, state: State, result: Result | None) -> State:
        key = state.key
        if result is None:  # Keep the dice where they were while a mistake is put right.
            return state._replace(hidden=not (key in self.shown_rolls or state.error))
        roll = result.rolls.get(key.partition(".")[0])
        if roll is None:
            self.shown_rolls.discard(key)
            return state._replace(hidden=True)
        self.shown_rolls.add(key)
        faces = self.thrown[key][1].faces if key in self.thrown else []
        dice = f"{roll.repeats} × {roll.dice}" if roll.repeats > 1 else str(roll.dice)
        showed = f" Showed {', '.join(map(str, faces))}." if 1 < len(faces) <= 12 else ""
        hint = f"{dice}: {roll.odds}.{showed}" if roll.odds else ""
        if not roll.can_be_thrown:
            hint = "Too many dice to roll here: at most 1,000."
        return state._replace(hint=hint, can_roll=roll.can_be_thrown)

    def controls(self, keys: Iterable[str], solution: Solution) -> dict[str, Html]:
        return {
            f"field-{key}": control(self.field(key), self.answered_state(key, solution))
            for key in keys
        }

    def reference_parts(self) -> dict[str, Html]:
        metric, result = self.context.metric, self.solution.evaluation.result
        return {
            "pin": view.pin_button(self.path in settings.pins(self.context.document)),
            "rule": view.rule(self.calculator, metric),
            "tables": view.tables(self.calculator, result.marked if result else {}, metric),
        }

    def onward(self, path: str, texts: Mapping[str, str]) -> Link:
        """A link to a consequence, under the rules that gave this answer."""
        rules = self.solution.evaluation.values.get("rules") or self.texts.get("rules")
        is_book = (rules or self.context.setting("rules")).lower() == "book"
        return Link(path, {**texts, "rules": "book"} if is_book else texts)

    def write_log(self, evaluation: Evaluation, who: str = "", who_id: str = "") -> None:
        """Log with the sheet's figures written out, so the entry outlives the character."""
        values, _, result = evaluation
        if result is None or not any(values[name] not in (None, ()) for name in result.rolls):
            return
        texts = {
            name: as_text(values[name])
            for name, field in self.fields.items()
            if as_text(values[name])
            and (
                values[name] != field.default
                or not (field.more or field.when or values[name] is False)
            )
            and (not is_roll(field) or name in result.rolls)
        }
        link = str(Link(self.calculator.id, texts))
        entry_id, earlier = self.logged.get(who_id or who, ("", {}))
        if earlier == texts:
            return
        if not earlier or not earlier.items() <= texts.items():
            entry_id = new_id()  # Otherwise these are further dice for the same entry.
        self.logged[who_id or who] = entry_id, texts
        title = self.calculator.about.title + (f", {who}" if who else "")
        headline = f"{result.headline} {result.detail}".strip()
        working = [*result.working, *(f"Ruling: {ruling}" for ruling in result.rulings)]
        time = int(self.context.clock())
        log.record(self.store, log.Entry(entry_id, time, title, link, headline, working))


def has_outstanding(result: Result | None, texts: Mapping[str, str]) -> bool:
    return bool(result and outstanding(result, texts))


def can_roll(result: Result | None) -> bool:
    return bool(result and any(roll.can_be_thrown for roll in result.rolls.values()))
