"""People down and terms across, with what tells them apart in each term."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from gradeapp.engine.grades.averages import Average
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.links import People
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, CellModel
from gradeapp.wording.people import seat_text, student_name
from gradeapp.wording.rules import scale_name
from gradeapp.wording.terms import term_label


def _average_text(average: Average) -> str:
    text = _("average grade {average}").format(average=average.value)
    if isinstance(average.scale, Scale):
        return f"{text} ({scale_name(average.scale)})"
    return text


def _description(term: Term, person: int) -> str:
    student = term.student(person)
    facts = [seat_text(student), student.id]
    if not term.details.is_mock_exam:
        facts += map(_average_text, term.averages(person))
    return " · ".join(filter(None, facts)) or student_name(term, person)


class LinkList(CellModel):
    """A row is one person, or those whom a proposal would make one."""

    def __init__(self, gradebook: Gradebook, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._terms = list(gradebook.terms.values())
        self.titles = [_("Name"), *(term_label(gradebook, key) for key in gradebook.terms)]
        self.rows: list[People] = []

    def show(self, rows: Sequence[People], query: str) -> None:
        query = query.strip().casefold()
        self.beginResetModel()
        self.rows = [people for people in rows if not query or self._is_found(people, query)]
        self.endResetModel()

    def _is_found(self, people: People, query: str) -> bool:
        words = [self._names(people)]
        for term in self._terms:
            words += [term.student(person).id for person in people]
        return query in " ".join(words).casefold()

    def _names(self, people: People) -> str:
        names = []
        for term in reversed(self._terms):
            names += [student_name(term, person) for person in people if person in term.students]
        return " / ".join(dict.fromkeys(filter(None, names)))

    def row_total(self) -> int:
        return len(self.rows)

    def look(self, row: int, column: int) -> CellLook:
        people = self.rows[row]
        if column == 0:
            return CellLook(self._names(people))
        term = self._terms[column - 1]
        for person in people:
            if person in term.students:
                return CellLook(_description(term, person))
        return CellLook("–", muted=True)
