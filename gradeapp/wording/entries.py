"""A student's result in a subject, with what is said about it in lists, exports and report cards."""

from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.kinds import RankGrade, recorded
from gradeapp.engine.grades.outcome import NO_GRADE, Outcome
from gradeapp.engine.grades.participation import Given, Status
from gradeapp.engine.grades.prospects import Risk, risk
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import percentile
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.engine.grades.unsettled import has_wrong_weights, impossibly_ranked, to_settle_now
from gradeapp.engine.numbers import EXACT, number_text
from gradeapp.i18n import _
from gradeapp.wording.estimates import as_estimate
from gradeapp.wording.explain import status_text
from gradeapp.wording.explain_marks import level_text
from gradeapp.wording.people import cell_text, listed

_BETWEEN_REMARKS = "; "


class Entry(NamedTuple):
    """One student in one subject. A figure that they do not have is None."""

    subject_key: int
    subject: Subject
    student: int
    score: Decimal | None = None
    is_estimate: bool = False
    projected: Decimal | None = None  # only for an estimate from weighted parts
    weight_so_far: Decimal | None = None  # likewise
    risk: Risk | None = None  # likewise
    ranked_by: Key | None = None
    raw_score: Decimal | None = None
    achievement: str = ""
    standard_score: int | None = None
    percentile: int | None = None
    standing: Standing | None = None
    head_count: int | None = None  # where it is worked out and recorded, with a rank or without
    typed_standing: str = ""  # stands in where there is no standing: an impossible rank, or another school's
    grade: str = ""
    given: Given | None = None
    left_out: Absence | None = None
    not_completed: bool = False  # 미이수: every recorded figure is a dot
    remarks: str = ""

    @property
    def own_remarks(self) -> str:
        """Without the last, where that only calls the result an estimate."""
        return self.remarks.removesuffix(_("Estimate")).removesuffix(_BETWEEN_REMARKS)

    def or_dot(self, text: str) -> str:
        return NO_GRADE if self.not_completed else text

    @property
    def standing_text(self) -> str:
        return self.or_dot(str(self.standing or self.typed_standing))

    @property
    def raw_score_text(self) -> str:
        if self.given is not None:
            return self.given.raw_score
        return self.or_dot(cell_text(self.raw_score))


def entry(term: Term, key: int, student: int) -> Entry | None:
    """None for a student who does not take the subject."""
    subject = term.subjects[key]
    outcome = term.outcome(key, student)
    if subject.source is Source.RANKS:
        return _typed_entry(term, key, student, outcome)
    results = term.results(key)
    if outcome is None and student not in results.pending and student not in results.left_out:
        return None
    said = remarks(term, key, student)
    if student in results.transferred:
        return _transferred_entry(results, key, student, said)
    if student in results.given:
        return _given_entry(results, key, student, said)
    if student in results.not_completed:
        return _not_completed_entry(results, key, student, said)
    if outcome is None:
        return Entry(
            subject_key=key, subject=subject, student=student, left_out=results.left_out.get(student), remarks=said
        )
    return _counted_entry(term, key, student, outcome, said)


def entry_or_blank(term: Term, key: int, student: int) -> Entry:
    return entry(term, key, student) or Entry(subject_key=key, subject=term.subjects[key], student=student)


def _typed_entry(term: Term, key: int, student: int, outcome: Outcome | None) -> Entry | None:
    if outcome is None:
        return None
    subject = term.subjects[key]
    return Entry(
        subject_key=key,
        subject=subject,
        student=student,
        standing=outcome.standing,
        typed_standing=cell_text(term.cell(subject.parts[0].key, student)),
        grade=outcome.label,
        remarks=outcome.problem,
    )


def _transferred_entry(results: Results, key: int, student: int, said: str) -> Entry:
    given = results.given[student]
    return Entry(
        subject_key=key,
        subject=results.subject,
        student=student,
        achievement=given.achievement,
        typed_standing=given.standing,
        grade=given.grade,
        given=given,
        remarks=said,
    )


def _given_entry(results: Results, key: int, student: int, said: str) -> Entry:
    given = results.given[student]
    standing = given.standing
    if not standing and given.head_count:
        standing = f"–/{given.head_count}"
    return Entry(
        subject_key=key,
        subject=results.subject,
        student=student,
        score=None if given.score is None else _without_trailing_zeros(given.score),
        achievement=given.achievement,
        standard_score=_whole_number(given.standard_score),
        percentile=_whole_number(given.percentile),
        standing=given.place,
        typed_standing=standing,
        grade=given.grade,
        given=given,
        remarks=said,
    )


def _whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _not_completed_entry(results: Results, key: int, student: int, said: str) -> Entry:
    """The total stays, since the others' ranks rest on it."""
    score = results.score(student)
    return Entry(
        subject_key=key,
        subject=results.subject,
        student=student,
        score=None if score is None else _without_trailing_zeros(score),
        ranked_by=results.keys.get(student),
        achievement=NO_GRADE,
        grade=NO_GRADE,
        not_completed=True,
        remarks=said,
    )


