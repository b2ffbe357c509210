"""What to look at before grades go out: boundaries, other rules, classes, and the log of changed marks."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QTabWidget, QWidget

from gradeapp.engine.grades.comparing import usual_rival
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_estimate, lone_part
from gradeapp.i18n import _
from gradeapp.models.grading import Moves
from gradeapp.models.session import Session
from gradeapp.views.closing.log import show_log
from gradeapp.views.subject import review_tables
from gradeapp.views.subject.rule_bar import rule_choice, scale_options
from gradeapp.views.widgets.controls import Choice, column, label
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.findings import FindingsPanel
from gradeapp.wording.entries import marked_name
from gradeapp.wording.rules import method_name


class MovesDialog(Dialog):
    def __init__(self, parent: QWidget, term: Term, found: list[Moves]) -> None:
        super().__init__(parent, _("Grades that moved"))
        self.findings = FindingsPanel(_("Grades that moved"))
        review_tables.moves_table(term, found).show_in(self.findings)
        self.set_body(column(self.findings), "")
        self.fit(760, 480)


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int) -> None:
        subject = session.term.subjects[key]
        super().__init__(parent, _("Review: {subject}").format(subject=marked_name(session.term, key)))
        self._session = session
        self._term = session.term
        self._key = key
        self._subject = subject

        self.rule = rule_choice()
        self.rule.set_value(usual_rival(subject.rule))
        self.scale = Choice(_("Scale"), scale_options(self._term))
        self.scale.set_value(subject.scale)
        self.at_risk = FindingsPanel(_("Students at risk"))
        self.boundaries = FindingsPanel(_("Boundaries"))
        self.compared = FindingsPanel(_("Compare rules"), label(_("Compare with")), self.rule, self.scale)
        self.classes = FindingsPanel(_("Classes"))
        self.log = FindingsPanel(_("Changed marks"))
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Review"))
        self._fillers: dict[int, Callable[[], None]] = {}
        self._add_pages()
        self._fill_page(self.tabs.currentIndex())

        self.tabs.currentChanged.connect(self._fill_page)
        self.rule.chosen.connect(self._compare)
        self.scale.chosen.connect(self._compare)
        self.set_body(column(label(method_name(subject), "muted"), (self.tabs, 1)), "")
        self.fit(940, 600)

    def _add_pages(self) -> None:
        is_projected = is_estimate(self._term, self._key) and lone_part(self._term, self._key) is None
        if is_projected and self._term.results(self._key).has_achievement:
            self._add_page(self.at_risk, self._show_at_risk)
        if self._subject.source in (Source.SCORES, Source.LIST):
            self._add_page(self.boundaries, self._show_boundaries)
        if self._subject.grading is Grading.RANK:
            self._add_page(self.compared, self._compare)
        if self._subject.source is Source.SCORES:
            self._add_page(self.classes, self._show_classes)
        self._add_page(self.log, self._show_log)

    def _add_page(self, page: FindingsPanel, fill: Callable[[], None]) -> None:
        """It is filled only when it is looked at."""
        tab = self.tabs.addTab(page, page.table_view.accessibleName())
        self._fillers[tab] = fill

    def _fill_page(self, tab: int) -> None:
        self._fillers[tab]()

    def _show_at_risk(self) -> None:
        review_tables.at_risk_table(self._term, self._key).show_in(self.at_risk)

    def _show_boundaries(self) -> None:
        review_tables.boundaries_table(self._term, self._key).show_in(self.boundaries)

    def _compare(self) -> None:
        other = replace(self._subject, rule=self.rule.value(), scale=self.scale.value())
        review_tables.comparison_table(self._term, self._key, other).show_in(self.compared)

    def _show_classes(self) -> None:
        review_tables.show_classes(self._term, self._term.results(self._key), self.classes)

    def _show_log(self) -> None:
        show_log(self._session, self.log)
