from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reading.plan import plan_import
from gradeapp.wording.entries import cautions
from gradeapp.wording.matching import doubt_text
from tests.support.books import imported, joined


def marks(term):
    parts = [part.key for subject in term.subjects.values() for part in subject.parts]
    return [(student.name, *(term.cell(part, key) for part in parts)) for key, student in term.students.items()]


def test_by_id_even_when_a_spreadsheet_dropped_the_zeros():
    files = {"a": "ID,Name,Art\n007,Kim,1\n008,Kim,2\n", "b": "ID,Law\n8,4\n7,3\n"}
    assert marks(imported(files)) == [("Kim", 1, 3), ("Kim", 2, 4)]


def test_by_class_and_number():
    files = {"a": "반,번호,Art\n1,1,1\n2,1,2\n", "b": "반/번호,성명,Law\n2/1,나,4\n1/1,가,3\n"}
    assert marks(imported(files)) == [("가", 1, 3), ("나", 2, 4)]


def test_by_name_only_where_it_leaves_no_doubt():
    files = {"a": "Name,Art\nA,1\nB,2\nC,3\nKim,4\nKim,5\n", "b": "Name,Law\nC,6\nB,7\nA,8\nKim,9\n"}
    assert marks(imported(files))[2:] == [("C", 3, 6), ("Kim", 4, None), ("Kim", 5, None), ("Kim", None, 9)]
    assert "b: Kim could be more than one student, and is kept apart." in joined(files).unmatched


def test_one_file_per_class_keeps_namesakes_and_serial_ids_apart():
    files = {"a": "ID,Name,Art\n1,A,1\n2,B,2\n3,Kim,3\n", "b": "ID,Name,Art\n1,C,4\n2,D,5\n3,Kim,6\n"}
    assert marks(imported(files)) == [("A", 1), ("B", 2), ("Kim", 3), ("C", 4), ("D", 5), ("Kim", 6)]


def test_one_file_per_exam_makes_parts_whose_weights_must_be_set():
    files = {
        "1반 기말": "Name,Art\nA,1\n",
        "2반 중간": "Name,Art\nB,4\n",
        "1반 중간": "Name,Art\nA,2\n",
        "2반 기말": "Name,Art\nB,3\n",
    }
    term = imported(files)
    ((key, subject),) = term.subjects.items()
    assert ([part.name for part in subject.parts], marks(term)) == (["중간", "기말"], [("A", 2, 1), ("B", 4, 3)])
    assert cautions(term, key) == ["The weights add up to 200, not 100."]


def test_those_in_only_one_file_are_shown():
    files = {"a": "ID,Art\n1,1\n2,2\n", "b": "ID,Law\n1,3\n3,4\n"}
    assert joined(files).unmatched == ["2 is only in a.", "3 is only in b."]


def test_one_student_with_two_marks_stops_the_import(run):
    first, second = run.file("ID,Art\n1,1\n2,2\n3,3\n", "a.csv"), run.file("ID,Art\n3,9\n4,4\n5,5\n", "b.csv")
    assert "3 has two different marks for Art" in run.refusal("grade", first, second)


def test_a_sheet_of_ranks():
    term = imported({"a": "Name,Art,Law\nHead-count,255,\nA,30,4(15)/532\nB,-,9/532\n"}, as_ranks=True)
    assert [subject.head_count for subject in term.subjects.values()] == [255, 532]
    assert marks(term) == [("A", TypedRank("30"), TypedRank("4(15)")), ("B", None, TypedRank("9"))]


def exam(*scores):
    return "ID,Art\n" + "".join(f"s{at},{score}\n" for at, score in enumerate(scores))


def out_of_twenty():
    term = imported({"a": exam(10, 15)})
    ((key, subject),) = term.subjects.items()
    part = replace(subject.parts[0], maximum=Decimal(20))
    term.apply(TermEdit(subjects={key: replace(subject, parts=(part,))}))
    return term


@pytest.mark.parametrize(
    ("mark", "conflicts"),
    [("20", []), ("20.5", ["Art is out of 20 in the document, but the file has a mark of 20.5."])],
)
def test_a_mark_above_the_documents_maximum_stops_the_import(mark, conflicts):
    assert plan_import(out_of_twenty(), joined({"a": exam(10, 15, mark)}).table).conflicts == conflicts


def test_two_maximums_for_one_subject_stop_the_import():
    files = {"a": "ID,Art (만점 20)\n1,1\n", "b": "ID,Art (만점 30)\n2,2\n"}
    assert joined(files).conflicts == ["Art has another maximum in b than in the other files."]


@pytest.mark.parametrize("earlier", ["ID,Name,Art\n1,A,1\n", "ID,Name,Art\n1,A,1\n2,B,2\n3,C,3\n"])
def test_an_empty_term_takes_no_key_of_another_terms_people(earlier):
    gradebook = Gradebook()
    first = imported({"a": earlier}, gradebook.latest)
    gradebook.apply(GradebookEdit(terms={2: TermEdit()}))
    table = joined({"b": "ID,Name,Law\n8,X,80\n9,Y,90\n"}).table
    table.columns[0].not_completed = {2}
    second = gradebook.latest
    second.apply(plan_import(second, table).edit)
    assert not first.students.keys() & second.students.keys()
    assert marks(second) == [("X", 80), ("Y", 90)]
    (notes,) = second.notes.values()
    assert {second.students[key].name: note.status for key, note in notes.items()} == {"Y": Status.NOT_COMPLETED}

    imported({"c": "ID,Name,Art\n1,A,1\n7,New,7\n"}, first)
    assert not first.students.keys() & second.students.keys()


def test_a_changed_name_is_matched_by_id_and_pointed_out():
    term = imported({"a": "ID,Name,Art\n1,A,1\n2,B,2\n3,C,3\n"})
    plan = plan_import(term, joined({"b": "ID,Name,Law\n01,A,1\n02,B,2\n03,D,3\n"}).table)
    assert list(map(doubt_text, plan.doubts)) == ["03 D is matched with 3 C, whose name differs."]
    assert (plan.new_students, plan.edit.students) == ([], {})


def test_a_namesake_in_another_seat_is_another_student():
    files = {"a": "반,번호,성명,Art\n1,1,가,1\n", "b": "반,번호,성명,Law\n1,2,가,2\n"}
    assert marks(imported(files)) == [("가", 1, None), ("가", None, 2)]
