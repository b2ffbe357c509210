"""Tells the students' rows from summaries, page numbers and notes. Only suspicious rows are looked at singly."""

import re
import unicodedata
from decimal import Decimal

from gradeapp.engine.identity import folded
from gradeapp.engine.scores import is_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.cells import is_mark, is_near_number, read_cell
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.layouts.labels import parse_titles
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.summaries import COLUMN_FACTS, EXTREMES, SAT, TELLING, is_summary
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.table import Problem, Scope, SheetReading

_PAGE = re.compile(r"(?:page|페이지|第)\d+(?:(?:/|of)\d+)?页?|-\d+-|\d+(?:/\d+)?(?:쪽|페이지)")
_RULED = re.compile(r"[-=_*+:─]{3,}")
_NOTE = re.compile(r"[:：※*#]|\d\s*(학년|학기|반)|일람표|\bclass \d|\d[-/.]\d\d?[-/.]\d|(\S+\s){5}", re.IGNORECASE)


def _telling(cells: list[str]) -> set[str]:
    """The texts that hold a telling word, found in one search of the whole column."""
    joined = "\0".join(cells)
    if joined.isascii() and not any(vowel in joined for vowel in "aeiouAEIOUD"):
        return set()  # codes such as S0000123, and no word
    distinct = list(set(cells))
    joined = "".join(unicodedata.normalize("NFKC", "\0".join(distinct)).casefold().split())
    found, place, position = set(), 0, 0
    for word in re.finditer(TELLING, joined):
        place += joined.count("\0", position, word.start())
        position = word.start()
        found.add(distinct[place])
    return found


def _number(text: str) -> Decimal | None:
    try:
        value = read_cell(text.removesuffix("%"), "." if "," not in text else None).value
    except InputError:
        return None
    return value if isinstance(value, Decimal) else None


