"""The preview of 1,000 files against that of 100, from the drop until Import can be pressed."""

import random
import sys
import time
from pathlib import Path

from tests.benchmarks import data
from tests.benchmarks.processes import Process, in_turns

FEW, MANY = 100, 1000
CLASS_SIZE = 25
CLASSES_PER_SUBJECT = 4
TARGET = 12


def _class(students, index):
    return students[index * CLASS_SIZE : (index + 1) * CLASS_SIZE]


def _rows_by_id(students, chance):
    return [f"{id_},{name},{chance.randint(20, 100)}" for id_, name, _score in students]


def class_by_id(at, students, chance):
    return f"{at + 1}반.csv", ["학번,이름,수학", *_rows_by_id(_class(students, at), chance)]


def class_by_seat(at, students, chance):
    names = [name for _id, name, _score in _class(students, at)]
    rows = [f"{at + 1},{number},{name},{chance.randint(20, 100)}" for number, name in enumerate(names, 1)]
    return f"{at + 1}반.csv", ["반,번호,이름,수학", *rows]


def subject_and_class(at, students, chance):
    subject, class_index = divmod(at, CLASSES_PER_SUBJECT)
    rows = _rows_by_id(_class(students, class_index), chance)
    return f"과목{subject + 1} {class_index + 1}반.csv", [f"학번,이름,과목{subject + 1}", *rows]


KINDS = {
    "a class each, by id": class_by_id,
    "a class each, by class and number": class_by_seat,
    "many subjects of four classes": subject_and_class,
}


def write_files(folder, kind, count):
    folder.mkdir()
    students = list(data.students(count * CLASS_SIZE))
    chance = random.Random(count)
    for at in range(count):
        name, lines = kind(at, students, chance)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder


def seconds_to_preview(paths):
    from PySide6.QtTest import QTest

    from gradeapp.document.document import Document
    from gradeapp.views.importing.dialog import ImportDialog
    from gradeapp.views.window.view_kinds import COHORT
    from tests.benchmarks.window import shown

    window = shown(Document.create(), COHORT)
    start = time.perf_counter()
    window.open_paths(paths)
    dialog = window.findChild(ImportDialog)
    while dialog.progress.isVisible():
        QTest.qWait(1)
        time.sleep(0.004)  # lets the worker run
    seconds = time.perf_counter() - start
    assert dialog.confirm.isEnabled()
    assert sum(len(column.cells) for column in dialog.job.joined.table.columns) == len(paths) * CLASS_SIZE
    dialog.reject()
    window.close()
    return seconds


def run(folder, report):
    for name, kind in KINDS.items():
        folders = [write_files(folder / f"{kind.__name__}-{count}", kind, count) for count in (MANY, FEW)]
        processes = [Process([sys.executable, "-m", __name__, each]) for each in folders]
        many, few = in_turns(processes, rounds=3, warm_up=False)
        report(f"preview {MANY:,} files, and {FEW}: {name}", many.own_seconds, few.own_seconds, TARGET)


if __name__ == "__main__":
    from gradeapp.views.window.application import make_application

    make_application()
    files = sorted(Path(sys.argv[1]).iterdir())
    seconds_to_preview(files[:2])  # so that loading the code does not flatter the ratio
    print(seconds_to_preview(files))
