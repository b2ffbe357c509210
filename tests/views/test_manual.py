"""The manual's window, and F1."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gradeapp.i18n import LANGUAGES, _
from gradeapp.views.manual.pages import contents, sections_of


def heading_shown(app):
    """The line at the top of the page, or the section's heading if the page cannot scroll that far."""
    manual = app.window.help_key.manual
    assert manual.isVisible()
    view = manual.view
    heading = view.document().findBlock(view.start_of(manual.place))
    top = view.document().documentLayout().blockBoundingRect(heading).top() - view.verticalScrollBar().value()
    assert 0 <= top < view.viewport().height()
    return heading.text()


def listed(manual):
    return [manual.side.item(row).text().strip() for row in range(manual.side.count())]


def open_manual(app):
    app.choose(_("Manual"))
    manual = app.window.help_key.manual
    app.activate(manual)
    return manual


def test_f1_opens_the_page_of_each_view(app):
    titles = {
        "ranks": "Grades from ranks",
        "cohort": "A school's term",
        "students": "Student records",
        "live": "Run a broadcast",
    }
    for view, title in titles.items():
        app.go(view)
        app.press("F1")
        assert heading_shown(app) == title


@pytest.mark.parametrize("language", LANGUAGES)
def test_f1_in_a_dialog_opens_its_section_and_the_manual_can_be_used_beside_it(app, language):
    app.choose(LANGUAGES[language])
    app.choose(_("The term’s plan…"))
    dialog = app.dialog(QDialog)
    app.press("F1")
    assert heading_shown(app) == sections_of("report-cards.md", language)[2].title

    # Through the window system, which drops the keys of a window that a dialog blocks.
    manual = app.window.help_key.manual
    app.activate(manual)
    manual.search.setFocus()
    QTest.keyClick(manual.windowHandle(), Qt.Key.Key_4)
    assert manual.search.text() == "4"
    assert QApplication.activeModalWidget() is dialog


def test_a_search_lists_sections_with_headings_first_and_enter_opens_the_first(app):
    manual = open_manual(app)
    QTest.keyClicks(manual.search, "CREDITED marks")
    assert listed(manual)[0] == "Credited marks — How grades are worked out"
    assert "Settle missing marks — A school's term" in listed(manual)
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert heading_shown(app) == "Credited marks"
    assert {mark.cursor.selectedText().lower() for mark in manual.view.extraSelections()} == {"credited", "marks"}

    manual.search.setText("zebra")
    assert (listed(manual), manual.nothing_found.isVisible()) == ([], True)
    manual.search.clear()
    assert set(contents("en").values()) <= set(listed(manual))


def test_a_link_is_followed_and_go_back_returns(app):
    manual = open_manual(app)
    assert not manual.back.isEnabled()
    manual.view.anchorClicked.emit(QUrl("rules.md#who-counts"))
    assert heading_shown(app) == manual.side.currentItem().text().strip() == "Who counts"
    app.click(manual.back)
    assert heading_shown(app) == "GradeApp manual"


def test_the_manual_never_covers_the_audiences_only_screen(app):
    app.go("live")
    app.click(_("Try a sample"))
    app.view.audience.showFullScreen()
    app.choose(_("Manual"))
    assert app.window.help_key.manual is None
    assert app.window.menus.notice.text() == "Close the audience window first"
    app.view.audience.close()
