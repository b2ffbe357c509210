from contextlib import closing
from dataclasses import dataclass, replace
from decimal import Decimal

import pytest

from gradeapp import i18n
from gradeapp.document import codec
from gradeapp.document.document import Document
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.roster import Student, students_from_columns
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.term import TermDetails, TermEdit
from tests.support.books import SUBJECT, subject_edit


def reopened(document):
    document.close()
    return closing(Document(document.path))


def scores(document):
    terms = document.gradebook.terms.values()
    return [(term.details.name, term.results(SUBJECT).keys) for term in terms]


@pytest.fixture
def two_terms(document):
    """The second to be added is the earlier one. In it, person 1 has another seat and person 2 is missing."""
    document.edit(replace(subject_edit([[90], [80]]), details=TermDetails(name="2-1", position=2)))
    earlier = replace(
        subject_edit([[55]]),
        students={1: Student(id="10301", name="S1", class_name="3", number="1"), 3: Student(name="Gone", left=True)},
        details=TermDetails(name="1-2", position=1),
    )
    document.edit_gradebook(GradebookEdit(terms={2: earlier}, school=School(name="Hanbit")))
    return document


def test_terms_keep_their_own_marks_and_seats_and_share_the_roster(two_terms):
    with reopened(two_terms) as document:
        assert scores(document) == [("1-2", {1: 55}), ("2-1", {1: 90, 2: 80})]
        assert [term.student(1).seat for term in document.gradebook.terms.values()] == ["3-1", ""]
        assert sorted(student.name for student in document.gradebook.people().values()) == ["Gone", "S1", "S2"]
        assert document.term.free_student_key() == 4
        assert [term.school.name for term in document.gradebook.terms.values()] == ["Hanbit", "Hanbit"]


def test_adding_a_term_is_undone_whole(two_terms):
    two_terms.step_gradebook(back=True)
    assert two_terms.term.free_student_key() == 3
    with reopened(two_terms) as document:
        assert (scores(document), document.gradebook.school) == ([("2-1", {1: 90, 2: 80})], School())


def test_removing_a_term_is_undone_and_redone(two_terms, tmp_path):
    both = scores(two_terms)
    two_terms.edit_gradebook(GradebookEdit(terms={1: None}))
    two_terms.step_gradebook(back=True)
    assert scores(two_terms) == both
    two_terms.step_gradebook(back=False)
    two_terms.save_as(tmp_path / "other.gradeapp")
    with reopened(two_terms) as document:
        assert scores(document) == both[:1]


def test_a_document_made_in_korean_stores_no_korean_of_its_own(document):
    i18n.set_language("ko_KR")
    document.edit(replace(subject_edit([[90], [80]]), students={1: Student(), 2: Student()}))
    document.edit(TermEdit(cells={1: {1: CreditedMark(Policy.BELOW_LOWEST), 2: Absence("8O", unreadable=True)}}))
    assert len(document.log) == 2
    document.close()
    stored = document.path.read_bytes().decode("utf-8", "ignore")
    assert not [word for word in ("학생", "인정점", "읽을") if word in stored]


def test_a_record_stored_before_it_had_a_field_gets_the_default():
    @dataclass(frozen=True)
    class Later(TermDetails):
        floor: Decimal | None = Decimal(40)

    assert codec.load(Later, codec.dump(TermDetails(name="1-1"))) == Later(name="1-1", floor=Decimal(40))


def test_students_from_columns_are_those_built_one_by_one():
    built = students_from_columns(number=["4", "5"], name=["A", "B"])
    assert built == [Student(name="A", number="4"), Student(name="B", number="5")]
