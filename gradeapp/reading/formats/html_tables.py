"""The tables of a web page, which many school systems save under the name .xls."""

from html.parser import HTMLParser

from gradeapp.progress import Progress
from gradeapp.reading import limits
from gradeapp.reading.formats.sparse import SheetBuilder
from gradeapp.reading.grid import Sheet


class _Tables(HTMLParser):
    """Stacks every table on one sheet, as Excel does."""

    def __init__(self) -> None:
        super().__init__()
        self.builder = SheetBuilder("")
        self.open_tables = 0
        self._row, self._column = -1, 0
        self._covered_until: dict[int, int] = {}  # by column, the last row under a rowspan
        self._cell: list[str] | None = None
        self._width = 1
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in ("script", "style")
        self.open_tables += tag == "table"
        if tag in ("tr", "td", "th", "table"):
            self._finish_cell()
        if tag == "tr" or (tag in ("td", "th") and self._row < 0):
            self._row, self._column = self._row + 1, 0
        if tag in ("td", "th"):
            spans = {name: int(value) for name, value in attrs if value and value.isdecimal() and len(value) < 9}
            self._width, height = min(spans.get("colspan") or 1, limits.MAX_COLUMNS), spans.get("rowspan") or 1
            while self._covered_until.get(self._column, -1) >= self._row:
                self._column += 1
            if height > 1:
                columns = range(self._column, self._column + self._width)
                self._covered_until.update(dict.fromkeys(columns, self._row + height - 1))
            self.builder.merge(self._row, self._column, height, self._width)
            self._cell = []
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        self.open_tables -= tag == "table"
        if tag in ("tr", "td", "th", "table"):
            self._finish_cell()

    def handle_data(self, data: str) -> None:
        if self._cell is not None and not self._in_code:
            self._cell.append(data)

    def _finish_cell(self) -> None:
        if self._cell is not None:
            self.builder.put(self._row, self._column, " ".join("".join(self._cell).split()))
            self._cell = None
            self._column += self._width


def read_html(text: str, progress: Progress) -> list[Sheet]:
    limits.check_table_size(text.count("<tr") + text.count("<TR"), 1)
    parser = _Tables()
    for start in range(0, len(text), 500_000):
        progress(start, len(text))
        parser.feed(text[start : start + 500_000])
    parser.close()
    if parser.open_tables > 0:
        raise ValueError("a table that never closes")
    return [parser.builder.sheet]
