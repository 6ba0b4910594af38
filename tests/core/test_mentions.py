import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.core.fields import Choice, Measure, Text, Total, Whole
from pyrules.core.mentions import mentioned
from pyrules.core.units import POUNDS, SECONDS, YARDS

FIELDS = [
    field.bound(name, 1)
    for name, field in {
        "yards": Measure("Height", YARDS, 1000),
        "rare": Measure("Rope", YARDS, more=True),
        "load": Measure("Load", POUNDS, fill="load"),
        "before": Measure("Before", SECONDS),
        "after": Measure("After", SECONDS),
        "dr": Whole("DR", 0, 100),
        "name": Text("Name"),
        "size": Choice("Size", {"30 ft": "Tall"}),
        "rolled": Total("Rolled"),
    }.items()
]


@pytest.mark.parametrize(
    ("query", "yards"),
    [
        ("fall 30 ft", "30 ft"),
        ("30FT, onto 2 ogres", "30ft"),
        ("a 30-foot drop", "30-foot"),
        ("fall 1½ ft?", "1 1/2 ft"),
        ("fall 5 ft 6 in", "5 ft 6 in"),
        ("fall 5'6\" in 3 seconds", "5'6\""),
        ("fall 30", None),
        ("fall 30 in the dark", None),
        ("fall 10 ft and then 5 yd", None),
        ("fall 10-20 ft", None),
        ("fall 1,500 ft", None),
        ("fall 1 200 ft", "1 200 ft"),
        ("fall 9 km", None),
        ("fall with 20 lb", None),
        ("", None),
    ],
)
def test_a_figure_goes_only_where_there_is_no_doubt(query, yards):
    assert mentioned(query, FIELDS) == ({"yards": yards} if yards else {})


@given(st.text("0123456789 ftmind'\",./-½", max_size=60))
def test_whatever_is_carried_can_be_read(query):
    for name, text in mentioned(query, FIELDS).items():
        assert name == "yards"
        assert 0 <= FIELDS[0].read(text) <= 1000
