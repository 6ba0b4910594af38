"""Mneme's scene: the Difficulty calculator, with its inputs kept for the scene, targets and PCs."""

from functools import cache
from itertools import filterfalse

from pyrules import catalogue
from pyrules.core.answers import as_words
from pyrules.core.evaluation import Evaluation
from pyrules.core.fields import Text, is_roll
from pyrules.core.links import Link
from pyrules.core.result import Result
from pyrules.core.units import KPH, METRES
from pyrules.mneme.common.inputs import PC, TARGET
from pyrules.table import party, scene
from pyrules.table.casting import Solution
from pyrules.table.document import Record
from pyrules.views import calculator as view
from pyrules.views.controls import State, control
from pyrules.views.forms import form_frame
from pyrules.views.markup import Html, Page, button, html, icon, slot
from pyrules.web.calculator_screen import CalculatorScreen

_NAME = Text("Name")
_FOR_ONE_ROLL = ("aim", "reckless")
_SEEN = (
    *("range_m", "stance", "cover", "behind_slope", "concealment", "speed_kph", "size_m"),
    *("terrain", "weather", "base", "rules", "character"),
)


@cache
def _frame() -> Html:
    fields = view.form_fields(catalogue.load("mneme/difficulty"))
    each_turn = [slot("cast"), slot("targets"), form_frame(filter(is_roll, fields))]
    rest = form_frame(filterfalse(is_roll, fields), {TARGET: slot("target-name")})
    return view.frame("Scene", html("{}{}", each_turn, rest), has_rules=True)


