"""One page of the manual on the screen. It loads the page's own pictures and nothing else."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QFontInfo, QImage, QPainter, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QTextBrowser, QTextEdit

from gradeapp.i18n import _, language
from gradeapp.views.manual.pages import Place, blocks_of, fragments_of, is_heading, page_path, place_of, read_page
from gradeapp.views.manual.typesetting import typeset
from gradeapp.views.widgets.theme import colours, scaled_font

_TYPE_SIZE = 1.1  # of the controls'
_ROOM_ABOVE = 12


def _framed(picture: QImage, width: int, pixel_ratio: float) -> QImage:
    """Qt's own scaling of a picture in a text drops pixels, which breaks up the words in it."""
    scaled = picture.convertToFormat(QImage.Format.Format_RGB32)
    scaled = scaled.scaledToWidth(round(width * pixel_ratio), Qt.TransformationMode.SmoothTransformation)
    with QPainter(scaled) as painter:
        painter.setPen(QColor(colours().border))
        painter.drawRect(scaled.rect().adjusted(0, 0, -1, -1))
    scaled.setDevicePixelRatio(pixel_ratio)
    return scaled


class PageView(QTextBrowser):
    link_followed = Signal(object)

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(_("Manual"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the width would follow the height
        self.page = ""
        self.pictures: dict[str, QImage] = {}
        self._shown: QTextDocument | None = None  # the browser does not own it
        self.anchorClicked.connect(self._follow)

    def _follow(self, url: QUrl) -> None:
        page = url.path() or self.page
        self.link_followed.emit(place_of(f"{page}#{url.fragment()}", language()))

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Whatever `show_page` has not put into the document stays out of it."""

    def show_page(self, page: str) -> None:
        document = read_page(page, language())
        font = scaled_font(QApplication.font(), _TYPE_SIZE)
        typeset(document, font, QFontInfo(font).pixelSize())
        folder = page_path(page, language()).parent
        looks = [fragment.charFormat() for fragment in fragments_of(document)]
        names = [look.toImageFormat().name() for look in looks if look.isImageFormat()]
        self.pictures = {name: QImage(str(folder / name)) for name in names}
        self.page = page
        self._fit_pictures(document)
        self.setExtraSelections([])
        self.setDocument(document)
        self._shown = document

    def _fit_pictures(self, document: QTextDocument) -> None:
        room = self.viewport().width() - 2 * round(document.documentMargin())
        for name, picture in self.pictures.items():
            fitted = _framed(picture, min(picture.width(), room), self.devicePixelRatioF())
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        document.markContentsDirty(0, document.characterCount())

    def start_of(self, place: Place) -> int:
        headings = [block for block in blocks_of(self.document()) if is_heading(block)]
        return headings[place.section].position()

    @property
    def position(self) -> int:
        """The place in the text that is at the top. Unlike the scroll bar's value, it outlasts a change of width."""
        top = self.verticalScrollBar().value()
        layout = self.document().documentLayout()
        for block in blocks_of(self.document()):
            if layout.blockBoundingRect(block).bottom() > top + _ROOM_ABOVE:
                return block.position()
        return 0

    def scroll_to(self, position: int) -> None:
        document = self.document()
        layout = document.documentLayout()
        layout.blockBoundingRect(document.lastBlock())  # Qt lays a text out bit by bit, and the scroll bar needs it all
        top = layout.blockBoundingRect(document.findBlock(position)).top()
        self.verticalScrollBar().setValue(round(top) - _ROOM_ABOVE if position else 0)

    def _occurrences(self, word: str) -> list[QTextCursor]:
        found = []
        cursor = self.document().find(word)
        while not cursor.isNull():
            found.append(cursor)
            cursor = self.document().find(word, cursor)
        return found

    def highlight(self, words: Sequence[str]) -> None:
        marks = []
        for word in words:
            for cursor in self._occurrences(word):
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(QColor(colours().warning))
                mark.format.setForeground(QColor(colours().base))
                marks.append(mark)
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.page or event.size().width() == event.oldSize().width():
            super().resizeEvent(event)
            return
        position = self.position
        super().resizeEvent(event)
        self._fit_pictures(self.document())
        self.scroll_to(position)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.page:
            position = self.position
            self.show_page(self.page)
            self.scroll_to(position)
