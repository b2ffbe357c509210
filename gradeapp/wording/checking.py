"""The check of a finished sheet in words."""

from typing import NamedTuple, assert_never

from gradeapp.engine.grades.checking import Check, Circumstance, Disagreement, Figure
from gradeapp.engine.grades.standing import Standing
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.wording.explain import explain_standing, status_text
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import rule_name, scale_name


class DisagreementTexts(NamedTuple):
    student: str
    subject: str
    figure: str
    stated: str
    computed: str
    reason: str


def _figure_name(figure: Figure) -> str:
    return {
        Figure.TOTAL: _("Total"),
        Figure.RAW_SCORE: _("Raw score"),
        Figure.ACHIEVEMENT: _("Achievement"),
        Figure.RANK: _("Rank"),
        Figure.CLASS_RANK: _("Rank in class"),
        Figure.GRADE: _("Grade"),
    }[figure]


def _reason_text(disagreement: Disagreement) -> str:
    term = disagreement.term
    reason = disagreement.reason
    match reason:
        case None:
            return ""
        case Circumstance.NO_RESULT:
            return status_text(term.results(disagreement.subject), disagreement.student)
        case Circumstance.INSIDE_TIE:
            return _("Inside a tie: a tie-break may explain it.")
        case Standing():
            return explain_standing(term.subjects[disagreement.subject], reason)[0]
        case InputError():
            return str(reason)
        case _:
            assert_never(reason)


def disagreement_texts(disagreement: Disagreement) -> DisagreementTexts:
    return DisagreementTexts(
        student=student_label(disagreement.term, disagreement.student),
        subject=disagreement.term.subjects[disagreement.subject].name,
        figure=_figure_name(disagreement.figure),
        stated=disagreement.stated,
        computed=disagreement.computed or "–",
        reason=_reason_text(disagreement),
    )


def disagreement_sentence(disagreement: Disagreement) -> str:
    texts = disagreement_texts(disagreement)
    sentence = _("{student}, {subject}, {figure}: the sheet says {stated}, but it should be {computed}.")
    return f"{sentence.format(**texts._asdict())} {texts.reason}".strip()


def check_notes(check: Check) -> list[str]:
    text = _("{subject}: the sheet holds only part of the cohort, so its ranks cannot be recomputed.")
    notes = [text.format(subject=name) for name in check.partial_subjects]
    if check.ranked_among_others:
        text = _(
            "{names}: the ranks are in the order of the scores, but were counted among other students "
            "than the sheet’s, or in another way. Only their order was checked."
        )
        notes.append(text.format(names=", ".join(check.ranked_among_others)))
    return notes


def verdict(check: Check) -> str:
    return _("{compared:,} figures checked, {wrong:,} in disagreement ({rule}, {scale}).").format(
        compared=check.compared,
        wrong=len(check.disagreements),
        rule=rule_name(check.rule),
        scale=scale_name(check.scale),
    )
