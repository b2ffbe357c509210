"""A term's log of changes, and the list of printed cards that they have put out of date."""

from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from gradeapp.engine.grades.mark_log import LoggedChange
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.reports.pages.printed_cards import Difference, out_of_date
from gradeapp.views.widgets.controls import column
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.findings import FindingsPanel
from gradeapp.wording.changes import change_lines
from gradeapp.wording.people import logged_student, names_hidden, student_label


def _log_rows(change: LoggedChange, *, with_names: bool) -> list[list[str]]:
    when = f"{datetime.fromisoformat(change.time):%Y-%m-%d %H:%M}"
    who = ""
    if change.code or change.person is not None:
        who = logged_student(change, with_name=with_names)
    lines = change_lines(change, with_names=with_names)
    return [[when, who, change.subject, line.what, line.before, line.after, change.reason] for line in lines]


def show_log(session: Session, findings: FindingsPanel) -> None:
    with_names = not names_hidden(session.term)
    rows = []
    for change in reversed(session.document.log):
        if change.term == session.term.key:
            rows += _log_rows(change, with_names=with_names)
    titles = [
        _("When"),
        _("Student"),
        _("Subject"),
        _("What changed"),
        _("Before"),
        _("After"),
        _("Reason for the change"),
    ]
    advice = _("Changed marks, newest first. Once the term has been closed, every change is here with its reason.")
    findings.show_rows(advice, titles, rows)


def _show_out_of_date(term: Term, found: dict[int, Difference], findings: FindingsPanel) -> None:
    words = {
        Difference.OWN: _("The student’s own results or details"),
        Difference.COHORT_ONLY: _("Only a subject’s mean, deviation or shares"),
    }
    own_first = sorted(found, key=lambda student: found[student] is not Difference.OWN)
    rows = [[student_label(term, student), words[found[student]]] for student in own_first]
    if not term.printed:
        advice = _("No report cards have been printed for this term.")
    elif not rows:
        advice = _("Every printed card is up to date.")
    else:
        advice = _("These cards would now differ from the printed ones. When printing, choose them under “For”.")
    findings.show_rows(advice, [_("Student"), _("What changed")], rows)


class ChangesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, cards: dict[int, Difference]) -> None:
        super().__init__(parent, _("Changes and printed cards"))
        self.log = FindingsPanel(_("Log of changes"))
        self.cards = FindingsPanel(_("Cards out of date"))
        show_log(session, self.log)
        _show_out_of_date(session.term, cards, self.cards)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(self.windowTitle())
        self.tabs.addTab(self.log, _("Log of changes"))
        self.tabs.addTab(self.cards, _("Cards out of date ({count:,})").format(count=self.cards.table.row_total()))
        self.set_body(column((self.tabs, 1)), "")
        self.fit(1040, 600)


def open_changes(parent: QWidget, session: Session) -> None:
    term = session.term
    cards = session.compute(session.rows_of_cards(len(term.printed)), partial(out_of_date, term, term.students))
    if cards is not None:
        ChangesDialog(parent, session, cards).open()
