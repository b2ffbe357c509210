"""Every view and page says the same about a result that is partial, or missing."""

from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtWidgets import QLabel

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.record import distinct_mixes
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.pages.report_card import report_card
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.wording.entries import entry
from tests.support.books import SUBJECT, subject_edit, term_with
from tests.support.user import rows_of


def print_dialog(app):
    dialog = PrintDialog(app.window, app.window.session)
    dialog.open()
    app.settle()
    return dialog


def test_printing_warns_of_a_subject_that_cards_will_lack(app):
    app.window.session.edit(subject_edit([(50 + at,) for at in range(9)] + [(None,)]))
    app.window.session.edit(TermEdit(subjects={200: Subject("Art", Source.SCORES, (Part(201),))}))
    dialog = print_dialog(app)
    assert dialog.cautions.text().splitlines() == [
        "No marks at all: Art",
        "Maths: nearly everyone takes it, but it will not be on the report card of S10 (no marks).",
    ]
    app.window.session.edit(TermEdit(cells={1: {10: Decimal(70)}, 201: {1: Decimal(70)}}))
    assert not dialog.cautions.isVisible()


def test_a_class_beside_its_teacher_takes_one_line(app):
    app.import_files(app.file("term.csv", "Class,Name,Art\n1,Ann,90\n2,Bo,80\n"))
    labels = print_dialog(app).settings.findChildren(QLabel)
    (title,) = [each for each in labels if each.text() == "Class 1"]
    assert title.width() >= title.fontMetrics().horizontalAdvance("Class 1")
    assert not title.wordWrap()


@pytest.mark.parametrize(
    ("name", "weight", "is_mock_exam", "expected"),
    [
        ("중간고사", None, False, True),
        ("중간고사", 100, False, False),
        ("중간고사", None, True, False),
        ("", None, False, False),
    ],
)
def test_a_lone_exam_is_an_estimate_everywhere_or_nowhere(app, name, weight, is_mock_exam, expected):
    edit = subject_edit([(90,), (70,)], parts=[(weight, 100)])
    subject = edit.subjects[SUBJECT]
    subject = replace(subject, parts=(replace(subject.parts[0], name=name),))
    details = replace(app.term.details, is_mock_exam=is_mock_exam)
    app.window.session.edit(replace(edit, subjects={SUBJECT: subject}, details=details))
    card = repr(report_card(app.term, 1))
    said = {
        "cohort": app.go("cohort").page.estimate.isVisible(),
        "ranks": "Maths (estimate)" in str(app.go("ranks").table.titles),
        "records": "≈" in str(rows_of(app.go("students").table)),
        "title": "Report card (estimate)" in card,
        "footnote": "An estimate from 중간고사 alone." in card,
        "remark": entry(app.term, SUBJECT, 1).remarks == "Estimate",
    }
    assert said == dict.fromkeys(said, expected)


@pytest.mark.parametrize(
    ("final", "edit", "remark"),
    [
        (None, TermEdit(students={2: Student(name="S2", left=True)}), "Left out: left the school"),
        ("sick", TermEdit(students={2: Student(name="S2", left=True)}), "Left out: left the school"),
        ("전출", TermEdit(), "Left out: 전출"),
        (60, TermEdit(notes={SUBJECT: {2: Note(Status.LEFT_OUT)}}), "Left out of this subject"),
    ],
)
def test_someone_with_marks_is_left_out_for_the_true_reason(final, edit, remark):
    term = term_with([(80, 80), (70, final)], [(50, 100), (50, 100)])
    term.apply(edit)
    assert entry(term, SUBJECT, 2).remarks == remark


@pytest.mark.parametrize(
    ("groups", "mixes"),
    [
        ("국어", ""),
        ("국어 수학 영어", "국수영"),
        ("국어 수학 영어 사회", "국수영 국수영사"),
        ("국어 수학 영어 과학", "국수영 국수영과"),
        ("국어 수학 영어 사회 과학", "국수영 국수영사 국수영과 국수영사과"),
    ],
)
def test_no_mix_repeats_another_average(groups, mixes):
    assert list(distinct_mixes(groups.split())) == mixes.split()


@pytest.mark.parametrize("width", [1200, 1366, 1500])
def test_the_list_of_records_shows_the_latest_term_and_cuts_no_figure(app, width):
    for key in (1, 2, 3, 4):
        details = replace(app.term.details, name=f"2026 school term {key}")
        edit = replace(subject_edit([(at,) for at in range(40)]), details=details)
        app.window.session.edit_gradebook(GradebookEdit.of_term(key, edit))
    view = app.go("students").list.table_view
    app.window.resize(width, app.window.height())
    app.settle()
    edges = [view.columnViewportPosition(at) + view.columnWidth(at) for at in range(len(view.table.titles))]
    assert view.viewport().width() in edges[view.table.titles.index("2026 school term 4") :]
