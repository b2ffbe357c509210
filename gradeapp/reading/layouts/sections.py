"""Splits a sheet where its header comes again: further pages, further subjects, or a second table alongside."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of, rows_at, width_of
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import Row, Sheet, filled
from gradeapp.reading.layouts.headers import Header, is_class_grid, looks_like_header, read_header
from gradeapp.reading.layouts.labels import Label, Titles, parse_titles
from gradeapp.reading.roles import Role
from gradeapp.reading.table import SheetReading
from gradeapp.reading.vocabulary import bare, exact_role, known_word_count, spaced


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
    _columns: dict[int, list[str]] = field(default_factory=dict, init=False)

    def column(self, at: int) -> list[str]:
        """Shared: do not change it."""
        if at not in self._columns:
            self._columns[at] = column_of(self.grid, at)
        return self._columns[at]

    def drop(self, places: Collection[int]) -> None:
        kept = [at for at in range(len(self.rows)) if at not in places]
        self.rows, self.grid = [self.rows[at] for at in kept], rows_at(self.grid, kept)
        self._columns.clear()


def _later_headers(sheet: Sheet, first: Header) -> list[int]:
    start, top = first.rows.stop, sheet.rows[first.rows.start]
    column = next((at for at, cell in enumerate(top) if cell.strip()), 0)
    cells = column_of(sheet.rows, column)
    odd = {"", cells[first.rows.start]}
    found = any(map(cells[start:].__contains__, odd))
    suspects = [at for at, cell in enumerate(cells) if cell in odd] if found else []
    nearby = {near for at in suspects if at >= start for near in range(at, min(at + 4, len(cells)))}

    def is_header(row: Row) -> bool:
        words = filled(row)
        if words == filled(top) or is_class_grid(row):
            return True
        return known_word_count(words[:12]) > 1 and not any(map(is_mark, words)) and looks_like_header(row)

    return [at for at in sorted(nearby) if is_header(sheet.rows[at])]


def _titles_start(rows: Sequence[Row], header: int, floor: int) -> int:
    """Titles are the sparse rows just above a header, back to the last row that has a mark."""
    start = header
    while start > floor and len(cells := filled(rows[start - 1])) < 3 and not any(map(is_mark, cells)):
        if cells and parse_titles([cells]) == Titles() and start - 2 >= floor and filled(rows[start - 2]):
            break  # perhaps a last student with no marks
        start -= 1
    return start


def _heading(rows: Sequence[Row], start: int, header: Header) -> str:
    """A lone word or two just above a header, which names no class and no page."""
    cells = filled(rows[header.rows.start - 1]) if header.rows.start > start else []
    plain = (
        len(cells) == 1
        and parse_titles([cells]) == Titles()
        and not re.search(r"(?i)page|cont|class|계속|반$|班$", cells[0])
    )
    return spaced(cells[0]) if plain else ""


def split_sections(reading: SheetReading, header_row: int | None) -> Iterator[Section]:
    sheet, rows = reading.sheet, reading.sheet.rows
    if header_row is None:
        labels = [Label("", "") for _column in range(width_of(rows))]
        yield Section(Header(range(0), labels), Titles(), range(len(rows)), rows)
        return
    neis = parse_titles(rows[:header_row]).neis
    headers = [read_header(sheet, header_row, neis=neis)]
    for at in _later_headers(sheet, headers[0]):
        if at >= headers[-1].rows.stop:
            headers.append(read_header(sheet, at, neis=neis))
    starts = [0] + [_titles_start(rows, h.rows.start, above.rows.stop) for above, h in pairwise(headers)]
    headings = [_heading(rows, start, header) for start, header in zip(starts, headers, strict=True)]
    sections: dict[object, Section] = {}
    pages: dict[object, list[range]] = {}
    titles = None
    for header, heading, start, end in zip(headers, headings, starts, [*starts[1:], len(rows)], strict=True):
        titles = parse_titles(rows[start : header.rows.start], titles)
        if all(headings) and len(set(headings)) > 1 and not neis:  # Maths above English, each under its name
            titles = replace(titles, subject=heading)
        reading.skipped |= {at: _("title") for at in range(start, header.rows.start) if filled(rows[at])}
        kind = header.words, titles.subject, titles.exam
        section = sections.setdefault(kind, Section(header, titles))
        if section.header is header:
            reading.header_rows += header.rows
        else:
            reading.skipped |= dict.fromkeys(header.rows, _("repeated header"))
        section.class_from[header.rows.stop] = titles.class_name
        pages.setdefault(kind, []).append(range(header.rows.stop, end))
    for key, section in sections.items():
        section.rows = pages[key][0] if len(pages[key]) == 1 else list(chain.from_iterable(pages[key]))
        section.grid = rows_at(rows, section.rows)
        yield from _side_by_side(section)


def _side_by_side(section: Section) -> Iterator[Section]:
    """A class list folded into two or three blocks across the page."""
    labels = section.header.labels
    words = [bare(label.text) for label in labels]
    name = next((word for word, label in zip(words, labels, strict=True) if exact_role(label.text) is Role.NAME), None)
    first = next(filter(None, words), "")
    starts = [at for at, word in enumerate(words) if word == first]
    if name is None or not 1 < words.count(name) == len(starts):
        yield section
        return
    for start, end in zip(starts, [*starts[1:], len(labels)], strict=True):
        header = Header(section.header.rows, [Label("", "")] * start + labels[start:end])
        grid = [[""] * start + row[start:end] for row in section.grid]
        yield Section(header, section.titles, section.rows, grid, section.class_from)
