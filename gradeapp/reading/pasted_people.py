"""Whether cells pasted into a list of students start with a header, and which of their columns say who is meant."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.identity import code_key, folded
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.grid import Row
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import exact_role

_SAMPLE = 200
_MOST_PEOPLE_COLUMNS = 4
_ID = re.compile(r"\d{5,}|[A-Za-z]{1,4}[-_]?\d{2,}")
_SHORTEST_TELLING_ID = 4  # shorter ones are as likely to be marks
_SEAT = re.compile(r"\d{1,2}-\d{1,3}")
_CLASS_OR_NUMBER = re.compile(r"\d+\s*[반번班組号]")
_LETTER_GRADE = re.compile(r"[A-FP][+-]?")


def _is_figure(text: str) -> bool:
    return is_mark(text) or is_near_number(text) or split_rank(text) is not None


def _is_word(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _is_figure(text) and not _CLASS_OR_NUMBER.fullmatch(text)


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)


def _filled_columns(rows: Sequence[Row]) -> list[list[str]]:
    columns = zip_longest(*rows[:_SAMPLE], fillvalue="")
    return [list(filter(None, map(str.strip, column))) for column in columns]


def starts_with_header(block: Sequence[Row], titles: Collection[str]) -> bool:
    """`titles` are those of the list that it is pasted into."""
    first = [text.strip() for text in block[0]]
    if len(block) < 2:
        return False
    for text, below in zip(first, _filled_columns(block[1:]), strict=False):
        if _is_word(text) and not _LETTER_GRADE.fullmatch(text) and _mostly(below, _is_figure):
            return _is_all_words(first) or any(map(exact_role, first)) or len(first) == 1
    return _is_all_words(first) and any(text in titles or exact_role(text) for text in first if text)


def _is_all_words(cells: Row) -> bool:
    return not any(_is_figure(text) for text in cells if text)


class PeopleColumns:
    """`landing` has the role of each column that the rows fall on, as far as those say who a student is."""

    def __init__(self, rows: Sequence[Row], landing: Sequence[Role], known: Collection[Student]) -> None:
        self._columns = _filled_columns(rows)
        self._landing = list(landing[: len(self._columns)])
        self._known = known

    def roles(self) -> list[Role]:
        """Of the leading columns. A bare block of marks has none."""
        name = self._name_position()
        if name is None:
            return self._without_names()
        if self._landing[name : name + 1] == [Role.NAME]:
            roles = self._landing[: name + 1]
        else:
            roles = [*self._before_the_name(name), Role.NAME]
        if Role.ID not in roles and name + 1 < len(self._columns) and self._holds_ids(self._columns[name + 1]):
            roles.append(Role.ID)
        return roles

    def _name_position(self) -> int | None:
        for position, cells in enumerate(self._columns[:_MOST_PEOPLE_COLUMNS]):
            if _mostly(cells, _is_word) and self._words_are_names(position, cells):
                return position
        return None

    def _words_are_names(self, position: int, cells: list[str]) -> bool:
        names = {folded(student.name) for student in self._known}
        if _mostly(cells, lambda text: folded(text) in names):
            return True
        falls_on = self._landing[position : position + 1]
        if falls_on == [Role.NAME]:
            return True
        if falls_on == [Role.CLASS] or self._are_known_ids(cells):
            return False
        return not _mostly(cells, _ID.fullmatch) and not _mostly(cells, _LETTER_GRADE.fullmatch)

    def _are_known_ids(self, cells: list[str]) -> bool:
        ids = {code_key(student.id) for student in self._known if student.id}
        return _mostly(cells, lambda text: code_key(text) in ids)

    def _holds_ids(self, cells: list[str]) -> bool:
        if len(set(map(len, cells))) == 1 and _mostly(cells, _ID.fullmatch):
            return True
        telling = _mostly(cells, lambda text: len(text) >= _SHORTEST_TELLING_ID or _is_word(text))
        return telling and self._are_known_ids(cells)

    def _before_the_name(self, name: int) -> list[Role]:
        if name == 1 and self._are_known_ids(self._columns[0]):
            return [Role.ID]
        roles = []
        unused = [Role.NUMBER, Role.CLASS, Role.ID]  # going left from the name
        for cells in reversed(self._columns[:name]):
            if Role.ID in unused and self._holds_ids(cells):
                unused.remove(Role.ID)
                roles.append(Role.ID)
            elif _mostly(cells, _SEAT.fullmatch):
                roles.append(Role.SEAT)
            else:
                roles.append(unused.pop(0))
        return roles[::-1]

    def _without_names(self) -> list[Role]:
        first = self._columns[0]
        if self._landing[:1] == [Role.ID]:
            return [Role.ID]
        if _mostly(first, _SEAT.fullmatch):
            return [Role.SEAT]
        if (self._landing or len(self._columns) > 1) and self._holds_ids(first):
            return [Role.ID]
        before_names: list[Role] = [role for role in self._landing if role is not Role.NAME]
        return before_names or self._landing
