"""Who has left the school."""

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.term import Term


def has_left(term: Term, student: int) -> bool:
    """The roster may say so, or a word such as 전출 in place of a mark."""
    if term.student(student).left:
        return True
    cells = (column.get(student) for column in term.cells.values())
    return any(isinstance(cell, Absence) and cell.is_leaving for cell in cells)
