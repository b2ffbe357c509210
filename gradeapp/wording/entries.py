"""A student's result in a subject as the texts that lists, exports and report cards show."""

from typing import NamedTuple

from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.results import COMMON_SUBJECT_MINIMUM, Results
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import percentile
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.wording.explain import status_text
from gradeapp.wording.people import cell_text, listed


class Entry(NamedTuple):
    score: str = ""
    raw_score: str = ""
    mean: str = ""
    deviation: str = ""
    achievement: str = ""
    standard_score: str = ""
    percentile: str = ""
    standing: Standing | None = None
    standing_text: str = ""
    grade: str = ""
    remarks: str = ""


def weights_note(results: Results) -> str:
    subject = results.subject
    if not subject.weighted or subject.weight_total == 100:
        return ""
    return _("The weights add up to {total}, not 100.").format(total=number_text(subject.weight_total))


def cautions(term: Term, key: int, most: int = 8) -> list[str]:
    """What must be settled before a subject's grades are final."""
    if term.subjects[key].source is Source.RANKS:
        part = term.cells.get(term.subjects[key].parts[0].key, {})
        faulty = [student for student in part if (outcome := term.outcome(key, student)) and outcome.problem]
        return [_("Impossible ranks: {names}").format(names=listed(term, faulty, most))] if faulty else []
    results = term.results(key)
    found = [weights_note(results)]
    if results.pending:
        text = _("Provisional: graded without {names}, whose missing marks are not settled.")
        found.append(text.format(names=listed(term, results.pending, most)))
    if results.under_minimum:
        text = _("Raw score under {minimum} in a common subject: {names}")
        found.append(text.format(minimum=COMMON_SUBJECT_MINIMUM, names=listed(term, results.under_minimum, most)))
    return list(filter(None, found))


def remarks(term: Term, key: int, student: int) -> str:
    """About this student alone, so that it can go on their card."""
    results, note = term.results(key), term.note(key, student)
    found = [status_text(results, student)]
    credited = [
        part.name or results.subject.name for part in results.subject.parts if (part.key, student) in results.credited
    ]
    if credited:
        found.append(_("Credited: {parts}").format(parts=", ".join(credited)))
    if note.status is not Status.LEFT_OUT:
        found.append(note.remark)
    if (
        (results.provisional or weights_note(results))
        and student not in results.left_out
        and student not in results.given
    ):
        found.append(_("Provisional"))
    return "; ".join(filter(None, found))


def entry(term: Term, key: int, student: int) -> Entry | None:
    """None for a student who does not take the subject."""
    subject, outcome = term.subjects[key], term.outcome(key, student)
    if subject.source is Source.RANKS:
        if outcome is None:
            return None
        text = str(outcome.standing or cell_text(term.cell(subject.parts[0].key, student)))
        return Entry(standing=outcome.standing, standing_text=text, grade=outcome.label, remarks=outcome.problem)
    results = term.results(key)
    if outcome is None and student not in results.pending and student not in results.left_out:
        return None
    said = remarks(term, key, student)
    if given := results.given.get(student):
        return Entry("", given.raw_score, given.mean, given.deviation, given.achievement)._replace(
            standing_text=given.standing, grade=given.grade, remarks=said
        )
    score = results.score(student)
    if outcome is None or score is None:
        return Entry(grade=outcome.label if outcome else "", remarks=said)
    standing = outcome.standing if subject.grading is Grading.RANK else None
    return Entry(
        number_text(score),
        str(round_half_up(score)),
        *results.raw_figures,
        results.achievement(student),
        str(results.standard_score(score)) if subject.standard_centre else "",
        str(percentile(outcome.standing)) if subject.standard_centre and outcome.standing else "",
        standing,
        str(standing or ""),
        "" if subject.grading is Grading.ACHIEVEMENT and outcome.standing else outcome.label,
        said,
    )


def is_provisional(term: Term, key: int) -> bool:
    if term.subjects[key].source is Source.RANKS:
        return False
    return term.results(key).provisional or bool(weights_note(term.results(key)))


def marked_name(term: Term, key: int) -> str:
    name = term.subjects[key].name
    return _("{subject} (provisional)").format(subject=name) if is_provisional(term, key) else name
