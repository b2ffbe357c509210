"""A row is a student unless it is shown not to be. Only rows that might not be are looked at singly."""

import re
from decimal import Decimal

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import shortened
from gradeapp.engine.scores import is_number
from gradeapp.i18n import _
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.labels import parse_titles
from gradeapp.reading.layouts.row_figures import number_in
from gradeapp.reading.layouts.row_owners import RowLabel, RowOwners
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.summary_rows import SummaryJudge, Verdict
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.summaries import SAT, TEST_STUDENT, fact_named, with_telling_words
from gradeapp.reading.table import Problem, Scope, SheetReading

_PAGE = re.compile(r"(?:page|페이지|第)\d+(?:(?:/|of)\d+)?页?|-\d+-|\d+(?:/\d+)?(?:쪽|페이지)")
_RULED = re.compile(r"[-=_*+:─]{3,}|[-–—―]+")
_NOTE = re.compile(r"[:：※*#]|\d\s*(학년|학기|반)|일람표|\bclass \d|\d[-/.]\d\d?[-/.]\d|(\S+\s){5}", re.IGNORECASE)
_CODE = re.compile(r"[\w/-]*\d[\w/-]*", re.ASCII)
_FIRST_ROWS = 3
_LAST_ROWS = 6
_LONGEST_PAGED_TABLE = 20_000
_EMPTY = ""  # as the reason for dropping a row, which is not listed


def _rows_chosen(chosen: frozenset[tuple[str, int]], sheet: str) -> set[int]:
    return {row for name, row in chosen if name in (sheet, ALL_SHEETS)}


def _is_page_number(cells: list[str]) -> bool:
    match cells:
        case [text]:
            return bool(_PAGE.fullmatch(folded(text)))
        case [page, "/", pages, *school] if len(school) < 2:
            return is_number(page) and is_number(pages)
    return False


