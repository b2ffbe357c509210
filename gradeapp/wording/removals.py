"""What went when a term, a subject or students were removed."""

from collections.abc import Mapping

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.grades.term_edits import entries_removed
from gradeapp.i18n import _, ngettext
from gradeapp.wording.people import listed
from gradeapp.wording.terms import term_contents, term_label

_MOST_STUDENTS_NAMED = 3


def _removed_keys(held: Mapping[int, object], new: Mapping[int, object]) -> list[int]:
    return [key for key, value in new.items() if value is None and key in held]


def _removed_from(term: Term, edit: TermEdit) -> list[str]:
    sentences = []
    if subjects := _removed_keys(term.subjects, edit.subjects):
        names = ", ".join(term.subjects[key].name for key in subjects)
        sentences.append(_("Removed {names}.").format(names=names))
    if students := _removed_keys(term.students, edit.students):
        sentences.append(_("Removed {names}.").format(names=listed(term, students, _MOST_STUDENTS_NAMED)))
    if sentences and (entries := entries_removed(term, edit)):
        text = ngettext("{count:,} mark or result went too.", "{count:,} marks and results went too.", entries)
        sentences.append(text.format(count=entries))
    return sentences


def removal_text(gradebook: Gradebook, edit: GradebookEdit) -> str:
    """For an edit that is about to be applied. Empty if it removes no term, subject or student."""
    sentences = []
    for key, change in edit.terms.items():
        term = gradebook.terms.get(key)
        if term is None:
            continue
        if change is None:
            text = _("Removed {term} ({contents}).")
            sentences.append(text.format(term=term_label(gradebook, key), contents=term_contents(term)))
        else:
            sentences += _removed_from(term, change)
    if sentences and (noted := len(gradebook.orphaned_by(edit))):
        text = ngettext(
            "Your notes on {count:,} student went too.", "Your notes on {count:,} students went too.", noted
        )
        sentences.append(text.format(count=noted))
    return " ".join(sentences)
