"""What the report cards would go out without, for whoever is about to print them or to close the term."""

from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unsettled import has_no_marks, unlisted
from gradeapp.i18n import _, ngettext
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
    """Of subjects that all but a few take. Those that lack the same few share a line."""
    subjects_lacking: dict[tuple[int, ...], list[str]] = {}
    for key, subject in term.subjects.items():
        if few := unlisted(term, key):
            subjects_lacking.setdefault(tuple(few), []).append(subject.name)
    found = []
    for students, names in subjects_lacking.items():
        text = ngettext(
            "{subject}: nearly everyone takes it, but it will not be on the report card of {names} (no marks).",
            "{subject}: nearly everyone takes them, but they will not be on the report card of {names} (no marks).",
            len(names),
        )
        found.append(text.format(subject=", ".join(names), names=listed(term, students, _MOST_NAMES)))
    return found
