"""Print preview, printing and PDF."""

import sys
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import natural
from gradeapp.views.printing import output, reports
from gradeapp.views.printing.confirm_rule import ConfirmRuleDialog
from gradeapp.views.printing.paper import Ink, pages_of
from gradeapp.views.widgets.controls import STRETCH, Banner, Choice, button, column, field, form, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, pick_folder, pick_target, run_long, shown_in
from gradeapp.views.widgets.theme import colours
from gradeapp.wording.entries import cautions
from gradeapp.wording.people import student_label

_STUDENTS_LISTED = 2000


class Kind(Enum):
    CARDS = auto()
    CLASS_LISTS = auto()
    SUMMARIES = auto()
    EXPLANATION = auto()


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Print preview"))
        self.setMinimumSize(380, 300)
        self._inks: list[Ink] = []
        self._size = QSizeF(1, 1)

    def show_page(self, inks: list[Ink], size: QSizeF) -> None:
        self._inks, self._size = inks, size
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min((self.width() - 2) / self._size.width(), (self.height() - 2) / self._size.height())
        with QPainter(self) as painter:
            page = QRectF(
                (self.width() - self._size.width() * scale) / 2,
                1,
                self._size.width() * scale,
                self._size.height() * scale,
            )
            painter.setPen(QColor(colours().border))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(page)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(page.topLeft())
            painter.scale(scale, scale)
            for ink in self._inks:
                ink(painter)


class PrintDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, *, explained: tuple[int, int] | None = None) -> None:
        super().__init__(parent, _("Print"))
        self._session, self._term, self._explained = session, session.term, explained
        self.papers: output.Papers = []
        self._at = (0, 0)  # the paper shown, and its page
        self._page_count = 1
        students = self._term.students
        self._students = sorted(
            students, key=lambda key: (natural(students[key].class_name), natural(students[key].number), key)
        )
        self.kind, self.scope = Choice(_("Print"), self._kinds()), Choice[list[int]](_("For"))
        self.scope.setSizeAdjustPolicy(self.scope.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.school, self.term_name = (
            field(_("School"), self._term.school.name),
            field(_("Term"), self._term.details.name),
        )
        self.paper = Choice(_("Paper"), [(name, name) for name in output.PAPER_SIZES])
        self.paper.set_value(self._term.school.paper)
        self.preview, self.position, self.cautions = PagePreview(), label(kind="muted"), Banner()
        self.each = button(_("Save one PDF each…"), self.save_each)
        self._lay_out()
        self.kind.chosen.connect(self._show_kind)
        self.scope.chosen.connect(self._show_papers)
        self.paper.chosen.connect(self._keep_settings)
        self.school.editingFinished.connect(self._keep_settings)
        self.term_name.editingFinished.connect(self._keep_settings)
        self._show_kind()

    def _lay_out(self) -> None:
        controls = (self.kind, self.scope, self.school, self.term_name, self.paper)
        side = holder(column(form(*((c.accessibleName(), c) for c in controls)), self.cautions, STRETCH))
        side.setFixedWidth(330)
        turning = row(
            STRETCH,
            button(_("Previous"), lambda: self.turn(-1)),
            self.position,
            button(_("Next"), lambda: self.turn(1)),
            STRETCH,
        )
        body = row(side, (column((self.preview, 1), turning), 1), spacing=16)
        self.set_body(
            body, "", button(_("Print…"), self.print_out, "primary"), button(_("Save as PDF…"), self.save), self.each
        )
        self.fit(980, 900)

    def _kinds(self) -> list[tuple[str, Kind]]:
        subjects = self._term.subjects.values()
        if self._explained:
            return [(_("Explanation"), Kind.EXPLANATION)]
        named = bool(self._students) and any(subject.in_rank_table for subject in subjects)
        kinds = [(_("Report cards"), Kind.CARDS), (_("Class lists"), Kind.CLASS_LISTS)] if named else []
        return kinds + [(_("Subject summaries"), Kind.SUMMARIES)] * any(s.source is not Source.RANKS for s in subjects)

    def _by_class(self, students: list[int]) -> dict[str, list[int]]:
        classes: dict[str, list[int]] = {}
        for key in students:
            classes.setdefault(self._term.students[key].class_name, []).append(key)
        return classes

    def _show_kind(self) -> None:
        term, kind = self._term, self.kind.value()
        if self._explained:
            options = [(student_label(term, self._explained[1]), [self._explained[1]])]
        elif kind is Kind.SUMMARIES:
            keys = [key for key, subject in term.subjects.items() if subject.source is not Source.RANKS]
            options = [(_("All subjects"), keys), *((term.subjects[key].name, [key]) for key in keys)]
        else:
            options = [(_("Everyone"), self._students)]
            options += [
                (_("Class {name}").format(name=name), own)
                for name, own in self._by_class(self._students).items()
                if name
            ]
            options += [
                (student_label(term, key), [key]) for key in self._students[:_STUDENTS_LISTED] if kind is Kind.CARDS
            ]
        self.scope.set_options(options)
        unsettled = {subject.name: found for key, subject in term.subjects.items() if (found := cautions(term, key, 3))}
        lines = [_("Not settled yet: {names}").format(names=", ".join(unsettled))] if unsettled else []
        lines += [f"{name}: {found[0]}" for name, found in list(unsettled.items())[:3]]
        self.cautions.say("\n".join(lines), "warning")
        self._show_papers()

    def _show_papers(self) -> None:
        term, kind, chosen = self._term, self.kind.value(), self.scope.value()
        if self._explained:
            self.papers = [partial(reports.explanation, term, *self._explained)]
        elif kind is Kind.CLASS_LISTS:
            self.papers = [partial(reports.class_list, term, name, own) for name, own in self._by_class(chosen).items()]
        else:
            self.papers = [
                partial(reports.report_card if kind is Kind.CARDS else reports.subject_summary, term, key)
                for key in chosen
            ]
        self.each.setVisible(len(self.papers) > 1)
        self._show_page(0, 0)

    def _show_page(self, paper: int, page: int) -> None:
        size = output.page_size(self.paper.value())
        pages = pages_of(self.papers[paper](), size)
        self._at, self._page_count = (paper, page % len(pages)), len(pages)
        self.preview.show_page(pages[self._at[1]], size)
        self.position.setText(
            f"{paper + 1:,} / {len(self.papers):,}" + (f" ({self._at[1] + 1} / {len(pages)})" if pages[1:] else "")
        )

    def turn(self, by: int) -> None:
        paper, page = self._at
        if 0 <= page + by < self._page_count:
            self._show_page(paper, page + by)
        elif 0 <= paper + by < len(self.papers):
            self._show_page(paper + by, 0 if by > 0 else -1)

    def _keep_settings(self) -> None:
        term = self._term
        school = replace(term.school, name=tidy(self.school.text()), paper=self.paper.value())
        details = replace(term.details, name=tidy(self.term_name.text()))
        if school != term.school or details != term.details:
            terms = {term.key: TermEdit(details=details)}
            self._session.edit_gradebook(GradebookEdit(_("Page settings"), terms=terms, school=school))
            self._show_page(*self._at)

    def save(self) -> None:
        self._keep_settings()
        name = self.kind.currentText() if len(self.papers) > 1 else self.papers[0]().name
        if path := pick_target(self, _("Save as PDF…"), name, {".pdf": "PDF"}):
            with shown_in(self.banner):
                run_long(self, _("Writing…"), partial(output.write_pdf, path, self.papers, self.paper.value()))
                self.banner.say(_("Saved {name}.").format(name=path.name))

    def save_each(self) -> None:
        self._keep_settings()
        if folder := pick_folder(self, _("Save one PDF each…")):
            with shown_in(self.banner):
                run_long(self, _("Writing…"), partial(output.write_pdf_each, folder, self.papers, self.paper.value()))
                self.banner.say(_("Saved {count:,} files in {name}.").format(count=len(self.papers), name=folder.name))

    def print_out(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        self._keep_settings()
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # Only Linux's dialog can do without a printer; elsewhere it would silently fail to open.
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            self.banner.complain(_("No printer is installed. Save a PDF instead."))
            return
        printer.setPageSize(QPageSize(output.PAPER_SIZES[self.paper.value()]))
        printer.setFullPage(True)
        choosing = QPrintDialog(printer, self)
        choosing.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        if choosing.exec():
            with shown_in(self.banner):
                run_long(self, _("Printing…"), partial(output.paint_papers, printer, self.papers, self.paper.value()))
        choosing.deleteLater()


def open_printing(parent: QWidget, session: Session) -> None:
    term = session.term
    has_cards = term.students and any(subject.in_rank_table for subject in term.subjects.values())
    if has_cards and not term.school.rule_confirmed:
        confirming = ConfirmRuleDialog(parent, session)
        confirming.accepted.connect(lambda: PrintDialog(parent, session).open())
        confirming.open()
    else:
        PrintDialog(parent, session).open()
