import threading

from PySide6.QtCore import Qt

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.models.tasks import finish_all_tasks
from gradeapp.reading import job as import_job
from gradeapp.reading.roles import Role
from gradeapp.views.importing.dialog import ImportDialog
from tests.support.books import locked, workbook
from tests.support.commands import INPUTS
from tests.support.user import rows_of


def test_unreadable_cells_are_fixed_or_left_out_in_the_preview(app):
    dialog = app.drop(app.file("a.csv", "Title\nName,Score\nA,91\nB,8O\nC,#N/A\nD,결시\nAverage,85.5\n"))
    assert (dialog.summary.text(), dialog.confirm.isEnabled()) == ("1 score, 1 absent, 2 unreadable", False)
    assert rows_of(dialog.report.notes) == [["Row 1 is skipped: title"], ["Row 7 is skipped: summary"]]
    app.click_cell(dialog.report.problem_view, 0, 0)
    app.type("80\n")
    app.preview()
    app.click("Leave the student out")
    assert app.preview().summary.text() == "2 scores, 2 absent"
    app.click(dialog.confirm)
    assert [row[:2] for row in rows_of(app.view.page.table)] == [
        ["A", "91"],
        ["B", "80"],
        ["C", "unreadable: #N/A"],
        ["D", "결시"],
    ]
    app.press("Ctrl+Z")
    assert app.term.is_empty


def test_choices_are_remembered_for_the_same_header(app):
    dialog = app.drop(app.file("a.csv", "Who,Locker,Art\nA,31,5\nB,17,6\n"))
    dialog.set_role(1, Role.ID)
    app.click(app.preview().confirm)
    dialog = app.drop(app.file("b.csv", "A new title\nWho,Locker,Art\nC,44,7\n"))
    assert (dialog.grid.role_of(1), dialog.summary.text()) == (Role.ID, "1 score")
    assert "used again" in rows_of(dialog.report.notes)[0][0]


def test_encoding_separator_header_and_sheet_can_be_changed(app):
    dialog = app.drop(app.file("a.txt", "甲,1;乙,2\n丙,3;4\n".encode("gb18030")))
    for name, value in (("encoding", "gb18030"), ("separator", ";"), ("header_row", 0)):
        dialog.options.choices[name].choose(value)
        app.preview()
    assert (rows_of(dialog.grid), dialog.summary.text()) == ([["甲,1", "乙,2"], ["丙,3", "4"]], "1 score")
    dialog.reject()
    dialog = app.drop(app.file("b.xlsx", workbook(One=[["Name", "Art"], ["A", 1]], Two=[["Name", "Law"], ["A", 2]])))
    dialog.options.choices["sheet"].choose("Two")
    app.click(app.preview().confirm)
    assert [subject.name for subject in app.term.subjects.values()] == ["Law"]


def test_a_corrected_file_shows_its_changes_first(app):
    app.import_files(app.file("midterm.csv", "ID,Art\n1,5\n2,6\n"))
    dialog = app.drop(app.file("midterm.csv", "ID,Art\n1,5\n2,9\n3,1\n"))
    assert (dialog.report.tabText(dialog.report.currentIndex()), rows_of(dialog.report.changes)) == (
        "Changes (1)",
        [["2", "Art midterm", "6", "9", ""]],
    )
    assert rows_of(dialog.report.unmatched) == [["3 is new to this document."]]
    first = app.term
    dialog.destination.document.choose(True)
    app.click(app.preview().confirm)
    assert (len(first.students), len(app.term.students)) == (2, 3)


def test_a_neis_file_proposes_its_rule_and_asks_for_the_scale(app):
    dialog = app.drop(INPUTS / "neis-subject-grid.xlsx")
    assert (dialog.confirm.isEnabled(), "교과목별 일람표" in dialog.about.text()) == (False, True)
    dialog.destination.scale.choose(FIVE)
    app.click(app.preview().confirm)
    app.import_files(INPUTS / "neis-performance.xlsx")
    assert [(s.rule, s.scale) for s in app.term.subjects.values()] == [(Rule.NEIS, FIVE)] * 2


def test_a_password_is_asked_for(app):
    dialog = app.drop(app.file("locked.xlsx", locked("open")))
    app.type("wrong\n")
    assert "password is wrong" in app.preview().banner.text()
    app.type("open\n")
    assert (app.preview().summary.text(), dialog.password.isVisible()) == ("3 scores", False)


def test_the_rank_table_imports_ranks(app):
    app.picked = [app.file("ranks.csv", "Name,Art\nHead-count,255\nA,30\n")]
    app.click("Import ranks…")
    app.click(app.preview().confirm)
    assert rows_of(app.view.table)[0] == ["A", "30 2", "2.00"]


def test_reading_is_off_the_gui_thread_and_can_be_cancelled(app, monkeypatch):
    threads = []

    def endless(*_arguments, progress, **_options):
        threads.append(threading.current_thread())
        while True:
            progress(1, 4)

    monkeypatch.setattr(import_job, "load_file", endless)
    app.window.open_paths([INPUTS / "typo.csv"])
    dialog = app.dialog(ImportDialog)
    app.until(lambda: dialog.progress.value() == 25)
    app.click("Cancel")
    app.until(lambda: not threads[0].is_alive())
    finish_all_tasks()
    assert app.term.is_empty and threads[0] is not threading.main_thread()


def test_a_file_of_the_wrong_kind(app):
    dialog = app.drop(app.file("marks.xlsx", b"%PDF-1.4"))
    assert ("This is a PDF" in dialog.banner.text(), dialog.confirm.isEnabled()) == (True, False)


def test_the_headings_use_only_signs_that_korean_and_chinese_fonts_have(app):
    heading = app.drop(INPUTS / "typo.csv").grid.headerData(0, Qt.Orientation.Horizontal)
    assert [heading.encode(charset, "replace").decode(charset) for charset in ("cp949", "gbk")] == [heading] * 2


def test_a_mark_above_the_documents_maximum_cannot_be_imported(app):
    app.click(app.drop(app.file("final.csv", "ID,Art (만점 20)\n1,10\n2,15\n")).confirm)
    dialog = app.drop(app.file("final.csv", "ID,Art\n1,10\n2,21\n"))
    assert rows_of(dialog.report.problems) == [
        ["Art final is out of 20 in the document, but the file has a mark of 21."]
    ]
    assert not dialog.confirm.isEnabled()
    assert not dialog.apply()
    assert [list(cells.values()) for cells in app.term.cells.values()] == [[10, 15]]


def test_a_slipped_decimal_point_is_asked_about_and_mended_with_enter(app):
    dialog = app.drop(INPUTS.parent / "school-year" / "typo-737.xlsx")
    assert dialog.table_view.currentIndex().data() == "737"
    app.press("Return")
    app.click(app.preview().confirm)
    assert str(next(iter(app.term.cells.values()))[1]) == "73.7"