class RowSorter:
    """Removes from a section every row that is not a student's, noting why, and reads the rows of column facts."""

    def __init__(self, section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> None:
        self._section, self._reading, self._choices = section, reading, choices
        self._people = [column for column, role in roles.items() if role in IDENTITY or role is Role.SUBJECT]
        self._marks = [column for column, role in roles.items() if role in MARKS] or [
            column for column, role in roles.items() if role is Role.RANK
        ]
        self._roles = roles
        self._is_frequency_table = Role.COUNT in roles.values()
        self.sat: dict[int, Decimal] = {}  # by column, the number who sat as the file states it

    def _suspects(self) -> set[int]:
        grid, rows = self._section.grid, self._section.rows
        suspects = set(range(min(len(grid), 3))) | set(range(max(len(grid) - 3, 0), len(grid)))
        for column in {min(self._roles, default=0), *self._people, *self._marks[:1]}:
            cells = self._section.column(column)
            odd = {text for text in set(cells) if not is_number(text)} if column in self._marks else _telling(cells)
            if odd or (column in self._people[:1] and not all(cells)):
                suspects.update(at for at, cell in enumerate(cells) if cell in odd or not cell.strip())
        if len(grid) < 20_000:
            suspects.update(at for at, row in enumerate(grid) if "/" in row)
        if chosen := {row for sheet, row in self._choices.skipped_rows if sheet == self._reading.sheet.name}:
            suspects.update(at for at, row in enumerate(rows) if row in chosen)
        return suspects

    def sort_out(self) -> None:
        section, dropped = self._section, set()
        for at in sorted(self._suspects()):
            reason = self._reason(at)
            if reason is not None:
                dropped.add(at)
                if reason:
                    self._reading.skipped[section.rows[at]] = reason
        if dropped:
            section.drop(dropped)
        self._check_last_row()
        self._note_rows_without_numbers()

    def _note_rows_without_numbers(self) -> None:
        """A summary with an unusual label ends the table, and lacks the number or id that the students have."""
        grid, rows = self._section.grid, self._section.rows
        for column in [column for column, role in self._roles.items() if role in (Role.ID, Role.NUMBER, Role.SEAT)][:1]:
            numbered = [any(map(str.isdigit, cell_at(row, column))) for row in grid[-40:]]
            if any(numbered) and not numbered[-1] and numbered == sorted(numbered, reverse=True):
                text = _("Row {row} ({text}) has no number or id. It is counted as a student.")
                for at in range(numbered.count(True) - len(numbered), 0):
                    self._reading.notes.append(text.format(row=rows[at] + 1, text=filled(grid[at])[0]))

    def _reason(self, at: int) -> str | None:
        """None for a student's row, and "" for an empty one."""
        row = self._section.grid[at]
        cells = filled(row)
        if not cells:
            return ""
        if (self._reading.sheet.name, self._section.rows[at]) in self._choices.skipped_rows:
            return _("skipped by you")
        if (self._reading.sheet.name, self._section.rows[at]) in self._choices.kept_rows:
            return None
        if all(map(_RULED.fullmatch, cells)):
            return _("ruled line")
        if _is_page_number(cells) or (len(cells) == 1 and _PAGE.fullmatch(folded(cells[0]))):
            return _("page number")
        people = [text for column in self._people if (text := cell_at(row, column))]
        for text in (cells[0], *people):
            if reason := self._by_word(text, at, people):
                return reason
        marks = [text for column in self._marks if (text := cell_at(row, column))]
        if any(is_mark(text) or is_near_number(text) for text in marks):
            return None
        if self._people and not people and not self._is_frequency_table:
            return _("no student")
        if len(cells) == 1 and (self._is_note(row, cells[0]) if not marks else cells[0].startswith(("#", "※"))):
            if class_name := parse_titles([row]).class_name:  # a heading for the rows below it
                self._section.class_from[self._section.rows[at]] = class_name
            return _("note")
        if all(re.search("[:：]", cell) for cell in cells):
            return _("note")
        return None

    def _is_note(self, row: Row, text: str) -> bool:
        role = self._roles.get([cell.strip() for cell in row].index(text))
        if role is Role.NAME:
            return bool(_NOTE.search(text))
        return role not in (Role.ID, Role.NUMBER, Role.SEAT) or not re.fullmatch(r"[\w/-]*\d[\w/-]*", text, re.ASCII)

    def _by_word(self, text: str, at: int, people: list[str]) -> str | None:
        word = folded(text)
        row, labels = self._section.grid[at], self._section.header.labels
        if word == "student,test":
            return _("Canvas’s test student")
        # Max is also a name, and 인원 could be; a student has more to them than one word.
        is_subject = any(cell_at(row, column) == text for column, role in self._roles.items() if role is Role.SUBJECT)
        if is_subject and any(cell_at(row, c) for c in self._marks) and (len(people) > 1 or len(self._people) == 1):
            return None  # Total can be a subject's name
        alone = len(set(people)) <= 1 or not any(map(is_number, people)) or not word.isascii()
        for fact, words in COLUMN_FACTS.items():
            if re.fullmatch(f"(?:{words}):?", word) and alone:
                for column in self._roles.keys() - set(self._people):
                    if (number := _number(cell_at(row, column))) and number > 0:
                        setattr(labels[column], fact, number)
                return _("facts about the columns")
        if SAT.fullmatch(word):
            for column in self._marks:
                self.sat[column] = self.sat.get(column, Decimal(0)) + (_number(cell_at(row, column)) or 0)
        if alone and (is_summary(text) or (re.fullmatch(EXTREMES, word) and self._is_extreme(at, word))):
            return _("summary")
        return None

    def _numbers(self, column: int, end: int) -> list[Decimal]:
        rows = zip(self._section.rows[:end], self._section.grid, strict=False)
        numbers = (_number(cell_at(cells, column)) for row, cells in rows if row not in self._reading.skipped)
        return [number for number in numbers if number is not None]

    def _is_extreme(self, at: int, word: str) -> bool:
        """Max or Min is a summary only among other summaries, or set apart, and with the columns' extremes in it."""
        grid, pick = self._section.grid, max if word in ("max", "high") else min
        words = [folded((filled(row) or [""])[0]) for row in (*grid[max(at - 1, 0) : at], *grid[at + 1 : at + 2])]
        if len(grid) - at > 12 or not any(is_summary(other) or re.fullmatch(f"|{EXTREMES}", other) for other in words):
            return False
        return all(
            _number(cell_at(grid[at], column)) == pick(self._numbers(column, at), default=None)
            for column in self._marks
            if cell_at(grid[at], column)
        )

    def _check_last_row(self) -> None:
        """An unlabelled last row is most often a sum or a mean, and a short one the end of a file cut short."""
        section, sheet = self._section, self._reading.sheet
        if len(section.grid) < 2 or (sheet.name, section.rows[-1]) in self._choices.kept_rows:
            return
        row, last = section.rows[-1], section.grid[-1]
        named = [any(cell_at(cells, column) for column in self._people) for cells in section.grid[-30:]]
        if not named[-1] and any(named) and not self._is_frequency_table:
            if self._is_sum_or_mean(last):
                self._reading.skipped[row] = _("summary")
                section.drop({len(section.rows) - 1})
                self._check_last_row()
            else:
                cause = _("the last row has marks but no student. Type a name, or skip the row")
                self._reading.problems.append(Problem(Scope.ROW, cause, sheet.name, row, self._people[-1]))
        elif sheet.unfinished and row == len(sheet.rows) - 1 and len(last) < min(map(len, section.grid[-200:-1])):
            cause = _("the last row has fewer cells than the others. The file may have been cut short")
            self._reading.problems.append(Problem(Scope.ROW, cause, sheet.name, row, len(last) - 1))

    def _is_sum_or_mean(self, row: Row) -> bool:
        for column in self._marks:
            if (value := _number(cell_at(row, column))) is not None:
                numbers = self._numbers(column, len(self._section.rows) - 1)
                margin = Decimal("0.5").scaleb(min(int(value.as_tuple().exponent), -1))
                total = sum(numbers, Decimal(0))
                if len(numbers) < 2 or (value != total and abs(value - total / len(numbers)) > margin):
                    return False
        return True


def _is_page_number(cells: list[str]) -> bool:
    return "/" in cells[1:2] and len(cells) in (3, 4) and is_number(cells[0]) and is_number(cells[2])
