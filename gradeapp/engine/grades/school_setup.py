"""Choosing the school's settings, and bringing a term under them."""

from dataclasses import replace

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _

_IS_NINE_GRADE_CURRICULUM: dict[Scale | None, bool] = {NINE: True, FIVE: False}


def as_korean_high_school(school: School, scale: Scale) -> School:
    return replace(school, rule=Rule.NEIS, scale=scale)


def for_a_new_document(school: School) -> School:
    return replace(school, rule_confirmed=False, names_hidden=False)


def subjects_brought_under(term: Term, school: School) -> dict[int, Subject]:
    """Those that would change. Finished results keep the scale that they were given on."""
    if school.rule is None or school.scale is None:
        return {}
    changed = {}
    for key, subject in term.subjects.items():
        following = replace(subject, rule=school.rule, scale=school.scale)
        if following != subject and not term.is_given(key):
            changed[key] = following
    return changed


def choose_school(term: Term, school: School, *, for_the_term: bool) -> GradebookEdit:
    """With `for_the_term`, the term's subjects and its curriculum follow too."""
    if (school.rule is None) != (school.scale is None):
        raise InputError(_("Choose both a rule and a scale, or neither."))
    label = _("School settings")
    if not for_the_term:
        return GradebookEdit(label, school=school)
    subjects = subjects_brought_under(term, school)
    details = replace(term.details, nine_grade_curriculum=_IS_NINE_GRADE_CURRICULUM.get(school.scale))
    if not subjects and details == term.details:
        return GradebookEdit(label, school=school)
    return GradebookEdit(label, terms={term.key: TermEdit(label, subjects=subjects, details=details)}, school=school)
