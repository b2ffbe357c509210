"""The longest pause of the window at 4,000 students, in each view, in turns with the released version."""

import json
import shutil
from statistics import median

from tests.benchmarks import released

STUDENTS = 4000
ROUNDS = 3
TARGET = 1 / 20
# The released version has no Students view, and shows its averages in the rank table.
RELEASED_VIEWS = {"Ranks": "Ranks", "Cohort": "Cohort", "Students": "Ranks"}


def measured(version, document, view, folder):
    """By action. Each process has its own copy, since the actions change it."""
    copy = shutil.copyfile(document, folder / "pauses.gradeapp")
    return json.loads(version.run(released.HERE / "pauses_at_the_window.py", copy, view))


def median_of(runs, action, figure):
    return median(figures[action][figure] for figures in runs)


def report_view(view, own, peer, report):
    for action in own[0]:
        assert own[0][action]["grades"] == peer[0][action]["grades"]
        name = f"{STUDENTS:,} students, {view}: {action}"
        report(f"{name}, longest pause", median_of(own, action, "pause"), median_of(peer, action, "pause"), TARGET)
        report(f"{name}, until it is shown", median_of(own, action, "total"), median_of(peer, action, "total"))


def run(folder, report):
    documents = released.usual_size(folder, STUDENTS)
    earlier = released.version(folder)
    own = {view: [] for view in RELEASED_VIEWS}
    peers = {view: [] for view in RELEASED_VIEWS.values()}
    for _round in range(ROUNDS):
        for view, runs in own.items():
            runs.append(measured(released.CURRENT, documents.upgraded, view, folder))
            if view in peers:
                peers[view].append(measured(earlier, documents.format_1, view, folder))
    for view, released_view in RELEASED_VIEWS.items():
        report_view(view, own[view], peers[released_view], report)