class SceneScreen(CalculatorScreen):
    def open(self) -> None:
        self.begin(catalogue.load("mneme/difficulty"))
        self._pairing = ""
        # What a link says of the scene joins it. The PC comes first, since some of it is theirs.
        for key in ("character", *self.fields):
            is_spent = key in _FOR_ONE_ROLL and "faces" in self.texts
            if key in self.texts and key != "rules" and not is_spent:
                self.put(key, self.texts[key])
        self.solved: dict[str, tuple[dict[str, str], Solution]] = {}
        self.on_refresh()

    def _inputs_for(self, target_id: str) -> dict[str, str]:
        stored = scene.conditions(self.context.document, target_id)
        known = {
            name: text
            for name, text in stored.items()
            if name in self.fields or name == "character"
        }
        if target_id != scene.current_target(self.context.document):
            known.pop("aim", None)
        return known | {"rules": self.texts.get("rules", self.context.setting("rules"))}

    def inputs(self) -> dict[str, str]:
        return self._inputs_for(scene.current_target(self.context.document)) | self.texts

    def text_of(self, key: str) -> str | None:
        return self._now.get(key)

    def evaluate(self) -> Evaluation:
        target = scene.current_target(self.context.document)
        pairing = f"{self._inputs_for(target)['character']} {target}"
        if self._pairing not in ("", pairing):
            self.clear_rolls()  # They were thrown by or at someone else.
        self._pairing = pairing
        self._now = self.inputs()
        return super().evaluate()

    def put(self, key: str, text: str) -> None:
        if self.is_dice(key):
            self.texts[key] = text
            return
        field = self.fields.get(key)
        self.texts.pop(key, None)
        if key == "name" or (field and field.group == TARGET):
            scene.set_for_target(self.store, key, text)
        elif field and field.group == PC:
            scene.set_for_pc(self.store, key, text)
        elif key != "rules":
            scene.set_for_scene(self.store, key, text)

    def who(self) -> str:
        document = self.context.document
        pc = party.find(document, self.inputs().get("character", ""))
        target = scene.name_of(scene.targets(document)[scene.current_target(document)])
        return f"{pc.name if pc else 'PC'} against {target}"

    def write_log(self, evaluation: Evaluation, who: str = "", who_id: str = "") -> None:
        """A roll spends the PC's aim and recklessness. They stay in the link, with its dice."""
        super().write_log(evaluation, who, who_id)
        if evaluation.result and evaluation.values["faces"]:
            self.texts |= {key: self._now[key] for key in _FOR_ONE_ROLL if key in self._now}
            scene.spend(self.store, _FOR_ONE_ROLL)

    def clear_rolls(self) -> None:
        super().clear_rolls()
        for key in _FOR_ONE_ROLL:
            self.texts.pop(key, None)

    def on_select(self, name: str, value: str) -> None:
        scene.select(self.store, name)

    def on_attack(self, name: str, value: str) -> None:
        self.on_select(name, value)
        self.on_roll()

    def on_add_target(self, name: str, value: str) -> None:
        scene.add_target(self.store, like=name)

    def on_remove_target(self, name: str, value: str) -> None:
        scene.remove_target(self.store, name)

    def on_new_scene(self, name: str, value: str) -> None:
        scene.clear(self.store)
        self.clear_rolls()

    def frame(self) -> Html:
        return _frame()

    def page(self) -> Page:
        page = super().page()
        document = self.context.document
        current = scene.current_target(document)
        name = control(
            _NAME,
            State("name", scene.targets(document)[current].get("name", ""), placeholder="Target"),
        )
        return page._replace(
            parts={**page.parts, "target-name": name, "targets": self._targets(current)}
        )

    def on_advise(self, name: str, value: str) -> None:
        self.context.effects["show"] = "late"

    def _shortcut(self, result: Result) -> Html:
        return button("What would help", "advise", style="quiet")

    def _leads(self, result: Result) -> list[tuple[str, Link]]:
        texts = self.inputs() | {name: filled.text for name, filled in self.solution.filled.items()}
        texts.pop("character", None)
        seen = {name: text for name, text in self.inputs().items() if name in _SEEN}
        return [
            ("Spot this target", Link("mneme/spotting", seen)),
            ("This attack as a link", Link(self.calculator.id, texts)),
        ]

    def _targets(self, current: str) -> Html:
        targets = scene.targets(self.context.document)
        self.solved = {key: solved for key, solved in self.solved.items() if key in targets}
        rows = [
            self._row(key, record, is_current=key == current) for key, record in targets.items()
        ]
        actions = []
        if len(targets) < scene.MAX_TARGETS:
            actions.append(button("Add", "add_target", says="Add a target"))
            actions.append(button("Copy", "add_target", current, says="Copy this target"))
        if len(targets) > 1:
            actions.append(button("Remove", "remove_target", current, says="Remove this target"))
        actions.append(button("Clear", "new_scene", says="Clear the scene"))
        return html(
            '<section class="card"><h2>Targets</h2><ul class="targets">{}</ul>'
            '<div class="chips">{}</div></section>',
            rows,
            actions,
        )

    def _row(self, target_id: str, record: Record, *, is_current: bool) -> Html:
        texts = self._inputs_for(target_id)
        if target_id not in self.solved or self.solved[target_id][0] != texts:
            self.solved[target_id] = (
                texts,
                self.solution if texts == self._now else self.solve(texts),
            )
        values, _, result = self.solved[target_id][1].evaluation
        name = scene.name_of(record)
        facts, difficulty, chance = ["needs checking"], "–", ""
        if result:
            facts = ["melee" if values["melee"] else METRES(values["range_m"]), values["stance"]]
            facts += [KPH(values["speed_kph"])] * bool(values["speed_kph"])
            facts += [f"cover: {values['cover']}"] * (values["cover"] != "none")
            difficulty = as_words(self.calculator.about, "difficulty", result.answer["difficulty"])
            chance = (
                as_words(self.calculator.about, "chance", result.answer["chance"])
                if result.answer["chance"]
                else "Impossible"
            )
        return html(
            '<li><button type="button" data-act="select" data-name="{}" aria-pressed="{}"><span>'
            "<b>{}</b><small>{}</small></span>"
            '<span class="difficulty"><span class="unseen">Difficulty </span><b>{}</b>'
            "<small>{}</small></span></button>{}</li>",
            target_id,
            "true" if is_current else "false",
            name,
            ", ".join(facts),
            difficulty,
            chance,
            button(icon("die"), "attack", target_id, style="die", says=f"Roll against {name}"),
        )
