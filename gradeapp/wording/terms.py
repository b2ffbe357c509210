"""Terms in words."""

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.i18n import _


def term_label(gradebook: Gradebook, key: int) -> str:
    """Its name or, if it has none, its place."""
    name = gradebook.terms[key].details.name
    return name or _("Term {number}").format(number=list(gradebook.terms).index(key) + 1)


def year_label(year: str) -> str:
    """A bare number would look like a figure."""
    return _("School year {year}").format(year=year) if year.isdecimal() else year
