"""Opens a document as the window does, and prints every total, rank, grade and average. It runs in either version."""

import gc
import sys
from pathlib import Path

from gradeapp.document.document import Document


def terms_of(document):
    if hasattr(document, "book"):  # the released version, which has one term
        return [document.book]
    return document.gradebook.terms.values()


def print_grades(term):
    for subject in term.subjects:
        outcomes = [term.outcome(subject, student) for student in term.students]
        print(" ".join(f"{outcome.score!s}:{outcome.standing.rank}:{outcome.label}" for outcome in outcomes))


if __name__ == "__main__":
    gc.disable()  # as the commands and the window do
    opened = Document(Path(sys.argv[1]))
    for term in terms_of(opened):
        print_grades(term)
        print(" ".join(f"={term.average(student)}" for student in term.students))
    opened.close()
