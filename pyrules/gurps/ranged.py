from bisect import bisect_right
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from pyrules.core.calculator import calculator
from pyrules.core.dice import THREE_DICE
from pyrules.core.exhibits import Shares, Table, chance_bar
from pyrules.core.fields import Choice, Measure, Switch, Whole
from pyrules.core.numbers import count, show
from pyrules.core.odds import chance_of
from pyrules.core.result import Result
from pyrules.core.units import YARDS, YARDS_A_SECOND
from pyrules.gurps import SHOOTING
from pyrules.gurps.common.damage_inputs import HalfDamageRange, Location, MaxRange
from pyrules.gurps.common.distance import SPEED_RANGE, damage_share, look_up_range
from pyrules.gurps.common.inputs import MAX_LEVEL, HitRoll, Modifier, Skill
from pyrules.gurps.common.locations import HIT_LOCATIONS, LOCATIONS
from pyrules.gurps.common.rolls import Check, check, hits_scored, modified

_RAPID_FIRE_STARTS = (5, 9, 13, 17, 25, 50, 100)
RAPID_FIRE = Table(
    "Rapid fire",
    ("Shots", "Bonus"),
    [
        *(
            (f"{low}–{high - 1}", f"+{bonus}")
            for bonus, (low, high) in enumerate(pairwise(_RAPID_FIRE_STARTS), 1)
        ),
        ("Each doubling", "+1 more"),
    ],
)
_MANEUVERS = {"attack": "Attack", "all-out": "All-Out Attack", "move-and-attack": "Move and Attack"}
_RANGES = {"Room": "5", "Street": "20", "Field": "100"}


def rapid_fire_bonus(shots: int) -> int:
    return (
        bisect_right(_RAPID_FIRE_STARTS, shots) if shots < 100 else 6 + (shots // 100).bit_length()
    )


def aim_bonus(accuracy: int, seconds: int, *, braced: bool) -> int:
    return accuracy + min(seconds - 1, 2) + braced if seconds else 0


@calculator(
    title="Ranged attack",
    section=SHOOTING,
    summary="Range, speed, aim and rapid fire",
    words="ranged combat, shoot, shoot at, bow, gun, arrow, sniper, aim, burst, full auto, "
    "speed range table",
    source="B372–374, B548, B550",
    answers={
        "speed_range_modifier": "Speed and range",
        "effective_skill": "Effective skill",
        "chance": "Hits",
        "hits": "Shots that hit",
        "half_damage": "Half damage",
    },
    tables=(SPEED_RANGE, RAPID_FIRE, HIT_LOCATIONS),
)
def ranged(
    *,
    skill: Skill = 14,
    range_yards: Annotated[Fraction, Measure("Range", YARDS, 10**9, presets=_RANGES)] = Fraction(
        10
    ),
    aim_seconds: Annotated[int, Whole("Seconds of aim", 0, 3600)] = 0,
    accuracy: Annotated[
        int, Whole("Accuracy", 0, 50, when=lambda values: values["aim_seconds"])
    ] = 0,
    braced: Annotated[bool, Switch("Braced", when=lambda values: values["aim_seconds"])] = False,
    shots: Annotated[int, Whole("Shots", 1, 100_000)] = 1,
    recoil: Annotated[int, Whole("Recoil", 1, 50, when=lambda values: values["shots"] > 1)] = 1,
    location: Location = "torso",
    speed: Annotated[
        Fraction, Measure("Target's speed", YARDS_A_SECOND, 10**9, more=True)
    ] = Fraction(0),
    size_modifier: Annotated[
        int, Whole("Target's Size Modifier", -30, 30, fill="foe.size_modifier", more=True)
    ] = 0,
    maneuver: Annotated[str, Choice("Maneuver", _MANEUVERS, more=True)] = "attack",
    bulk: Annotated[int, Whole("Bulk", -20, 0, more=True)] = -2,
    partial_cover: Annotated[bool, Switch("Target in partial cover", more=True)] = False,
    low_posture: Annotated[bool, Switch("Target crouching or prone", more=True)] = False,
    darkness: Annotated[int, Whole("Darkness", -10, 0, more=True)] = 0,
    modifier: Modifier = 0,
    half_damage_yards: HalfDamageRange = None,
    max_yards: MaxRange = None,
    roll: HitRoll = None,
) -> Result:
    """Add the target's speed to its range and look the sum up. Aiming gives the weapon's Accuracy,
    +1 after two seconds, +2 after three, and +1 when braced. Many shots give a bonus, and
    each full Recoil of margin lands another of them.

    All-Out Attack is +1. Move and Attack loses the aim and takes −2 or Bulk, whichever is worse.
    Partial cover and a low posture are −2 each. Damage halves from 1/2D, and nothing carries past
    Max.
    """
    result = Result()
    share = damage_share(result, range_yards, half_damage_yards, max_yards)
    distance = look_up_range(result, range_yards + speed)
    moving = maneuver == "move-and-attack"
    burst = rapid_fire_bonus(shots)
    if burst:
        result.mark(RAPID_FIRE, min(burst, len(RAPID_FIRE.rows)) - 1)
    result.mark(HIT_LOCATIONS, list(LOCATIONS).index(location))
    modifiers = {
        "speed and range": distance,
        "size": size_modifier,
        "aim": 0 if moving else aim_bonus(accuracy, aim_seconds, braced=braced),
        "rapid fire": burst,
        location: LOCATIONS[location].to_hit,
        _MANEUVERS[maneuver]: min(bulk, -2) if moving else int(maneuver == "all-out"),
        "cover": -2 * partial_cover,
        "posture": -2 * low_posture,
        "darkness": darkness,
        "other": modifier,
    }
    effective = modified(result, "Skill", skill, modifiers)
    result.give(speed_range_modifier=distance, effective_skill=effective)
    if not share:
        result.give(chance=Fraction(0), hits=0)
        return result.say("Out of range.")
    shot = check(result, "To hit", effective, roll)
    result.give(chance=shot.chance, half_damage=None if half_damage_yards is None else share < 1)
    halved = "Half damage at this range." if share < 1 else ""
    if shots > 1 and shot.chance:
        result.draw(lambda: _hits_chart(shot, shots, recoil))
    if not shot.settled:
        return result.say(f"Hit on {shot.odds}.", halved)
    hits = min(hits_scored(shot, recoil), shots)
    result.give(hits=hits)
    if shot.roll is None:
        return result.say(f"No shot: effective skill is {show(effective)}.")
    if not hits:
        result.lead("Who else is hit?", "gurps/wrong-target", skill=min(effective, MAX_LEVEL))
        result.lead(
            "Scatter", "gurps/scatter", margin=max(-shot.margin, 1), range_yards=range_yards
        )
        return result.say(f"A miss: {shot}.")
    if shots > 1:
        result.step(
            f"One hit, and one for each full {recoil} of margin, up to {show(shots)}: {hits}."
        )
    result.lead("Injury", "gurps/injury", "foe", location=location, damage_type="pi")
    return result.say(f"{count(hits, 'hit')}: {shot}.", halved)


def _hits_chart(shot: Check, shots: int, recoil: int) -> Shares:
    def hits(roll: int) -> int:
        return min(hits_scored(shot._replace(roll=roll), recoil), shots)

    bars = []
    for landed in sorted(set(map(hits, range(3, 19)))):
        rolls = {roll for roll in range(3, 19) if hits(roll) == landed}
        chance = chance_of(THREE_DICE, rolls.__contains__)
        bars.append(chance_bar(count(landed, "hit"), chance, shot.roll in rolls))
    return Shares("Shots that hit", bars)
