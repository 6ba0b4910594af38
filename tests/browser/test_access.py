"""axe-core, narrow screens, large text and the keyboard."""

import pytest
from playwright.sync_api import expect

from pyrules.site.assemble import MODULES
from pyrules.table.contents import contents

SCREENS = [
    *("", "?q=grenade", "?q=zzzz", "?game=mneme", "?game=gurps", "party", "character"),
    *("gurps/falling?yards=x", "nowhere", *contents().entries),
    *("log", "settings", "screen", "about"),
]
_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""
_TOO_SMALL = """() => [...document.querySelectorAll("button, select, summary, input, a.chip")]
    .filter((control) => control.checkVisibility())
    .map((control) => control.closest("label") ?? control)
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
    .map(({ outerHTML }) => outerHTML.slice(0, 120))"""
# Arrow keys move within a group of radio buttons, so one of each group is enough.
_WALK = """() => {
    const all = [...document.querySelectorAll(
        ":is(main, nav) :is(a, button, input, select, textarea, summary, [tabindex='0'])",
    )].filter((control) => control.checkVisibility());
    const stopOf = (control) => (control.type === "radio" ? control.closest("fieldset") : control);
    const missed = new Set(all.map(stopOf)), covered = [];
    const note = () => {
        const control = document.activeElement;
        missed.delete(stopOf(control));
        const { x, y, width, height } = control.getClientRects()[0];
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        const cover = onTop?.closest(".answer, nav, .dock");
        if (cover && !cover.contains(control)) covered.push(control);
    };
    document.querySelector("h1").focus();
    addEventListener("keyup", note);
    const named = (controls) => [...controls].map(({ outerHTML }) => outerHTML.slice(0, 120));
    const finish = () => {
        removeEventListener("keyup", note);
        return { missed: named(missed), covered: named(covered) };
    };
    return { stops: missed.size, finish };
}"""


@pytest.fixture(scope="module")
def tab(new_phone):
    # Not as a mobile, which would hide an overflow by zooming out.
    with new_phone(is_mobile=False, viewport={"width": 320, "height": 640}) as phone:
        tab = phone.open("gurps/injury", until="offline")
        tab.tap("Pin")
        tab.import_sheets()
        tab.page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
        yield tab


@pytest.fixture(scope="module", params=SCREENS)
def page(tab, request):
    """A screen with its dice rolled and its folds open."""
    tab.go("party" if request.param == "character" else request.param)
    if request.param == "character":
        tab.page.get_by_role("link", name="Bram").tap()
        tab.expect_text("h1", "Character")
    if tab.find(".dock [data-act=roll]").count():
        tab.tap("Roll")
        tab.settle()
    tab.find("details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
    return tab.page


def test_every_screen_in_both_themes_at_320_px_and_with_text_at_200_percent(page):
    assert page.evaluate(_TOO_SMALL) == []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_VIOLATIONS) == []
    for size in ("200%", "100%"):
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_tab_reaches_every_control_and_none_is_under_the_answer_or_the_menu(page):
    walk = page.evaluate_handle(_WALK)
    stops = walk.evaluate("({ stops }) => stops")
    for key in ["Tab"] * stops + ["Shift+Tab"] * (stops - 1):
        page.keyboard.press(key)
    assert walk.evaluate("(walk) => walk.finish()") == {"missed": [], "covered": []}


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def test_a_roll_by_keyboard_alone_is_announced(new_phone):
    with new_phone(is_mobile=False, has_touch=False) as phone:
        tab = phone.open()
        page, keys = tab.page, tab.page.keyboard
        # The driver takes a moment to start watching for the chooser, and a key can beat it.
        page.on("filechooser", lambda _: None)
        tab_to(page, "[name=q]")
        keys.type("off a roof\n")
        expect(tab.find("h1")).to_be_focused()
        tab_to(page, "[name=yards]")
        keys.type("9")
        tab_to(page, "[data-act=step]")
        keys.press("Enter")
        expect(tab.input("yards")).to_have_value("10")
        tab_to(page, "[name=surface]")
        keys.press("ArrowLeft")
        tab_to(page, "[name=acrobatics]")
        keys.press("Space")
        announced = page.get_by_role("region", name="Answer").get_by_role("status")
        expect(announced).to_contain_text("2d impaling")
        tab_to(page, "summary")
        keys.press("Enter")
        expect(tab.input("acrobatics_skill")).to_be_visible()
        tab_to(page, "[data-act=roll]")
        keys.press("Enter")
        expect(announced).to_contain_text("HP of injury")
        expect(tab.find("[data-act=roll]")).to_be_focused()
        tab_to(page, "nav [href='#/party']")
        keys.press("Enter")
        tab.expect_text("h1", "Party")
        tab_to(page, "[type=file]")
        with page.expect_file_chooser():
            keys.press("Space")
