"""One event for several characters: each one's inputs, dice and harm."""

from functools import partial

from pyrules import catalogue
from pyrules.core.calculator import Everyone
from pyrules.core.evaluation import Evaluation, throw, throw_outstanding
from pyrules.core.fields import is_roll
from pyrules.core.result import Harm
from pyrules.table import casting, party, wounds
from pyrules.table.casting import Solution, roles_in
from pyrules.table.party import Member
from pyrules.web.rolling_screen import APPLIED, RollingScreen, has_outstanding

MOST_AT_ONCE = 30
WHO = "who"


class PartyEvent(RollingScreen):
    def open(self) -> None:
        self.begin(catalogue.load(self.path.removeprefix("party/")))
        everyone = self.calculator.about.everyone
        assert everyone is not None
        self.everyone: Everyone = everyone
        fields = self.fields.values()
        self.own = [
            f
            for f in fields
            if f.name in everyone.each or (is_roll(f) and f.name not in everyone.shared)
        ]
        self.shared = [f for f in fields if f not in self.own and not f.fill]
        self.picks_skill = "chosen" in roles_in(self.calculator)["character"].values()
        self.solved: dict[str, tuple[object, Solution]] = {}
        self.solution = Solution(Evaluation({}, {}, None), {})

    def group(self) -> list[Member]:
        document = self.context.document
        return party.members(document, self.calculator.game, party.current_group(document))

    def present(self) -> list[Member]:
        group = self.group()
        if WHO in self.texts:
            return [member for member in group if member.id in self.texts[WHO].split()][
                :MOST_AT_ONCE
            ]
        return ([member for member in group if not member.is_foe] or group)[:MOST_AT_ONCE]

    def key_of(self, member: Member, name: str) -> str:
        return f"{name}.{member.id}" if self.fields.get(name) in self.own else name

    def text_of(self, key: str) -> str | None:
        return self.texts.get(key, self.texts.get(key.partition(".")[0]))

    def inputs_of(self, member: Member) -> dict[str, str]:
        texts = {key: text for key, text in self.texts.items() if "." not in key and key != WHO}
        own = {field.name: self.texts.get(self.key_of(member, field.name)) for field in self.own}
        return texts | {name: text for name, text in own.items() if text is not None}

    def solve(self, member: Member, texts: dict[str, str] | None = None) -> Solution:
        """Remembered, so that editing one character's row does not recompute the rest."""
        asked = (member.record, self.inputs_of(member) if texts is None else texts.copy())
        if member.id not in self.solved or self.solved[member.id][0] != asked:
            self.solved[member.id] = (
                asked,
                casting.solve(self.calculator, asked[1], {"character": [member]}),
            )
        return self.solved[member.id][1]

    def evaluate(self, member: Member, texts: dict[str, str] | None = None) -> Evaluation:
        return self.solve(member, texts).evaluation

    def on_roll(self, name: str, value: str) -> None:
        present = self.present()
        if not any(has_outstanding(self.evaluate(m).result, self.inputs_of(m)) for m in present):
            self.clear_rolls()
        for member in present:
            thrown = throw_outstanding(
                partial(self.evaluate, member), self.inputs_of(member), self.context.random
            )
            result = self.solved[member.id][1].evaluation.result
            for roll, each in thrown.items():
                self.keep_throw(self.key_of(member, roll), each, result)
            self.write_log(self.evaluate(member), member.name, member.id)

    def on_roll_one(self, name: str, value: str) -> None:
        roll, _, member_id = name.partition(".")
        member = next(m for m in self.present() if member_id in ("", m.id))
        result = self.evaluate(member).result
        if result and roll in result.rolls:
            self.keep_throw(name, throw(result.rolls[roll], self.context.random), result)
            self.on_commit(name, "")

    def on_commit(self, name: str, text: str) -> None:
        member_id = name.partition(".")[2]
        if self.is_dice(name):
            for member in self.present():
                if member_id in ("", member.id):
                    self.write_log(self.evaluate(member), member.name, member.id)

    def unapplied(self) -> list[tuple[Member, Harm]]:
        results = [(member, self.evaluate(member).result) for member in self.present()]
        harms = [(member, result.harm or Harm()) for member, result in results if result]
        return [
            (member, harm)
            for member, harm in harms
            if not wounds.is_settled(self.context.document, member, harm, self.wound_of(member))
        ]

    def wound_of(self, member: Member) -> str:
        return self.texts.get(f"{APPLIED}.{member.id}", "")

    def on_apply(self, name: str, value: str) -> None:
        harms = [(member, harm) for member, harm in self.unapplied() if name in ("", member.id)]
        earlier = {member.id: self.wound_of(member) for member, _ in harms}
        made = wounds.inflict(self.store, harms, self.calculator.about.title, earlier)
        for member_id, wound in made.items():
            self.note_applied(f"{APPLIED}.{member_id}", wound)

    on_apply_to_all = on_apply  # Unlike one character's row, this has no Undo beside it.
