import csv
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from gradeapp.engine.grades import decisions, settling
from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.marks import Policy
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.school import CreditRule, School
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.unsettled import OpenMatters, Settlement, UnderFloor, WrongWeights, to_settle_now, unsettled
from gradeapp.progress import unwatched
from gradeapp.reading.choices import Choices
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from tests.support.books import SUBJECT, term_with

YEAR = Path(__file__).parents[2] / "data" / "school-year"
HALVES = [(50, 100), (50, 100)]
WEIGHTS = {"중간고사": 30, "기말고사": 30, "논술": 20, "발표": 20}
BROUGHT_ALONG = {"문학": "86.8", "대수": "66.8", "영어Ⅰ": "72", "사회와 문화": "71.3"}


def found(term):
    findings = map(OpenMatters(term).finding, unsettled(term))
    return [(finding.stage, finding.mark) for finding in findings]


@pytest.mark.parametrize(
    ("reasons", "mark"),
    [("인정결 공결 Excused 公假", 60), ("질병결 기타결 Sick 病假", 48), ("미인정결 무단결 unexcused 旷考", 59)],
)
def test_the_reason_in_any_language_chooses_the_policy(reasons, mark):
    for reason in reasons.split():
        assert is_absence(reason)
        assert found(term_with([(80, reason), (80, 60)], parts=HALVES)) == [(Settlement.CREDIT_PROPOSED, mark)]


def test_the_schools_own_policy_is_proposed():
    term = term_with([(80, "질병결"), (80, 60)], parts=HALVES)
    term.school = School(for_illness=CreditRule(Policy.BY_REFERENCE, rate=Decimal(90)))
    assert found(term) == [(Settlement.CREDIT_PROPOSED, 72)]


@pytest.mark.parametrize("cell", [None, "", "-", "결시"])
def test_nothing_is_proposed_without_a_reason(cell):
    assert found(term_with([(80, cell), (80, 60)], parts=HALVES)) == [(Settlement.UNDECIDED, None)]


def test_the_reference_of_an_exam_is_the_other_exam():
    names = ["수행", "중간고사", "기말고사"]
    parts = tuple(Part(key, name=name, weight=Decimal(30), maximum=Decimal(100)) for key, name in enumerate(names))
    assert settling.usual_reference(Subject("국어", source=Source.SCORES, parts=parts), parts[1]) == 2


def test_a_proposal_waits_for_its_reference_exam_and_holds_nothing_up():
    rows = [("질병결", None, 10), ("질병결", None, None), ("미인정결", None, None), (None, None, 9), (70, None, 8)]
    term = term_with(rows, parts=[(40, 100), (40, 100), (20, 20)])
    midterms = [missing for missing in unsettled(term) if missing.part.key == 1]
    stages = [OpenMatters(term).finding(missing).stage for missing in midterms]
    assert stages == [Settlement.WAITING, Settlement.WAITING, Settlement.CREDIT_PROPOSED, Settlement.UNDECIDED]
    assert to_settle_now(term, SUBJECT) == [4]
    assert list(decisions.apply_proposals(term, midterms).cells[1]) == [3]


def test_a_zero_and_a_typed_credit_are_not_the_lowest_mark():
    term = term_with([(80, None), (80, "결시"), (80, "미인정결"), (80, 60)], parts=HALVES)
    blank, absent, _truant = unsettled(term)
    term.apply(decisions.give_zero(term, [blank]))
    term.apply(TermEdit(cells={2: {2: decisions.typed_cell(term, absent, "10")}}))
    assert found(term) == [(Settlement.CREDIT_PROPOSED, 59)]


def test_a_policy_with_nothing_to_work_from_is_refused():
    term = term_with([("질병결", "질병결"), (80, 60)], parts=HALVES)
    assert found(term) == [(Settlement.UNDECIDED, None)] * 2
    with pytest.raises(decisions.NoMarkToWorkFromError):
        decisions.credit_all(term, unsettled(term), CreditRule(Policy.BY_MEANS))


def test_weights_and_the_floor_are_listed():
    assert unsettled(term_with([(80, 80)], parts=[(50, 100), (60, 100)])) == [WrongWeights(SUBJECT)]
    assert unsettled(term_with([(80, 80), (30, 30)], parts=HALVES, common=True)) == [UnderFloor(SUBJECT, student=2)]


def bring(book, pattern):
    items = tuple(ImportFile.of_path(path, Choices()) for path in sorted(YEAR.glob(pattern)))
    job = ImportJob(Purpose.GRADEBOOK, items, term=book.latest).worked_out(unwatched)
    assert job.ready, job.conflicts
    book.apply(job.plan.edit)


def as_planned(subject):
    key = {part.name: part.key for part in subject.parts}
    return replace(
        subject,
        rule=Rule.NEIS,
        scale=FIVE,
        parts=tuple(replace(part, weight=Decimal(WEIGHTS[part.name])) for part in subject.parts),
        tie_breaks=((key["중간고사"], key["기말고사"]), (key["기말고사"],), (key["논술"],)),
    )


def result_rows(term):
    for key, subject in term.subjects.items():
        results = term.results(key)
        for student in results.keys:
            outcome = results.outcome(student)
            yield {
                "subject": subject.name,
                "id": term.students[student].id,
                "total": f"{results.score(student):.2f}",
                "raw_score": str(results.raw_score(student)),
                "achievement": results.achievement(student),
                "rank": str(outcome.standing.rank),
                "tied": str(outcome.standing.tied),
                "head_count": str(outcome.standing.size),
                "grade": outcome.label,
            }


def by_subject_and_id(rows):
    return {(row["subject"], row["id"]): row for row in rows}


def test_the_proposals_and_four_typed_marks_give_the_school_years_results():
    book = Gradebook()
    bring(book, "[123]-*")
    bring(book, "4-*")
    term = book.latest
    term.apply(TermEdit(subjects={key: as_planned(subject) for key, subject in term.subjects.items()}))

    term.apply(decisions.apply_proposals(term, unsettled(term)))
    assert [student.id for student in term.students.values() if student.left] == ["20512"]
    assert [term.students[missing.student].id for missing in unsettled(term)] == ["20326"] * 4
    for missing in unsettled(term):
        mark = decisions.typed_cell(term, missing, BROUGHT_ALONG[term.subjects[missing.subject].name])
        term.apply(TermEdit(cells={missing.part.key: {missing.student: mark}}))

    expected = by_subject_and_id(csv.DictReader((YEAR / "expected-term-1.csv").read_text("utf-8-sig").splitlines()))
    assert (len(expected), unsettled(term)) == (848, [])
    assert by_subject_and_id(result_rows(term)) == expected
