from contextlib import closing
from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.edits import remove_students
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.term_edits import add_term, remove_term

WRITTEN = Counselling(notes="간호학과 희망\n<b>again</b> in May", target=Decimal("1.8"), more_credits=Decimal(20))


@pytest.fixture
def counselled(tmp_path):
    with closing(Document.create(tmp_path / "year.gradeapp")) as document:
        document.edit(TermEdit(students={1: Student(name="가온")}))
        document.edit_gradebook(GradebookEdit(counselling={1: WRITTEN}))
        yield document


def test_it_is_stored_and_goes_along_to_a_new_file(counselled, tmp_path):
    counselled.save_as(tmp_path / "copy.gradeapp")
    counselled.save_as(tmp_path / "last.gradeapp")
    for name in ("year.gradeapp", "copy.gradeapp"):
        with closing(Document(tmp_path / name)) as again:
            assert again.gradebook.counselling == {1: WRITTEN}


def test_undo_and_redo(counselled):
    counselled.step_gradebook(back=True)
    assert counselled.gradebook.counselling == {}
    counselled.step_gradebook(back=False)
    assert counselled.gradebook.counselling_of(1) == WRITTEN


def test_a_closed_term_allows_it(counselled):
    counselled.set_stage(counselled.term.key, Stage.CLOSED)
    counselled.edit_gradebook(GradebookEdit(counselling={1: Counselling(notes="later")}))
    assert counselled.gradebook.counselling_of(1).notes == "later"


def test_the_notes_go_with_the_student_and_come_back_with_undo(counselled):
    counselled.edit(remove_students(counselled.term, [1]))
    assert counselled.gradebook.counselling == {}
    counselled.step_gradebook(back=True)
    assert counselled.gradebook.counselling == {1: WRITTEN}
    counselled.step_gradebook(back=False)
    counselled.close()
    assert "간호학과".encode() not in counselled.path.read_bytes()


def test_the_notes_stay_until_the_students_last_term_goes(counselled):
    counselled.edit_gradebook(add_term(counselled.gradebook))
    counselled.edit(remove_students(counselled.term, [1]))
    assert counselled.gradebook.counselling == {1: WRITTEN}
    counselled.edit_gradebook(remove_term(counselled.gradebook, 1))
    assert counselled.gradebook.counselling == {}


def test_a_newcomer_gets_nothing_of_someone_removed(counselled):
    counselled.note_printed(1, {1: CardDigest(own="a", cohort="b")})
    counselled.edit(remove_students(counselled.term, [1]))
    counselled.edit_gradebook(GradebookEdit(counselling={1: Counselling(notes="saved after a pause")}))
    assert counselled.term.printed == {}
    assert counselled.gradebook.counselling_of(counselled.term.free_student_key()).is_blank
