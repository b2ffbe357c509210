"""The print dialog's fields, and what it keeps."""

import pytest

from gradeapp.reports.pages import class_list, class_sheet, report_card, slips
from gradeapp.views.printing.dialog import PrintDialog


@pytest.fixture
def printing(app):
    app.import_files(app.file("a.csv", "Class,No.,Name,Art,Music\n1,1,Ann,90,70\n1,2,Bo,80,60\n2,1,Cy,70,\n"))
    app.choose("Report cards")
    app.click("Confirm")
    return app.dialog(PrintDialog)


def reopened(app):
    app.click("Close")
    app.choose("Report cards")
    return app.dialog(PrintDialog)


def test_each_kind_of_page_shows_only_its_own_fields(printing):
    settings = printing.settings
    fields = [settings.subject, settings.ranks, settings.date, settings.message, settings.teachers["1"]]

    def shown(kind):
        printing.kind.choose(kind)
        return [field for field in fields if field.isVisible()]

    assert shown(report_card.KIND) == [settings.date, settings.message, settings.teachers["1"]]
    assert shown(slips.KIND) == [settings.ranks, settings.date]
    assert shown(class_sheet.KIND) == [settings.subject, settings.date, settings.teachers["1"]]
    assert shown(class_list.KIND) == []


def test_texts_are_kept_in_the_document_and_a_note_follows_the_card_shown(app, printing):
    printing.settings.teachers["2"].setText("Ms Han")
    printing.settings.message.setPlainText("Rest well.")
    app.click("Next")
    printing.settings.note.setPlainText("Bravo")
    app.click("Next")
    assert printing.settings.note.toPlainText() == ""
    settings = reopened(app).settings
    paperwork = app.term.details.paperwork
    assert [(app.term.student(note.student).name, note.text) for note in paperwork.notes] == [("Bo", "Bravo")]
    assert (settings.teachers["2"].text(), settings.message.toPlainText()) == ("Ms Han", "Rest well.")


def test_the_kind_and_its_options_are_kept(app, printing):
    printing.kind.choose(slips.KIND)
    printing.settings.ranks.setChecked(True)
    again = reopened(app)
    assert again.kind.value() is slips.KIND
    assert again.settings.ranks.isChecked()


def test_a_subject_that_a_class_does_not_take_says_so(printing):
    printing.kind.choose(class_sheet.KIND)
    printing.scope.choose([3])
    printing.settings.subject.setCurrentText("Music")
    printing.settings.subject.choose(printing.settings.subject.value())
    (make,) = printing.papers
    assert [block.text for block in make().blocks] == ["There are no marks to print here."]
