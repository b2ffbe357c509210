"""A process that stops part-way through a job and waits to be killed."""

import itertools
import sys
from decimal import Decimal
from pathlib import Path

from gradeapp.document.document import Document
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.gradebook_files import export_results
from tests.support.books import SUBJECT, subject_edit


def stall(done, _total):
    if done >= 20_000:
        print("part-way", flush=True)
        sys.stdin.read()


def main(job, path, target):
    document, large = Document(Path(path)), subject_edit([[key % 100] for key in range(50_000)])
    if job == "edit":
        for mark in itertools.count(1):
            document.edit(TermEdit(cells={1: {1: Decimal(mark), 2: Decimal(mark)}}))
            print(mark, flush=True)
    if job == "import":
        document.edit_gradebook(GradebookEdit.of_term(1, large), lambda work: work(stall))
    document.term.apply(large)
    if job == "save-as":
        document.save_as(Path(target), stall)
    export_results(Path(target), document.term, [SUBJECT], stall)


if __name__ == "__main__":
    main(*sys.argv[1:])
