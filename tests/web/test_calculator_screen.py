import re
import subprocess
import sys

import pytest

from pyrules import catalogue
from tests.web.driver import Driver


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [("5", "1", "6"), ("2.5", "1", "3"), ("2.5", "-1", "2"), ("0", "-1", "0"), ("x", "1", "6")],
)
def test_a_stepper_lands_on_the_next_step_within_the_limits(start, direction, end):
    app = Driver(f"gurps/falling?yards={start}").do("step", "yards", direction)
    assert app.link.texts["yards"] == end


def test_another_unit_is_written_out_in_the_link():
    app = Driver("gurps/falling").do("unit", "yards", "ft").type(yards=30)
    assert (app.link.texts["yards"], app.value("damage")) == ("30 ft", "3d")


@pytest.mark.parametrize(
    ("link", "name", "unit", "shown"),
    [
        ("gurps/falling?yards=30+ft", "yards", "ft", "30"),
        ("gurps/falling?yards=30+Feet", "yards", "ft", "30"),
        ("gurps/falling?yards=30’", "yards", "ft", "30"),
        ("gurps/falling?yards=2,5m", "yards", "m", "2,5"),
        ("gurps/falling?yards=-5+m", "yards", "m", "-5"),
        ("gurps/falling?yards=5+ft+6+in", "yards", "yd", "5 ft 6 in"),
        ("gurps/falling?yards=9+yd+2+ft", "yards", "yd", "9 yd 2 ft"),
        ("gurps/falling?yards=3+kg", "yards", "yd", "3 kg"),
        ("party/gurps/falling?yards=30+ft", "yards", "ft", "30"),
        ("mneme/scene?range_m=2+km", "range_m", "km", "2"),
    ],
)
def test_a_link_opens_in_the_unit_it_was_written_in(link, name, unit, shown):
    app = Driver()
    app.import_party()
    markup = app.open(link).markup
    assert re.search(f'data-unit-of="{name}".*?<option selected>(.*?)<', markup)[1] == unit
    assert re.search(f'<input id="in-{name}"[^>]* value="(.*?)"', markup)[1] == shown


def test_the_next_number_counts_in_the_links_unit_and_typing_never_changes_the_unit():
    assert Driver("gurps/falling?yards=30+ft").type(yards=60).link.texts["yards"] == "60 ft"
    assert Driver("gurps/falling").type(yards="5 m").type(yards=6).link.texts["yards"] == "6"


def test_a_rolled_total_goes_when_its_dice_change_and_a_typed_one_stays():
    assert "rolled" not in Driver("gurps/falling").do("roll").type(yards=20).link.texts
    app = Driver("gurps/falling").type(rolled=3, yards=20)
    assert "4d cannot come to 3" in app.text


def test_a_bare_link_follows_the_setting_and_one_with_inputs_does_not():
    app = Driver("settings").type(rules="book")
    assert app.open("gurps/falling").value("velocity") == "10"
    assert app.open("gurps/falling?yards=5").value("velocity") == "null"


def test_picking_a_character_replaces_what_was_typed_and_typing_overrides_it():
    app = Driver()
    bram = app.import_party()["Bram"]
    app.open("gurps/falling?dr=9&rolled=10").type(character=bram)
    assert app.value("injury") == "8"  # His mail stops 2 of crushing.
    assert "From Bram's" in app.text
    assert app.type(dr=9).value("injury") == "1"


def test_a_result_is_applied_once_and_shows_the_rolls_due():
    app = Driver()
    cleo = app.import_party()["Cleo"]
    app.open(f"gurps/falling?character={cleo}&rolled=6").do("apply", cleo)
    app.open(str(app.link))
    assert "Cleo is at 5/11 HP." in app.text
    assert "major wound" in app.text.lower()
    assert "Apply 6 HP" not in app.text
    assert "Apply 6 HP to Cleo" in app.do("take_back", app.link.texts["applied"]).text


def test_a_toast_goes_once_its_undo_would_take_back_something_else():
    app = Driver()
    cleo = app.import_party()["Cleo"]
    assert "Import Dunstan" in app.toast
    app.open(f"gurps/falling?character={cleo}&rolled=6").do("apply", cleo)
    assert app.toast == ""


def test_a_lead_carries_the_numbers_the_character_and_the_rules():
    app = Driver()
    bram = app.import_party()["Bram"]
    app.open(f"gurps/falling?character={bram}&yards=10&rules=book").follow("Landing on someone")
    assert app.link == (
        "gurps/collision",
        {"hp": "15", "velocity": "15", "character": bram, "rules": "book"},
    )


def test_a_lead_keeps_the_rules_of_its_answer_whatever_the_setting():
    app = Driver("settings").type(rules="book").open("gurps/falling?yards=5")
    assert "rules" not in app.follow("Landing on someone").link.texts


def test_one_characters_wound_does_not_count_as_applied_to_another():
    app = Driver()
    ids = app.import_party()
    app.open(f"gurps/falling?character={ids['Ada']}&rolled=6").do("apply", ids["Ada"])
    assert "Apply 4 HP to Bram" in app.open(str(app.link).replace(ids["Ada"], ids["Bram"])).text


