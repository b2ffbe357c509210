"""Ten times the data, for at most twelve times the time and memory. Each job runs in a process of its own."""

import gc
import sys
import time
from functools import partial
from pathlib import Path

from gradeapp.document.document import Document
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired
from gradeapp.reading.choices import Choices
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.joining import join
from gradeapp.reading.plan import plan_import
from gradeapp.reading.reader import read_file
from gradeapp.reports.gradebook_files import export_results
from tests.benchmarks import data
from tests.benchmarks.processes import Process, in_turns

SMALLER = {"import": 50_000, "open": 50_000, "export": 50_000, "report cards": 200, "ticker": 10_000}


def import_file(source, document):
    table = join([read_file(load_file("", source.read_bytes()), Choices())]).table
    document.edit(plan_import(document.term, table).edit)
    return document.term.results(1).cohort.size


def prepared(job, count, distinct, folder):
    """The work to time, with all that comes before it done."""
    source, path = folder / f"{count}-{distinct}.csv", folder / f"{count}-{distinct}.gradeapp"
    if job == "ticker":
        scores = dict(enumerate(data.contest_scores(count, distinct), 1))
        edit = ContestEdit("", dict.fromkeys(scores, Entrant()), events=tuple(Aired(*pair) for pair in scores.items()))
        return partial(Contest().apply, edit)
    if job == "import":
        return partial(import_file, source, Document.create(path))
    if job == "open":
        return lambda: Document(path).term.results(1)
    if job == "export":
        return partial(export_results, folder / "out.csv", Document(path).term, [1])
    from gradeapp.reports.pages.report_card import report_card
    from gradeapp.views.printing import output
    from gradeapp.views.window.application import make_application

    make_application()
    import_file(data.write_csv(source, count, distinct), document := Document.create())
    cards = [partial(report_card, document.term, key) for key in document.term.students]
    return partial(output.write_pdf, folder / "out.pdf", cards, "A4")


def run(folder, report):
    for distinct in (False, True):
        for count in (SMALLER["import"], 10 * SMALLER["import"]):
            data.write_csv(folder / f"{count}-{distinct}.csv", count, distinct)
        for job, count in SMALLER.items():
            command = [sys.executable, "-m", "tests.benchmarks.scaling", job]
            processes = [Process([*command, size, distinct, folder]) for size in (count, 10 * count)]
            small, large = in_turns(processes, rounds=3, warm_up=False)
            name = f"10× {job}" + (", all different" if distinct else "")
            report(name, large.own_seconds, small.own_seconds, 12.0)
            if small.peak:
                report(f"{name}, memory", large.peak, small.peak, 12.0, "MB")


if __name__ == "__main__":
    gc.disable()  # as the commands and the window do
    work = prepared(sys.argv[1], int(sys.argv[2]), sys.argv[3] == "True", Path(sys.argv[4]))
    start = time.perf_counter()
    result = work()
    print(time.perf_counter() - start)
