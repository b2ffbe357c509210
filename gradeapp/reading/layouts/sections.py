"""Splits a sheet where its header comes again: further pages, further subjects, or a second table alongside."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, zip_longest

from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of, rows_at, width_of
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import Row, Sheet, filled
from gradeapp.reading.labels import Label, Titles, parse_titles
from gradeapp.reading.layouts.headers import Header, is_class_grid, looks_like_header, read_header
from gradeapp.reading.questions import Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import SheetReading
from gradeapp.reading.vocabulary import bare, exact_role, known_word_count, spaced

_NOT_A_SUBJECT = re.compile(r"page|cont|class|계속|반$|班$", re.IGNORECASE)
_ROWS_TO_A_HEADER = 4  # from a gap in the first column


@dataclass
class Section:
    """All the rows under one kind of header. `grid` holds their cells, in the same order."""

    header: Header
    titles: Titles
    rows: Sequence[int] = ()
    grid: Sequence[Row] = ()
    class_from: dict[int, str] = field(default_factory=dict)  # the class that the titles name, by the page's first row
    # What the values show, filled in with the roles.
    follows: dict[int, int] = field(default_factory=dict)  # for a column of ranks or grades, the score column it is of
    summands: dict[int, tuple[int, ...]] = field(default_factory=dict)  # for a total, the columns it is made of
    questions: list[Question] = field(default_factory=list)  # about the roles
    _columns: dict[int, list[str]] = field(default_factory=dict, init=False)

    def column(self, at: int) -> list[str]:
        """Shared: do not change it."""
        if at not in self._columns:
            self._columns[at] = column_of(self.grid, at)
        return self._columns[at]

    def drop(self, places: Collection[int]) -> None:
        kept = [at for at in range(len(self.rows)) if at not in places]
        self.rows = [self.rows[at] for at in kept]
        self.grid = rows_at(self.grid, kept)
        self._columns.clear()


@dataclass
class _Page:
    """A header, with the titles above it and the rows below."""

    header: Header
    title_rows: range
    rows: range


def split_sections(reading: SheetReading, header_row: int | None) -> Iterator[Section]:
    rows = reading.sheet.rows
    if header_row is None:
        labels = [Label(text="", name="") for _column in range(width_of(rows))]
        yield Section(Header(rows=range(0), labels=labels), titles=Titles(), rows=range(len(rows)), grid=rows)
        return
    neis = parse_titles(rows[:header_row]).neis
    pages = _pages(rows, _headers(reading.sheet, header_row, neis=neis))
    kinds: dict[Hashable, Section] = {}
    stretches: dict[Hashable, list[range]] = {}
    for page, titles in zip(pages, _titles_of(pages, rows, neis=neis), strict=True):
        reading.skipped |= {row: _("title") for row in page.title_rows if filled(rows[row])}
        kind = (page.header.words, titles.subject, titles.exam)
        if kind in kinds:
            reading.skipped |= dict.fromkeys(page.header.rows, _("repeated header"))
        else:
            kinds[kind] = Section(page.header, titles=titles)
            reading.header_rows += page.header.rows
        kinds[kind].class_from[page.rows.start] = titles.class_name
        stretches.setdefault(kind, []).append(page.rows)
    for key, section in kinds.items():
        section.rows = _joined(stretches[key])
        section.grid = rows_at(rows, section.rows)
        yield from _side_by_side(section)


def _joined(stretches: list[range]) -> Sequence[int]:
    if len(stretches) == 1:
        return stretches[0]  # a range, which `rows_at` slices
    return list(chain.from_iterable(stretches))


def _headers(sheet: Sheet, first_row: int, *, neis: bool) -> list[Header]:
    first = read_header(sheet, first_row, neis=neis)
    top = sheet.rows[first.rows.start]
    headers = [first]
    for row in _rows_that_may_be_headers(sheet, first):
        if row >= headers[-1].rows.stop and _is_later_header(sheet.rows[row], top):
            headers.append(read_header(sheet, row, neis=neis))
    return headers


def _rows_that_may_be_headers(sheet: Sheet, first: Header) -> list[int]:
    """Those just after a gap in the first column, or its heading again."""
    top = sheet.rows[first.rows.start]
    column = next((at for at, cell in enumerate(top) if cell.strip()), 0)
    cells = column_of(sheet.rows, column)
    breaks = ("", cells[first.rows.start])
    below = cells[first.rows.stop :]
    if all(below) and cells[first.rows.start] not in below:
        return []
    nearby: set[int] = set()
    for row, cell in enumerate(below, first.rows.stop):
        if cell in breaks:
            nearby.update(range(row, min(row + _ROWS_TO_A_HEADER, len(cells))))
    return sorted(nearby)


def _is_later_header(row: Row, first_header: Row) -> bool:
    words = filled(row)
    if words == filled(first_header) or is_class_grid(row):
        return True
    return known_word_count(words[:12]) > 1 and not any(map(is_mark, words)) and looks_like_header(row)


def _pages(rows: Sequence[Row], headers: list[Header]) -> list[_Page]:
    pages = []
    start = 0
    for header, following in zip_longest(headers, headers[1:]):
        end = len(rows)
        if following is not None:
            end = _titles_start(rows, following.rows.start, floor=header.rows.stop)
        pages.append(_Page(header, title_rows=range(start, header.rows.start), rows=range(header.rows.stop, end)))
        start = end
    return pages


def _titles_start(rows: Sequence[Row], header_row: int, floor: int) -> int:
    """Titles are the sparse rows just above a header, back to the last row that has a mark."""
    for row in reversed(range(floor, header_row)):
        cells = filled(rows[row])
        if len(cells) > 2 or any(map(is_mark, cells)):
            return row + 1
        follows_a_student = row > floor and bool(filled(rows[row - 1]))
        if cells and follows_a_student and _says_nothing(cells):  # perhaps a last student with no marks
            return row + 1
    return min(floor, header_row)


def _says_nothing(cells: list[str]) -> bool:
    """Of a subject, a class or an exam."""
    return parse_titles([cells]) == Titles()


def _titles_of(pages: list[_Page], rows: Sequence[Row], *, neis: bool) -> Iterator[Titles]:
    headings = {_heading(page, rows) for page in pages}
    each_is_a_subject = all(headings) and len(headings) > 1 and not neis  # Maths above English, each under its name
    titles = None
    for page in pages:
        titles = parse_titles(rows_at(rows, page.title_rows), titles)
        if each_is_a_subject:
            titles = replace(titles, subject=_heading(page, rows))
        yield titles


def _heading(page: _Page, rows: Sequence[Row]) -> str:
    """A lone word or two just above a header, which names no class and no page."""
    if not page.title_rows:
        return ""
    cells = filled(rows[page.title_rows[-1]])
    if len(cells) != 1 or not _says_nothing(cells) or _NOT_A_SUBJECT.search(cells[0]):
        return ""
    return spaced(cells[0])


def _block_starts(labels: list[Label]) -> list[int]:
    """The columns at which the header begins again, if the names come again each time."""
    words = [bare(label.text) for label in labels]
    names = [bare(label.text) for label in labels if exact_role(label.text) is Role.NAME]
    first = next(filter(None, words), "")
    starts = [column for column, word in enumerate(words) if word == first]
    if names and words.count(names[0]) == len(starts):
        return starts
    return []


def _side_by_side(section: Section) -> Iterator[Section]:
    """A class list folded into two or three blocks across the page."""
    labels = section.header.labels
    starts = _block_starts(labels)
    if len(starts) < 2:
        yield section
        return
    for start, end in pairwise([*starts, len(labels)]):
        unlabelled = [Label(text="", name="") for _column in range(start)]
        header = Header(rows=section.header.rows, labels=unlabelled + labels[start:end])
        grid = [[""] * start + row[start:end] for row in section.grid]
        yield Section(header, titles=section.titles, rows=section.rows, grid=grid, class_from=section.class_from)
