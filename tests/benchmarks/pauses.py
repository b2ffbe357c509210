"""The longest pause of the window at 4,000 students, in each view, beside the released version's."""

import json
import shutil

from tests.benchmarks import released

STUDENTS = 4000
TARGET = 1 / 20


def measured(version, document, view, folder):
    """By action. Each process has its own copy, since the actions change it."""
    copy = shutil.copyfile(document, folder / "pauses.gradeapp")
    return json.loads(version.run(released.HERE / "pauses_at_the_window.py", copy, view))


def report_view(view, own, peer, report):
    for action, figures in own.items():
        assert figures["grades"] == peer[action]["grades"]
        name = f"{STUDENTS:,} students, {view}: {action}"
        report(f"{name}, longest pause", figures["pause"], peer[action]["pause"], TARGET)
        report(f"{name}, until it is shown", figures["total"], peer[action]["total"])


def run(folder, report):
    documents = released.usual_size(folder, STUDENTS)
    earlier = released.version(folder)
    peers = {}
    for view in ("Ranks", "Cohort"):
        own = measured(released.CURRENT, documents.upgraded, view, folder)
        peers[view] = measured(earlier, documents.format_1, view, folder)
        report_view(view, own, peers[view], report)
    # The released version has no Students view, and shows its averages in the rank table.
    report_view("Students", measured(released.CURRENT, documents.upgraded, "Students", folder), peers["Ranks"], report)
