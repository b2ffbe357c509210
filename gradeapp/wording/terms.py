"""Terms in words."""

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.term_edits import entries_in
from gradeapp.i18n import _


def term_label(gradebook: Gradebook, key: int) -> str:
    """Its name or, if it has none, its place."""
    name = gradebook.terms[key].details.name
    return name or _("Term {number}").format(number=list(gradebook.terms).index(key) + 1)


def term_contents(term: Term) -> str:
    text = _("Students: {students:,} · Subjects: {subjects:,} · Marks and results: {marks:,}")
    return text.format(students=len(term.students), subjects=len(term.subjects), marks=entries_in(term))


def year_label(year: str) -> str:
    """A bare number would look like a figure."""
    return _("School year {year}").format(year=year) if year.isdecimal() else year
