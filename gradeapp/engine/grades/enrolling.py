"""Making room for marks that are yet to be typed."""

from dataclasses import replace

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.edits import subject_defaults
from gradeapp.engine.grades.roster import FIRST_NAMELESS
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _

_NO_MARK_YET = Absence("-")


def new_score_subject(term: Term, key: int) -> Subject:
    """With one column of scores, and a name that no other subject has."""
    taken = {subject.name for subject in term.subjects.values()}
    name = unused_name(_("Subject {number}").format(number=len(taken) + 1), taken)
    return replace(subject_defaults(term, Source.SCORES), name=name, parts=(Part(key),))


def enrol_nameless(term: Term, key: int) -> TermEdit:
    """One more row at the end of a list of scores."""
    last = max(term.results(key).members, default=FIRST_NAMELESS)
    first_part = term.subjects[key].parts[0]
    return TermEdit(_("Add student"), cells={first_part.key: {last + 1: _NO_MARK_YET}})
