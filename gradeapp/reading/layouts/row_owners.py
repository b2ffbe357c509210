"""What a row shows of whose it is: a name, an id of its own, or only a label."""

import re
from collections import Counter
from dataclasses import dataclass

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.scores import is_number
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import cell_at, filled
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.summaries import fact_named, is_summary
from gradeapp.reading.vocabulary import bare, exact_role

_SAMPLE = 60
_FRACTION = re.compile(r"\d+[.,]\d*[1-9]\d*")
_SECOND_ROW_WORDS = frozenset("赋分 賦分 等级分 환산점 환산점수 백분위".split())


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_label(text: str) -> bool:
    return is_summary(text) or fact_named(text) is not None


@dataclass(frozen=True)
class RowLabel:
    text: str
    in_place_of_name: bool


class RowOwners:
    """Rows go by their place in the section."""

    def __init__(self, section: Section, roles: dict[int, Role]) -> None:
        self._section = section
        self._roles = roles
        self.people = self._having(*IDENTITY, Role.SUBJECT)
        self.marks = self._having(*MARKS) or self._having(Role.RANK)
        self.names = self._having(Role.NAME)
        self._codes = self._having(Role.ID, Role.NUMBER, Role.SEAT)
        # The columns in which the students have a number, and so a row without one stands out.
        self.numbered = [column for column in self._codes if self._is_numbered(column)]
        self._id_counts: dict[int, Counter[str]] = {}

    def _having(self, *wanted: Role) -> list[int]:
        return sorted(column for column, role in self._roles.items() if role in wanted)

    def _is_numbered(self, column: int) -> bool:
        cells = self._section.column(column)[:_SAMPLE]
        return 3 * sum(map(has_digit, cells)) > len(cells)

    def texts(self, place: int, columns: list[int]) -> list[str]:
        row = self._section.grid[place]
        return filled([cell_at(row, column) for column in columns])

    def name(self, place: int) -> str:
        return " ".join(self.texts(place, self.names))

    def label(self, place: int) -> RowLabel | None:
        """A school or a country that is called like a summary does not make its named student one."""
        name = self.name(place)
        if _is_label(name):
            return RowLabel(name, in_place_of_name=True)
        for text in self.texts(place, self.numbered):
            if _is_label(text):
                return RowLabel(text, in_place_of_name=False)
        if name and not is_number(name):
            return None
        user_names = self.texts(place, self._codes)
        first = filled(self._section.grid[place])[:1]
        for text in [*first, *self.texts(place, self.people)]:
            if _is_label(text) and not self._is_subject(place, text):
                return RowLabel(text, in_place_of_name=text in user_names)
        return None

    def _is_subject(self, place: int, text: str) -> bool:
        """Total can be a subject's name."""
        if text not in self.texts(place, self._having(Role.SUBJECT)) or not self.texts(place, self.marks):
            return False
        return len(self.people) == 1 or len(self.texts(place, self.people)) > 1

    def has_own_number(self, place: int) -> bool:
        """An id or a number; or a rank, in a table that has neither."""
        codes = self.texts(place, self._codes)
        if any(_is_label(code) for code in self.texts(place, self.numbered)):
            return False
        if self.has_words_for_number(place):
            return False
        if any(not _is_label(code) and not _FRACTION.fullmatch(code) and bare(code) for code in codes):
            return not self._is_code_of_row_above(place)
        if self.numbered:
            return False
        ranks = self.texts(place, [column for column in self._having(Role.RANK) if column not in self.marks])
        return bool(ranks) and all(map(split_rank, ranks))

    def has_words_for_number(self, place: int) -> bool:
        """Among named students, a row with no name and only words where they have a number."""
        codes = self.texts(place, self.numbered)
        if not codes or any(map(has_digit, codes)):
            return False
        return not self.name(place) and self.are_named()

    def _is_code_of_row_above(self, place: int) -> bool:
        if not place or Role.SUBJECT in self._roles.values():
            return False
        columns = self._codes + self._having(Role.CLASS)
        return self.texts(place, columns) == self.texts(place - 1, columns)

    def has_own_id(self, place: int) -> bool:
        """A country's code, which its whole team shares, is nobody's own."""
        for column in self._having(Role.ID):
            if column not in self._id_counts:
                self._id_counts[column] = Counter(self._section.column(column))
            text = self._section.column(column)[place]
            if text.strip() and self._id_counts[column][text] == 1:
                return True
        return False

    def are_named(self) -> bool:
        """Whether the list begins with names, as a form with spare lines at its end does."""
        return any(map(self.name, range(min(len(self._section.rows), 3))))

    def second_row_labels(self) -> dict[int, set[str]]:
        """By column, the labels that come again under each student: 赋分, 석차."""
        if not self.people or Role.SUBJECT in self._roles.values():
            return {}
        labels = {}
        for column in self._roles.keys() - set(self.marks):
            counts = Counter(self._section.column(column)[:_SAMPLE])
            repeated = {text for text, times in counts.items() if times > 1 and text.strip() and not is_mark(text)}
            found = {text for text in repeated if self._is_under_each_student(column, text, repeated)}
            if found:
                labels[column] = found
        return labels

    def _is_under_each_student(self, column: int, label: str, repeated: set[str]) -> bool:
        cells = self._section.column(column)[:_SAMPLE]
        places = [place for place, text in enumerate(cells) if text == label]
        is_known = exact_role(label) is not None or bare(label) in _SECOND_ROW_WORDS or is_summary(label)
        if not is_known and (len(places) < 3 or column not in self.people):
            return False
        if any(self.has_own_number(place) for place in places):
            return False
        if column not in self.people and any(map(self.name, places)):
            return False
        students_since = 0
        for place, text in enumerate(cells[: places[-1] + 1]):
            if text == label:
                if students_since != 1:
                    return False
                students_since = 0
            elif self.texts(place, self.names or self._codes) and (column not in self.people or text not in repeated):
                students_since += 1
        return len(cells) - places[-1] < 10
