"""What the report cards would go out without, for whoever is about to print them or to close the term."""

from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unsettled import has_no_marks, unlisted
from gradeapp.i18n import _
from gradeapp.wording.people import listed

_MOST_NAMES = 3


def first_few(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    rest = _("{count:,} more are not shown.").format(count=len(lines) - most)
    return [*lines[:most], rest]


def subjects_without_marks(term: Term) -> list[str]:
    """One line, or none."""
    names = [subject.name for key, subject in term.subjects.items() if has_no_marks(term, key)]
    if not names:
        return []
    return [_("No marks at all: {names}").format(names=", ".join(names))]


def students_without_marks(term: Term) -> list[str]:
    """A line for each subject that all but a few take."""
    found = []
    for key, subject in term.subjects.items():
        if few := unlisted(term, key):
            text = _(
                "{subject}: nearly everyone takes it, but it will not be on the report card of {names} (no marks)."
            )
            found.append(text.format(subject=subject.name, names=listed(term, few, _MOST_NAMES)))
    return found
