"""Runs the measures side by side, and prints them against their goals."""

import argparse
from collections.abc import Sequence
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from bench.measures import Launch, Subject, edit, slowed, subject
from bench.sites import (
    CHARACTERS,
    LOG_ENTRIES,
    long_campaign,
    site_with_one_rule_changed,
    stock_site,
)
from bench.stage import DIST
from pyrules import catalogue
from pyrules.site.folders import read_folder

SLOWDOWNS = {1: "", 4: ", CPU 4× slower"}
FULL = f"with {CHARACTERS} characters and {LOG_ENTRIES:,} rolls"
UNITS = {"ms": (1, 0), "ms each": (1, 1), "MB": (10**6, 2)}


def compare(name: str, ours: float, theirs: float, unit: str, must: float) -> None:
    scale, places = UNITS[unit]
    figures = " against ".join(f"{each / scale:,.{places}f}" for each in (ours, theirs))
    report(
        name, f"{figures} {unit}", f"**{ours / theirs:.3f}×**", f"{must}×", ours / theirs <= must
    )


def report(name: str, figures: str, result: str, must: str, is_met: bool) -> None:
    print(f"| {name} | {figures} | {result} | {must}{'' if is_met else ' MISSED'} |", flush=True)


def median_launches(subjects: Sequence[Subject], slowdown: int, rounds: int) -> list[Launch]:
    """Taking turns spreads the machine's moods evenly. The first round only warms the caches."""
    runs = [[each.launch(slowdown) for each in subjects] for _ in range(rounds + 1)][1:]
    return [
        Launch(median(each.live for each in own), median(each.readable for each in own))
        for own in zip(*runs, strict=True)
    ]


def launches(subjects: Sequence[Subject], paths: Sequence[str], rounds: int) -> None:
    theirs, ours, _ = median_launches(subjects, 1, rounds)
    compare("Launch to live answer, before any use", ours.live, theirs.live, "ms", 0.4)
    for each in subjects:
        each.use(paths)
    for slowdown, speed in SLOWDOWNS.items():
        theirs, ours, loaded = median_launches(subjects, slowdown, rounds)
        compare(f"Launch to live answer{speed}", ours.live, theirs.live, "ms", 0.4)
        compare(f"Launch to readable rule{speed}", ours.readable, theirs.live, "ms", 0.1)
        compare(f"Launch {FULL}{speed}", loaded.live, ours.live, "ms", 1.2)


def typing(app: Subject, full: Subject, paths: Sequence[str]) -> None:
    for slowdown, speed in SLOWDOWNS.items():
        empty: list[float] = []
        loaded: list[float] = []
        with app.page() as first, full.page() as second:
            for path in paths:
                for page, taken in ((first, empty), (second, loaded)):
                    with slowed(page, slowdown):
                        taken += edit(page, path)
        worst, most = quantiles(empty, n=20)[-1], 16 if slowdown == 1 else 50
        figures = f"{len(empty)} edits, median {median(empty):.1f} ms"
        name = f"Input to answer, 95th percentile{speed}"
        report(name, figures, f"**{worst:.1f} ms**", f"{most} ms", worst <= most)
        compare(f"Typing {FULL}{speed}", median(loaded), median(empty), "ms each", 1.2)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="launches for each median")
    parser.add_argument("--only", choices=("launch", "typing", "memory", "download"))
    options = parser.parse_args()
    site, paths = read_folder(DIST), [*catalogue.calculator_ids(), "mneme/scene"]
    print("| Measure | Figures | Result | At most |\n|---|---|---|---|")
    with (
        sync_playwright() as playwright,
        subject(playwright, stock_site()) as stock,
        subject(playwright, site) as app,
        subject(playwright, site, long_campaign()) as full,
    ):
        if options.only in (None, "launch"):
            launches((stock, app, full), paths, options.rounds)
        if options.only in (None, "typing"):
            typing(app, full, paths)
        if options.only in (None, "memory"):
            early, late = app.memory_growth(paths)
            compare("Memory after 2,000 edits and screen changes", late, early, "MB", 1.1)
        if options.only in (None, "download"):
            compare("Everything downloaded", app.first_download, stock.first_download, "MB", 0.95)
            update = app.update_download(site_with_one_rule_changed())
            compare("An update that changes one rule", update, app.first_download, "MB", 0.1)


main()
