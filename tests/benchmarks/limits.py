"""Work at each limit, in a process that may take 1.5 GB of address space. Unlike a missed time, a failure here is one.

python -m tests.benchmarks.limits [job ...] runs only some of the jobs.
"""

import random
import sys
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

import xlsxwriter

from gradeapp.engine import limits
from gradeapp.reading import limits as file_limits
from tests.benchmarks import data
from tests.benchmarks.processes import Process, measure
from tests.benchmarks.run import report as print_row
from tests.support.commands import COMMAND

CAP = 1536 * 2**20
_CAPPED = f"""import os, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({CAP}, {CAP})); os.execv(sys.argv[1], sys.argv[1:])"""
_WINDOW = [sys.executable, "-m", "tests.benchmarks.limits_window"]
_SUBJECTS = ["Subject " + "".join(letters) for letters in product(ascii_uppercase, repeat=3)]
# A Python dictionary has just doubled at this size, so a mark takes the most memory.
_WORST_LENGTH = 350_000


def rows_of(count, subjects, name_length=0):
    """With an absence now and then, which keeps the fast paths out of it."""
    chance = random.Random(count)
    marks = [score for _id, _name, score in data.students(20_000)] + ["absent"] * 20
    yield ["id", "name", *_SUBJECTS[:subjects]]
    for id_, name, _score in data.students(count):
        yield [id_, name.ljust(name_length, "a"), *chance.choices(marks, k=subjects)]


def csv_of(path, rows):
    with path.with_suffix(".csv").open("w", encoding="utf-8") as file:
        file.writelines(",".join(row) + "\n" for row in rows)
    return path.with_suffix(".csv")


def xlsx_of(path, rows):
    with xlsxwriter.Workbook(path.with_suffix(".xlsx"), {"constant_memory": True, "strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return path.with_suffix(".xlsx")


def grade(*sources):
    return [*COMMAND, "grade", *sources, "-o", sources[0].with_name("out.csv")]


def twenty_columns(path):
    return grade(csv_of(path, rows_of(500_000, 18)))


def most_cells(path):
    return grade(csv_of(path, rows_of(_WORST_LENGTH, file_limits.MAX_CELLS // _WORST_LENGTH - 2)))


def most_bytes(path):
    count = file_limits.MAX_FILE_BYTES // (limits.MAX_NAME_LENGTH + 23)
    return [*_WINDOW, "gradebook", csv_of(path, rows_of(count, 1, limits.MAX_NAME_LENGTH))]


def longest_list(path):
    count = file_limits.MAX_ROWS
    path.write_text(f"{count} 30\n" + " ".join(map(str, data.contest_scores(count, distinct=True))))
    return [*COMMAND, "cutoffs", path]


def largest_workbook(path):
    return [*_WINDOW, "gradebook", xlsx_of(path, rows_of(file_limits.MAX_WORKBOOK_CELLS // 6 - 1, 4))]


def files_together(path):
    header, *rows = rows_of(file_limits.MAX_CELLS_TOGETHER // 10 - 2, 8)
    halves = [csv_of(path.with_name(f"half {at}"), [header, *rows[at::2]]) for at in (0, 1)]
    return [*_WINDOW, "gradebook", *halves]


def most_marks(path):
    return [*_WINDOW, "gradebook", csv_of(path, rows_of(_WORST_LENGTH, limits.MAX_MARKS // _WORST_LENGTH))]


def most_students(path):
    """Each with a different mark."""
    return [*_WINDOW, "gradebook", data.write_csv(path.with_suffix(".csv"), limits.MAX_STUDENTS, distinct=True)]


def most_columns(path):
    count = file_limits.MAX_DIFFERENT_MARKS // limits.MAX_MARK_COLUMNS
    return [*_WINDOW, "gradebook", csv_of(path, rows_of(count, limits.MAX_MARK_COLUMNS))]


def most_records(path):
    return [*_WINDOW, "records", csv_of(path, rows_of(limits.MAX_RECORD_GRADES, 1))]


def largest_paste(path):
    return [*_WINDOW, "paste", csv_of(path, rows_of(file_limits.MAX_PASTED_CELLS, 1))]


def largest_contest(path):
    """With the most awards too."""
    return [*_WINDOW, "contest", data.write_csv(path.with_suffix(".csv"), limits.MAX_CONTESTANTS, distinct=True)]


def most_groups(path):
    people = enumerate(data.students(limits.MAX_CONTESTANTS))
    rows = [[*person, f"Group {at % (limits.MAX_GROUPS - 1)}"] for at, person in people]
    tiers = [f"--tier=Award {at}={at}%" for at in range(1, limits.MAX_TIERS + 1)]
    source = csv_of(path, [["id", "name", "score", "group"], *rows])
    return [*COMMAND, "awards", source, "--group-column=group", *tiers, "-o", path.with_name("out.csv")]


def largest_picture(path):
    return [*_WINDOW, "picture", path.with_suffix(".png")]


JOBS = (
    twenty_columns,
    most_cells,
    most_bytes,
    longest_list,
    largest_workbook,
    files_together,
    most_marks,
    most_students,
    most_columns,
    most_records,
    largest_paste,
    largest_contest,
    most_groups,
    largest_picture,
)


def run(folder, report, jobs=JOBS):
    if sys.platform != "linux":  # no other system holds a process to such a cap
        return
    for job in jobs:
        measured = measure(Process([sys.executable, "-c", _CAPPED, *job(folder / job.__name__)]))
        name = "at the limit: " + job.__name__.replace("_", " ")
        report(name, measured.seconds)
        report(f"{name}, memory", measured.peak, unit="MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        run(Path(scratch), print_row, [job for job in JOBS if job.__name__ in sys.argv[1:]] or JOBS)
