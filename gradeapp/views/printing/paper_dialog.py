"""What every print dialog has: the preview, the printer and PDF."""

import sys
from functools import partial

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gradeapp.i18n import _
from gradeapp.reports.pages.kind import Papers
from gradeapp.views.printing import output
from gradeapp.views.printing.ink import Page
from gradeapp.views.printing.layout import pages_of, turned_for
from gradeapp.views.printing.preview import PagePreview
from gradeapp.views.widgets.controls import STRETCH, Banner, Choice, button, column, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, pick_folder, pick_target, run_long, shown_in

_LAST_PAGE = -1


class PaperDialog(Dialog):
    """A subclass has the fields, and says which papers they make."""

    def __init__(self, parent: QWidget, paper_size: str) -> None:
        super().__init__(parent, _("Print"))
        self.papers: Papers = []
        self._paper_shown = 0
        self._page_shown = 0
        self._pages: list[Page] = []  # of the paper shown
        self._page_size = output.page_size(paper_size)
        self.paper = Choice(_("Paper"), [(name, name) for name in output.PAPER_SIZES])
        self.paper.set_value(paper_size)
        self.preview = PagePreview()
        self.position = label(kind="muted")
        self.cautions = Banner()
        self.each = button(_("Save one PDF each…"), self.save_each)
        self.paper.chosen.connect(self._keep_settings)
        self.finished.connect(self._keep_settings)

    def _make_papers(self) -> Papers:
        """At least one."""
        raise NotImplementedError

    def _name_of_all(self) -> str:
        """For a file of several papers."""
        raise NotImplementedError

    def _keep_settings(self) -> None:
        raise NotImplementedError

    def _check_papers(self) -> None:
        """Raises an error if they are not fit to go out."""

    def _follow_paper(self, at: int) -> None:
        """The preview has turned to this one."""

    def _note_printed(self) -> None:
        """The papers have gone out."""

    def _lay_out(self, settings: QWidget) -> None:
        side = QScrollArea()
        side.setWidget(holder(column(self.cautions, settings, STRETCH, margin=2)))
        side.setWidgetResizable(True)
        side.setFrameShape(QFrame.Shape.NoFrame)
        side.setFixedWidth(380)
        turning = row(
            STRETCH,
            button(_("Previous"), lambda: self.turn(-1)),
            self.position,
            button(_("Next"), lambda: self.turn(1)),
            STRETCH,
        )
        body = row(side, (column((self.preview, 1), turning), 1), spacing=16)
        to_printer = button(_("Print…"), self.print_out, "primary")
        to_pdf = button(_("Save as PDF…"), self.save)
        self.set_body(body, "", to_printer, to_pdf, self.each)
        self.fit(1040, 900)

    def _take_papers(self) -> None:
        self.papers = self._make_papers()
        self.each.setVisible(len(self.papers) > 1)

    def _show_papers(self) -> None:
        self._take_papers()
        self._show_page(paper=0, page=0)

    def _refresh(self) -> None:
        """The preview keeps its place, unless there are now other papers."""
        count = len(self.papers)
        self._take_papers()
        if len(self.papers) == count:
            self._show_page(paper=self._paper_shown, page=self._page_shown)
        else:
            self._show_page(paper=0, page=0)

    def _show_page(self, *, paper: int, page: int) -> None:
        upright = output.page_size(self.paper.value())
        made = self.papers[paper]()
        self._pages = pages_of(made, upright)
        self._page_size = turned_for(made, upright)
        self._paper_shown = paper
        self._turn_to(page % len(self._pages))
        self._follow_paper(paper)

    def _turn_to(self, page: int) -> None:
        self._page_shown = page
        self.preview.show_page(self._pages[page], self._page_size)
        self.position.setText(self._position_text())

    def _position_text(self) -> str:
        page = _("Page {number:,} of {count:,}").format(number=self._page_shown + 1, count=len(self._pages))
        paper = _("Printout {number:,} of {count:,}").format(number=self._paper_shown + 1, count=len(self.papers))
        if len(self.papers) == 1:
            return page
        if len(self._pages) == 1:
            return paper
        return f"{paper} · {page}"

    def turn(self, by: int) -> None:
        page = self._page_shown + by
        paper = self._paper_shown + by
        if 0 <= page < len(self._pages):
            self._turn_to(page)
        elif 0 <= paper < len(self.papers):
            self._show_page(paper=paper, page=0 if by > 0 else _LAST_PAGE)

    def save(self) -> None:
        self._keep_settings()
        with shown_in(self.banner):
            self._check_papers()
            name = self._name_of_all()
            if len(self.papers) == 1:
                name = self.papers[0]().name
            if path := pick_target(self, _("Save as PDF…"), name, {".pdf": "PDF"}):
                run_long(self, _("Writing…"), partial(output.write_pdf, path, self.papers, self.paper.value()))
                self.banner.say(_("Saved {name}.").format(name=path.name))
                self._note_printed()

    def save_each(self) -> None:
        self._keep_settings()
        with shown_in(self.banner):
            self._check_papers()
            if folder := pick_folder(self, _("Save one PDF each…")):
                run_long(self, _("Writing…"), partial(output.write_pdf_each, folder, self.papers, self.paper.value()))
                self.banner.say(_("Saved {count:,} files in {name}.").format(count=len(self.papers), name=folder.name))
                self._note_printed()

    def print_out(self) -> None:
        self._keep_settings()
        with shown_in(self.banner):
            self._check_papers()
            self._ask_and_print()

    def _ask_and_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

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
                self._note_printed()
        choosing.deleteLater()