class RowSorter:
    """Removes from a section every row that is not a student's, noting why, and reads the rows of column facts."""

    def __init__(self, section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> None:
        self._section = section
        self._roles = roles
        self._reading = reading
        self._choices = choices
        self._skipped_rows = _rows_chosen(choices.skipped_rows, reading.sheet.name)
        self._kept_rows = _rows_chosen(choices.kept_rows, reading.sheet.name)
        self._is_frequency_table = Role.COUNT in roles.values()
        self._owners = RowOwners(section, roles)
        self._second_row_labels = self._owners.second_row_labels()
        self._dropped: set[int] = set()
        self._asked: set[int] = set()
        self._judge = SummaryJudge(section, self._owners, self._dropped)
        self.sat: dict[int, Decimal] = {}  # by column, the number who sat as the file states it

    def sort_out(self) -> None:
        for place in sorted(self._suspects()):
            self._drop(place, self._reason(place))
        for place in self._last_places():
            if self._may_be_unlabelled_summary(place):
                self._drop(place, self._settle(place, self._judge.unlabelled(place)))
        self._check_first_row()
        self._check_last_row()
        self._note_rows_without_numbers()
        if self._dropped:
            self._section.drop(self._dropped)

    def _drop(self, place: int, reason: str | None) -> None:
        if reason is None:
            return
        self._dropped.add(place)
        if reason != _EMPTY:
            self._reading.skipped[self._section.rows[place]] = reason

    def _last_places(self) -> list[int]:
        """Of the rows that are still taken for students."""
        places: list[int] = []
        for place in reversed(range(len(self._section.rows))):
            if len(places) == _LAST_ROWS:
                break
            if place not in self._dropped:
                places.insert(0, place)
        return places

    def _suspects(self) -> set[int]:
        section = self._section
        places = range(len(section.rows))
        suspects = {*places[:_FIRST_ROWS], *places[-_LAST_ROWS:]}
        first_column = min(self._roles, default=0)
        for column in {first_column, *self._owners.people, *self._owners.marks[:1], *self._second_row_labels}:
            suspects.update(self._suspects_in(column))
        if len(places) < _LONGEST_PAGED_TABLE:
            suspects.update(place for place, row in enumerate(section.grid) if "/" in row)
        if self._skipped_rows:
            suspects.update(place for place, row in enumerate(section.rows) if row in self._skipped_rows)
        return suspects

    def _suspects_in(self, column: int) -> list[int]:
        cells = self._section.column(column)
        if column in self._owners.marks:
            odd = {text for text in set(cells) if not is_number(text)}
        else:
            odd = with_telling_words(cells) | self._second_row_labels.get(column, set())
        should_be_filled = column in self._owners.people[:1] or column in self._owners.names
        if not odd and (not should_be_filled or all(cells)):
            return []
        return [place for place, cell in enumerate(cells) if cell in odd or not cell.strip()]

    def _reason(self, place: int) -> str | None:
        """Why the row is no student's; None if it is one's."""
        cells = filled(self._section.grid[place])
        if not cells:
            return _EMPTY
        if self._section.rows[place] in self._skipped_rows:
            return _("skipped by you")
        if self._section.rows[place] in self._kept_rows:
            return None
        if self._is_ruled_line(place, cells):
            return _("ruled line")
        if _is_page_number(cells):
            return _("page number")
        if TEST_STUDENT in map(folded, self._owners.texts(place, self._owners.people)):
            return _("Canvas’s test student")
        if self._is_second_row(place):
            return _("second row of a student")
        if label := self._owners.label(place):
            return self._reason_by_label(place, label)
        if reason := self._reason_without_marks(place, cells):
            return reason
        if self._is_nobody(place):
            return _("no student")
        return None

    def _is_ruled_line(self, place: int, cells: list[str]) -> bool:
        """In a list with no names, a short dash is somebody's absence."""
        if not all(map(_RULED.fullmatch, cells)):
            return False
        return bool(self._owners.people) or not all(map(is_absence, cells))

    def _is_second_row(self, place: int) -> bool:
        labels = self._second_row_labels
        is_labelled = any(self._section.column(column)[place] in labels[column] for column in labels)
        return is_labelled and not self._owners.has_own_number(place)

    def _reason_by_label(self, place: int, label: RowLabel) -> str | None:
        if fact := fact_named(label.text):
            if self._owners.has_own_number(place):
                return None
            self._read_facts(self._section.grid[place], fact)
            return _("facts about the columns")
        reason = self._settle(place, self._judge.labelled(place, label))
        if reason and SAT.fullmatch(folded(label.text)):
            self._count_those_who_sat(self._section.grid[place])
        return reason

    def _read_facts(self, row: Row, fact: str) -> None:
        for column in self._roles.keys() - set(self._owners.people):
            number = number_in(cell_at(row, column))
            if number and number > 0:
                setattr(self._section.header.labels[column], fact, number)

    def _count_those_who_sat(self, row: Row) -> None:
        for column in self._owners.marks:
            stated = number_in(cell_at(row, column)) or 0
            self.sat[column] = self.sat.get(column, Decimal(0)) + stated

    def _is_nobody(self, place: int) -> bool:
        """A spare line of a form, or a team's unused seat: among named rows, no name and only blanks and zeros."""
        owners = self._owners
        if owners.name(place) or not owners.are_named() or owners.has_own_id(place):
            return False
        if Role.SUBJECT in self._roles.values():  # the name may be on the student's first row alone
            return False
        row = self._section.grid[place]
        for column in owners.marks:
            text = cell_at(row, column)
            is_mean_of_nothing = self._roles[column] is Role.TOTAL and text == "#DIV/0!"
            if text and number_in(text) != 0 and not is_mean_of_nothing:
                return False
        return True

    def _reason_without_marks(self, place: int, cells: list[str]) -> str | None:
        owners = self._owners
        marks = owners.texts(place, owners.marks)
        if any(is_mark(text) or is_near_number(text) for text in marks):
            return None
        if owners.people and not owners.texts(place, owners.people) and not self._is_frequency_table:
            return _("no student")
        row = self._section.grid[place]
        if len(cells) == 1 and self._is_note(row, cells[0]):
            if class_name := parse_titles([row]).class_name:  # a heading for the rows below it
                self._section.class_from[self._section.rows[place]] = class_name
            return _("note")
        if all(re.search("[:：]", cell) for cell in cells):
            return _("note")
        return None

    def _is_note(self, row: Row, text: str) -> bool:
        """For the only text in its row."""
        column = [cell.strip() for cell in row].index(text)
        role = self._roles.get(column)
        if column in self._owners.marks:
            return text.startswith(("#", "※"))
        if role is Role.NAME:
            return bool(_NOTE.search(text))
        if role in (Role.ID, Role.NUMBER, Role.SEAT):
            return not _CODE.fullmatch(text)
        return True

    def _may_be_unlabelled_summary(self, place: int) -> bool:
        if not place or not self._owners.people or self._is_frequency_table:
            return False
        if self._section.rows[place] in self._kept_rows or place in self._asked:
            return False
        return self._owners.label(place) is None

    def _settle(self, place: int, verdict: Verdict) -> str | None:
        if verdict in (Verdict.LIKELY_STUDENT, Verdict.LIKELY_SUMMARY):
            self._ask(place, likely_student=verdict is Verdict.LIKELY_STUDENT)
        if verdict in (Verdict.SUMMARY, Verdict.LIKELY_SUMMARY):
            return _("summary")
        return None

    def _ask(self, place: int, *, likely_student: bool) -> None:
        self._asked.add(place)
        sheet = self._reading.sheet.name
        row = self._section.rows[place]
        this_row = frozenset({(sheet, row)})
        answers = [
            Answer(_("No, skip the row"), Choices(skipped_rows=this_row)),
            Answer(_("Yes, count it"), Choices(kept_rows=this_row)),
        ]
        if likely_student:
            answers.reverse()
        cells = ", ".join(map(shortened, filled(self._section.grid[place])[:4]))
        question = Question(
            key=f"row:{sheet}:{row}",
            text=_("Is row {row} ({cells}) a person? It may be a summary.").format(row=row + 1, cells=cells),
            answers=tuple(answers),
            remedy=_("Add --skip-row {row} or --keep-row {row}.").format(row=row + 1),
            address=(sheet, row, min(self._roles, default=0)),
        )
        self._reading.ask(question, self._choices)

    def _check_first_row(self) -> None:
        """Numbers under the header, with nobody beside them, are often the maximums."""
        owners = self._owners
        rows = self._section.rows
        if len(rows) < 2 or 0 in self._dropped or rows[0] in self._kept_rows or self._is_frequency_table:
            return
        if owners.texts(0, owners.people) or not owners.name(1):
            return
        if any(map(is_number, owners.texts(0, owners.marks))):
            self._drop(0, self._settle(0, Verdict.LIKELY_SUMMARY))

    def _check_last_row(self) -> None:
        """A last row with nobody in it may be a summary, and a short one the end of a file cut short."""
        places = self._last_places()
        if len(places) < 2 or self._section.rows[places[-1]] in self._kept_rows:
            return
        sheet = self._reading.sheet
        people = self._owners.people
        last = places[-1]
        row = self._section.rows[last]
        others_are_named = any(self._owners.texts(place, people) for place in places)
        if others_are_named and not self._owners.texts(last, people) and not self._is_frequency_table:
            cause = _("the last row has marks but no student. Type a name, or skip the row")
            self._reading.problems.append(Problem(Scope.ROW, cause=cause, sheet=sheet.name, row=row, column=people[-1]))
        elif sheet.unfinished and row == len(sheet.rows) - 1 and self._is_shorter_than_others(last):
            cause = _("the last row has fewer cells than the others. The file may have been cut short")
            column = len(self._section.grid[last]) - 1
            self._reading.problems.append(Problem(Scope.ROW, cause=cause, sheet=sheet.name, row=row, column=column))

    def _is_shorter_than_others(self, last: int) -> bool:
        grid = self._section.grid
        others = [place for place in range(max(last - 200, 0), last) if place not in self._dropped]
        return all(len(grid[last]) < len(grid[place]) for place in others)

    def _note_rows_without_numbers(self) -> None:
        """They end the table and lack what the students have, though their values are no summary's."""
        if not self._owners.numbered:
            return
        unnumbered: list[int] = []
        for place in reversed(self._last_places()):
            if self._owners.has_own_number(place) or self._owners.texts(place, self._owners.numbered):
                break
            unnumbered.insert(0, place)
        else:
            return
        note = _("Row {row} ({text}) has no number or id. It is counted as a student.")
        for place in unnumbered:
            first_cell = filled(self._section.grid[place])[0]
            self._reading.notes.append(note.format(row=self._section.rows[place] + 1, text=first_cell))
