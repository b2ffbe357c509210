"""Ranks give no grade without a head-count, so an import that brings none is given one."""

from dataclasses import dataclass, replace

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.typed_ranks import least_head_count


@dataclass(frozen=True)
class Uncounted:
    """A subject with ranks that need a head-count."""

    term: int
    key: int
    subject: Subject
    least: int  # the smallest head-count that has room for them


def uncounted_in(edit: GradebookEdit) -> list[Uncounted]:
    found = []
    for term, term_edit in edit.terms.items():
        if term_edit is None:
            continue
        for key, subject in term_edit.subjects.items():
            if subject is None or subject.source is not Source.RANKS or subject.head_count:
                continue
            if least := least_head_count(term_edit.cells.get(subject.parts[0].key, {}).values()):
                found.append(Uncounted(term=term, key=key, subject=subject, least=least))
    return found


def with_head_count(edit: GradebookEdit, uncounted: list[Uncounted], head_count: int) -> GradebookEdit:
    terms = dict(edit.terms)
    for each in uncounted:
        term_edit = terms[each.term]
        assert term_edit
        counted = replace(each.subject, head_count=head_count)
        terms[each.term] = replace(term_edit, subjects={**term_edit.subjects, each.key: counted})
    return replace(edit, terms=terms)
