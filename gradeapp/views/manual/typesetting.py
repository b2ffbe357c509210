"""Gives a page that Qt has read from Markdown the spacing, tables and colours of something meant to be read."""

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)

from gradeapp.views.manual.pages import blocks_of, fragments_of, is_heading
from gradeapp.views.widgets.theme import colours

_LINE_HEIGHT = 1.6  # of the type's size. A share of each line's own height would differ with every fallback font
_HEADING_SIZES = {1: 1.8, 2: 1.35, 3: 1.1}
_TABLE_WIDTH = 99  # per cent. At 100, rounding can add a pixel and with it a scroll bar
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"


def selecting(document: QTextDocument, fragment: QTextFragment) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(fragment.position())
    cursor.setPosition(fragment.position() + fragment.length(), QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _space(block: QTextBlock, line_height: float) -> None:
    cursor = QTextCursor(block)
    spacing = block.blockFormat()
    spacing.setLineHeight(line_height, QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
    if cursor.currentTable():
        above, below = 0, 0
    elif is_heading(block):
        above, below = 26, 6
    elif block.textList():
        above, below = 3, 3
    elif block.text() == _PICTURE:
        above, below = 12, 12
    else:
        above, below = 8, 8
    spacing.setTopMargin(above if block.position() else 0)
    spacing.setBottomMargin(below)
    cursor.setBlockFormat(spacing)


def _dress(cursor: QTextCursor, look: QTextCharFormat, font: QFont) -> None:
    level = cursor.blockFormat().headingLevel()
    if level:
        look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        look.setFontPointSize(font.pointSizeF() * _HEADING_SIZES[level])
    if look.isAnchor():
        look.setForeground(QColor(colours().accent))
    if look.fontFixedPitch():
        # It is something to type, often in Korean or Chinese, which a typewriter's face does not have.
        look.setFont(font)
        look.setBackground(QColor(colours().selection))
    cursor.setCharFormat(look)


def _rule(table: QTextTable) -> None:
    """Lines between the rows only, and a shaded row of headings."""
    frame = table.format()
    frame.setWidth(QTextLength(QTextLength.Type.PercentageLength, _TABLE_WIDTH))
    frame.setBorder(0)
    frame.setBorderCollapse(True)
    frame.setCellSpacing(0)
    frame.setTopMargin(8)
    frame.setBottomMargin(12)
    table.setFormat(frame)
    for row in range(table.rows()):
        look = QTextTableCellFormat()
        look.setPadding(8)
        look.setTopPadding(2)
        look.setBottomPadding(6)
        look.setBottomBorder(1)
        look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        look.setBottomBorderBrush(QColor(colours().border))
        if row == 0:
            look.setBackground(QColor(colours().hover))
        for column in range(table.columns()):
            table.cellAt(row, column).setFormat(look)


def typeset(document: QTextDocument, font: QFont, pixel_size: int) -> None:
    document.setDefaultFont(font)
    document.setIndentWidth(26)
    document.setDocumentMargin(24)
    for block in blocks_of(document):
        _space(block, pixel_size * _LINE_HEIGHT)
    # A new format can join fragments, so all are noted before any is changed.
    pieces = [(selecting(document, fragment), fragment.charFormat()) for fragment in fragments_of(document)]
    for cursor, look in pieces:
        _dress(cursor, look, font)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)