def _counted_entry(term: Term, key: int, student: int, outcome: Outcome, said: str) -> Entry:
    results = term.results(key)
    subject = results.subject
    score = results.score(student)
    assert score is not None
    standard_score = None
    own_percentile = None
    if examiners := results.examiners_figures.get(student):
        standard_score = _whole_number(examiners.standard_score)
        own_percentile = _whole_number(examiners.percentile)
    elif subject.standard_centre:
        standard_score = results.standard_score(score)
        if outcome.standing:
            own_percentile = percentile(outcome.standing)
    return Entry(
        subject_key=key,
        subject=subject,
        student=student,
        score=_without_trailing_zeros(score),
        ranked_by=results.keys[student],
        is_estimate=is_estimate(term, key),
        projected=results.projected(student) if results.is_estimate else None,
        weight_so_far=results.so_far.weight if results.is_estimate else None,
        risk=risk(results, student) if results.is_estimate else None,
        raw_score=results.raw_score(student) if recorded(subject).raw_score else None,
        achievement=_achievement(results, student, outcome),
        head_count=results.head_count if recorded(subject).head_count else None,
        standard_score=standard_score,
        percentile=own_percentile,
        standing=outcome.standing if subject.grading is Grading.RANK else None,
        grade=_grade_label(subject, outcome),
        remarks=said,
    )


def _without_trailing_zeros(score: Decimal) -> Decimal:
    """A total of 80.00 is written like a mark of 80."""
    if score == int(score):
        return Decimal(int(score))
    return score.normalize(EXACT)


def _grade_label(subject: Subject, outcome: Outcome) -> str:
    """A level or a pass is shown once, as the achievement."""
    rank_grade = recorded(subject).rank_grade
    if rank_grade is RankGrade.GIVEN:
        return outcome.label
    return NO_GRADE if rank_grade is RankGrade.DOT else ""


def _achievement(results: Results, student: int, outcome: Outcome) -> str:
    if results.subject.grading is Grading.PASS_FAIL:
        return outcome.label
    return level_text(results.achievement(student))


def remarks(term: Term, key: int, student: int) -> str:
    """About this student alone, so that it can go on their card."""
    results = term.results(key)
    note = term.note(key, student)
    found = [status_text(results, student), _credited_note(results, student)]
    if note.status is not Status.LEFT_OUT:
        found.append(note.remark)
    cannot_change = student in results.left_out or student in results.given
    if is_estimate(term, key) and not cannot_change:
        found.append(_("Estimate"))
    elif is_provisional(term, key) and not cannot_change:
        found.append(_("Provisional"))
    return _BETWEEN_REMARKS.join(filter(None, found))


def _credited_note(results: Results, student: int) -> str:
    subject = results.subject
    names = [part.name or subject.name for part in subject.parts if (part.key, student) in results.credited]
    if not names:
        return ""
    return _("Credited: {parts}").format(parts=", ".join(names))


def weights_note(results: Results) -> str:
    subject = results.subject
    if not has_wrong_weights(results):
        return ""
    return _("The weights add up to {total}, not 100.").format(total=number_text(subject.weight_total))


def cautions(term: Term, key: int, most: int = 8) -> list[str]:
    """What must be settled before a subject's grades are final."""
    if term.subjects[key].source is Source.RANKS:
        return _rank_cautions(term, key, most)
    results = term.results(key)
    found = [weights_note(results)]
    if holding_up := to_settle_now(term, key):
        text = _("Provisional: graded without {names}, whose missing marks are not settled.")
        found.append(text.format(names=listed(term, holding_up, most)))
    if results.kept and not results.is_given:
        text = _("Graded without {names}, whose results are kept as given.")
        found.append(text.format(names=listed(term, results.kept, most)))
    if results.under_minimum:
        text = _("Raw score under {minimum} in a common subject: {names}")
        found.append(text.format(minimum=number_text(results.floor), names=listed(term, results.under_minimum, most)))
    return list(filter(None, found))


def _rank_cautions(term: Term, key: int, most: int) -> list[str]:
    faulty = impossibly_ranked(term, key)
    if not faulty:
        return []
    return [_("Impossible ranks: {names}").format(names=listed(term, faulty, most))]


def is_provisional(term: Term, key: int) -> bool:
    if term.subjects[key].source is Source.RANKS:
        return False
    results = term.results(key)
    return results.provisional or is_estimate(term, key) or bool(weights_note(results))


def marked_name(term: Term, key: int) -> str:
    name = term.subjects[key].name
    if is_estimate(term, key):
        return as_estimate(name)
    if is_provisional(term, key):
        return _("{subject} (provisional)").format(subject=name)
    return name
