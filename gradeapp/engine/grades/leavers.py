"""Who has left the school."""

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.term import Term


def leavers_of(term: Term) -> set[int]:
    """The roster may say so, or a word such as 전출 in place of a mark."""
    leavers = {key for key, student in term.students.items() if student.left}
    for column in term.cells.values():
        if Absence in set(map(type, column.values())):  # few columns have any
            leavers.update(key for key, cell in column.items() if isinstance(cell, Absence) and cell.is_leaving)
    return leavers