def test_a_change_after_applying_corrects_the_wound_and_new_dice_add_one():
    app = Driver()
    cleo = app.import_party()["Cleo"]
    app.open(f"gurps/falling?character={cleo}&rolled=5").do("apply", cleo)
    assert "Cleo is at 6/11 HP." in app.follow("Injury in detail").text
    assert "Cleo is at 8/11 HP." in app.type(dr=2).do("apply", cleo).text
    assert "Cleo is at 6/11 HP." in app.type(rolled=4).do("apply", cleo).text
    assert "Change Cleo's loss to nothing" in app.type(dr=9).text
    assert "8 /11" in app.do("apply", cleo).open("party").text


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize(
    "actions",
    [
        [("roll",)],
        [("roll_one", "knockdown_roll")],
        [("input", "knockdown_roll", "1"), ("input", "knockdown_roll", "12")],
    ],
)
def test_the_knockdown_roll_after_a_wound_is_not_a_second_wound(actions, reloads):
    app = Driver()
    cleo = app.import_party()["Cleo"]
    app.open(f"gurps/injury?character={cleo}&rolled=6").do("apply", cleo)
    if reloads:
        app.open(str(app.link))
    for action in actions:
        app.do(*action)
    assert app.link.texts["knockdown_roll"]
    assert "Cleo is at 5/11 HP." in app.text
    assert "applied" not in app.do("roll").link.texts


def test_one_members_new_dice_leave_the_others_wounds_applied():
    app = Driver()
    ids = app.import_party()
    ada, cleo = ids["Ada"], ids["Cleo"]
    app.open(f"party/gurps/falling?who={ada}+{cleo}&rolled=6").do("apply_to_all")
    app.do("input", f"rolled.{cleo}", "3")
    assert "Apply 3 HP to Cleo" in app.text
    assert "Ada is at" in app.text
    assert f"applied.{ada}" in app.do("roll").link.texts  # Only her Acrobatics was outstanding.
    assert f"applied.{ada}" not in app.do("roll").link.texts


@pytest.mark.parametrize(
    ("query", "link"),
    [
        ("fall 30 ft", "#/gurps/falling?yards=30+ft"),
        ("Falls 9,5 M onto spikes", "#/gurps/falling?yards=9%2C5+m"),
        ("2d+1", "#/gurps/dice?dice=2d%2B1"),
        ("throw a 5 lb rock 20 yards", "#/gurps/throwing?pounds=5+lb&target_yards=20+yards"),
        ("hold breath for 2 minutes", "#/gurps/holding-breath?needed_seconds=2+minutes"),
        ("crash at 60 miles an hour", "#/gurps/collision?velocity=60+miles+an+hour"),
        ("explosion 6dx2 at 3 yd", "#/gurps/explosion?damage=6dx2&yards=3+yd"),
        ("spot at 200 m", "#/mneme/spotting?range_m=200+m"),
        ("shoot at 100 yards", "#/gurps/ranged?range_yards=100+yards"),
        ("run 100 yards", "#/gurps/movement?distance_yards=100+yards"),
        ("rule of 16", "#/gurps/rule-of-16"),
        ("jump 12 ft", "#/gurps/jumping"),
        ("backup 2026", "#/settings"),
    ],
)
def test_search_carries_its_figures_to_the_first_match(query, link):
    app = Driver().type(q=query)
    assert f'<h2>Found</h2><ul><li><a href="{link}">'.replace("&", "&amp;") in app.markup
    assert str(app.do("enter").link) == link


def test_search_says_where_a_figure_will_go_and_keeps_the_rules_in_use():
    app = Driver("gurps/falling").type(rules="book").open("").type(q="fall 30 ft")
    assert "Falling GURPS Height: 30 ft" in app.text
    assert app.do("enter").link.texts == {"yards": "30 ft", "rules": "book"}


@pytest.mark.parametrize(("rules", "other"), [("house", "book"), ("book", "house")])
def test_the_gm_screen_has_only_the_tables_of_the_rules_in_use(rules, other):
    app = Driver("gurps/throwing").type(rules=rules).do("pin").open("screen")
    assert f"({rules})" in app.text
    assert f"({other})" not in app.text
    assert "Speed and range" in app.text


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("2d+1", "Dice"),
        ("backup", "Settings"),
        ("gm screen", "GM screen"),
        ("death check", "Injury"),
    ],
)
def test_search_finds_dice_and_the_apps_own_screens(query, first):
    assert f"Found {first} " in Driver().type(q=query).text


def test_search_admits_to_a_rule_that_is_not_here():
    assert "Nothing matches" in Driver().type(q="first aid").text


_LOADED = """
import sys
from pyrules.catalogue import Index
from pyrules.web.app import App
from pyrules.web.screen import Context
from pyrules.core.calculator import Game
from pyrules.core.search import Entry
from tests.table.shelves import empty_store

paths = sys.argv[1:]
index = Index({"gurps": Game("", ())}, {path: Entry(path, "", "", "", "", "") for path in paths})
app = App(Context(empty_store(), index, int))
for path in ["", *paths]:
    app.handle("open", "", f"#/{path}")
    app.handle("settle")
    games = [name for name in sys.modules if name.startswith(("pyrules.gurps.", "pyrules.mneme."))]
    print(*(name for name in games if ".common" not in name))
    for name in games:
        del sys.modules[name]
"""


def test_a_screen_loads_its_own_rule_module_and_no_other():
    paths = catalogue.calculator_ids()
    loaded = subprocess.check_output([sys.executable, "-c", _LOADED, *paths], text=True)
    own = [f"pyrules.{path.replace('/', '.').replace('-', '_')}" for path in paths]
    assert loaded.splitlines() == ["", *own]
