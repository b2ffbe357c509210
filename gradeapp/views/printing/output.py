"""Sends papers to a PDF or a printer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from unicodedata import normalize

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QTransform

from gradeapp import __version__
from gradeapp.engine.naming import unused_name_in_any_case
from gradeapp.errors import StorageError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.pages.kind import Papers
from gradeapp.safe_write import replacing
from gradeapp.views.printing.ink import UNITS_PER_POINT, Page
from gradeapp.views.printing.layout import pages_of, turned_for
from gradeapp.views.widgets.dialogs import file_name

PAPER_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}


def page_size(name: str) -> QSizeF:
    return QPageSize(PAPER_SIZES[name]).size(QPageSize.Unit.Point) * UNITS_PER_POINT


def _all_pages(papers: Papers, upright: QSizeF, progress: Progress) -> Iterator[tuple[Page, QSizeF]]:
    for done, make_paper in enumerate(papers):
        progress(done, len(papers))
        paper = make_paper()
        for page in pages_of(paper, upright):
            yield page, turned_for(paper, upright)


def _start_page(device: QPagedPaintDevice, painter: QPainter, size: QSizeF) -> None:
    """A device can be turned only just before a page starts."""
    orientation = QPageLayout.Orientation.Portrait
    if size.width() > size.height():
        orientation = QPageLayout.Orientation.Landscape
    if device.pageLayout().orientation() != orientation:
        device.setPageOrientation(orientation)
    if painter.isActive():
        device.newPage()
    elif not painter.begin(device):
        raise StorageError(_("The printer could not be started."))
    scale = min(device.width() / size.width(), device.height() / size.height())
    painter.setTransform(QTransform.fromScale(scale, scale))


def paint_papers(device: QPagedPaintDevice, papers: Papers, size: str, progress: Progress = unwatched) -> None:
    painter = QPainter()
    try:
        for page, page_area in _all_pages(papers, page_size(size), progress):
            _start_page(device, painter, page_area)
            for ink in page:
                ink(painter)
    finally:
        if painter.isActive():
            painter.end()


def write_pdf(path: Path, papers: Papers, size: str, progress: Progress = unwatched) -> None:
    # Qt says nothing when a write fails, so the bytes go to disk from here.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator(f"GradeApp {__version__}")
    writer.setPageSize(QPageSize(PAPER_SIZES[size]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72 * UNITS_PER_POINT)
    paint_papers(writer, papers, size, progress)
    del writer
    with replacing(path) as temporary:
        temporary.write_bytes(buffer.data().data())


def _pdf_names_in(folder: Path) -> set[str]:
    """As macOS compares them: without regard to case, or to whether Hangul is taken apart."""
    return {normalize("NFC", path.stem).casefold() for path in folder.glob("*.[pP][dD][fF]")}


def write_pdf_each(folder: Path, papers: Papers, size: str, progress: Progress = unwatched) -> None:
    """Nothing in the folder is replaced, and namesakes get a file each. A file that fails does not stop the rest."""
    failures = []
    taken = _pdf_names_in(folder)
    for done, make_paper in enumerate(papers):
        progress(done, len(papers))
        paper = make_paper()
        name = unused_name_in_any_case(file_name(paper.name), taken)
        taken.add(name.casefold())
        try:
            write_pdf(folder / f"{name}.pdf", [partial(replace, paper)], size)
        except StorageError as error:
            failures.append(error)
    if failures:
        message = _("Files not saved: {count:,} of {total:,}. {cause}")
        raise StorageError(message.format(count=len(failures), total=len(papers), cause=failures[0]))
