"""The tables of a web page, which many school systems save under the name .xls."""

from html.parser import HTMLParser

from gradeapp.progress import Progress
from gradeapp.reading import limits
from gradeapp.reading.formats.sparse import SheetBuilder
from gradeapp.reading.grid import Sheet

_CELL_TAGS = ("td", "th")
_TABLE_TAGS = ("table", "tr", *_CELL_TAGS)
_CHUNK = 500_000


def _span(value: str | None) -> int:
    if value and value.isdecimal() and len(value) < 9:
        return max(int(value), 1)
    return 1


class _Tables(HTMLParser):
    """Stacks every table on one sheet, as Excel does."""

    def __init__(self) -> None:
        super().__init__()
        self.builder = SheetBuilder("")
        self.open_tables = 0
        self._row = -1
        self._column = 0
        self._covered_until: dict[int, int] = {}  # by column, the last row under a rowspan
        self._cell: list[str] | None = None
        self._width = 1
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in ("script", "style")
        if tag in _TABLE_TAGS:
            self._finish_cell()
        if tag == "table":
            self.open_tables += 1
        elif tag == "tr":
            self._start_row()
        elif tag in _CELL_TAGS:
            self._start_cell(dict(attrs))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if tag in _TABLE_TAGS:
            self._finish_cell()
        if tag == "table":
            self.open_tables -= 1

    def handle_data(self, data: str) -> None:
        if self._cell is not None and not self._in_code:
            self._cell.append(data)

    def _start_row(self) -> None:
        self._row += 1
        self._column = 0

    def _start_cell(self, attributes: dict[str, str | None]) -> None:
        if self._row < 0:
            self._start_row()
        self._width = min(_span(attributes.get("colspan")), limits.MAX_COLUMNS)
        height = _span(attributes.get("rowspan"))
        while self._covered_until.get(self._column, -1) >= self._row:
            self._column += 1
        if height > 1:
            for column in range(self._column, self._column + self._width):
                self._covered_until[column] = self._row + height - 1
        self.builder.merge(self._row, self._column, rows=height, columns=self._width)
        self._cell = []

    def _finish_cell(self) -> None:
        if self._cell is not None:
            self.builder.put(self._row, self._column, " ".join("".join(self._cell).split()))
            self._cell = None
            self._column += self._width


def read_html(text: str, progress: Progress) -> list[Sheet]:
    limits.check_table_size(text.count("<tr") + text.count("<TR"), 1)
    limits.check_workbook_cell_count(text.count("<td") + text.count("<TD"))
    parser = _Tables()
    for start in range(0, len(text), _CHUNK):
        progress(start, len(text))
        parser.feed(text[start : start + _CHUNK])
    parser.close()
    if parser.open_tables > 0:
        raise ValueError("a table that never closes")
    return [parser.builder.sheet]
