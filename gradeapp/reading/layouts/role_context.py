"""Settles the roles that a column's own label and cells cannot: those that depend on the columns around it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.numbers import parse_number
from gradeapp.engine.scores import is_number
from gradeapp.errors import InputError
from gradeapp.reading.cells import is_near_number
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, cell_at
from gradeapp.reading.layouts.labels import Label
from gradeapp.reading.layouts.summaries import is_summary
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.vocabulary import bare, exact_role, role_of, subject_in, total_strength

SCORE_SHARE = 0.4
_ONE_OF_EACH = (Role.ID, Role.CLASS, Role.NUMBER, Role.SEAT, Role.SUBJECT, Role.COUNT, Role.OFFICIAL)
_NAME_HALVES = frozenset("firstname lastname surname givenname familyname vorname nachname 姓 名".split())
_ACCOUNT_NAMES = frozenset("user username 用户 用户名 nickname".split())
_SITTINGS = frozenset("assignment assessment exam test quiz task problem 고사 시험 평가 考试 考試".split())


def share(cells: list[str], test: Callable[[str], object]) -> float:
    return sum(map(bool, map(test, cells))) / len(cells) if cells else 0


def holds_scores(cells: list[str]) -> bool:
    cells = [cell for cell in cells if not is_absence(cell)]
    return any(map(is_number, cells)) and share(cells, lambda c: is_number(c) or is_near_number(c)) >= SCORE_SHARE


def _value(text: str) -> Decimal:
    with suppress(InputError):
        return parse_number(text)
    return Decimal(0)


class RoleContext:
    """`unknown` are the columns whose labels said nothing; `samples` hold each column's filled cells."""

    def __init__(
        self,
        roles: dict[int, Role],
        unknown: list[int],
        labels: list[Label],
        samples: dict[int, list[str]],
        grid: Sequence[Row],
    ) -> None:
        self._roles, self._unknown, self._labels, self._samples, self._grid = roles, unknown, labels, samples, grid

    def _having(self, *wanted: Role) -> list[int]:
        return [column for column, role in self._roles.items() if role in wanted]

    def _set(self, columns: list[int], role: Role) -> None:
        self._roles.update(dict.fromkeys(columns, role))

    def _word(self, column: int) -> str:
        return bare(self._labels[column].name)

    def settle(self, choices: Choices) -> None:
        self._find_tasks()
        self._find_sittings()
        self._find_people()
        self._keep_one_of_each()
        self._drop_asides()
        self._find_scores()
        self._find_counts()
        if choices.as_ranks and not self._having(Role.COUNT):
            named = any(role_of(self._labels[column].name) is Role.RANK for column in self._having(Role.RANK))
            self._set(self._having(Role.SCORE), Role.IGNORE if named else Role.RANK)
            self._set(self._having(Role.TOTAL, Role.PART), Role.IGNORE)
        elif choices.as_ranks is False:
            self._set(
                [c for c in self._having(Role.RANK) if role_of(self._labels[c].name) is not Role.RANK], Role.SCORE
            )

    def _find_tasks(self) -> None:
        """On a judge's scoreboard a task may be called id, class or sum. What adds up to the total is a task."""
        if list(self._roles.values())[:2] != [Role.RANK, Role.NAME] or not (totals := self._having(Role.TOTAL)):
            return
        total = max(totals, key=lambda column: (total_strength(self._labels[column].name), column))
        tasks = [column for column in list(self._roles)[2:] if column != total and holds_scores(self._samples[column])]
        rows = [row for row in self._grid[:50] if _value(cell_at(row, total))]
        if rows and all(sum(_value(cell_at(row, task)) for task in tasks) == _value(row[total]) for row in rows):
            self._set(tasks, Role.SCORE)
            self._unknown = [column for column in self._unknown if column not in tasks]

    def _find_sittings(self) -> None:
        """A column headed Test that holds the tests' names says what each row's score is for."""
        wordy = [c for c in self._roles if self._word(c) in _SITTINGS and not any(map(is_number, self._samples[c]))]
        if wordy and set(self._having(Role.SCORE)) - set(wordy):
            self._set(wordy, Role.IGNORE)
            self._set([] if self._having(Role.SUBJECT) else wordy[:1], Role.SUBJECT)
            self._unknown = [column for column in self._unknown if column not in wordy]

    def _counts_up(self, column: int) -> bool:
        cells = [text for row in self._grid[:200] if (text := cell_at(row, column)).isdecimal() and len(text) < 9]
        return len(cells) > 2 and cells == [str(n) for n in range(int(cells[0]), int(cells[0]) + len(cells))]

    def _find_people(self) -> None:
        """Where no label says so, the first text column names the students, and 1, 2, 3 numbers them."""
        marks, samples = self._having(*MARKS), self._samples
        if len(marks) > 1 and marks[0] in self._unknown and marks[0] == min(self._roles) and self._counts_up(marks[0]):
            self._roles[marks[0]] = Role.NUMBER
        if self._having(Role.NAME):
            return
        texts = [c for c in self._unknown if self._roles[c] is Role.IGNORE and share(samples[c], is_absence) < 1]
        varied = [c for c in texts if len(set(samples[c])) * 3 > len(samples[c])]
        leading = [c for c in varied if c < max(marks, default=len(self._labels))]
        self._set((leading or ([] if self._having(*IDENTITY) else varied))[:1], Role.NAME)
        # With no header at all, whole numbers before the name are an id, or a class and a number.
        before = [c for c in self._having(Role.SCORE, Role.NUMBER) if leading and c < leading[0]]
        if before and all(not self._labels[c].text and share(samples[c], str.isdecimal) == 1 for c in before):
            self._set(before, Role.IGNORE)
            self._roles.update(zip(before[::-1], (Role.NUMBER, Role.CLASS), strict=False))

    def _keep_one_of_each(self) -> None:
        """Of several ids, one that the label names and that everybody has is the one to join by."""
        for role in _ONE_OF_EACH:
            ranked = sorted(
                self._having(role), key=lambda c: (exact_role(self._labels[c].name) is None, -len(self._samples[c]))
            )
            self._set(ranked[1:], Role.IGNORE)
        names = self._having(Role.NAME)
        halves = [column for column in names if self._word(column) in _NAME_HALVES]
        wholes = [column for column in names if column not in halves]
        wholes.sort(key=lambda c: (exact_role(self._labels[c].name) is None, self._word(c) in _ACCOUNT_NAMES))
        plain = wholes and exact_role(self._labels[wholes[0]].name) and self._word(wholes[0]) not in _ACCOUNT_NAMES
        kept = [*halves, *wholes[:1]] if plain and len(halves) == 1 else wholes[:1] if plain or not halves else halves
        self._set([column for column in names if column not in kept], Role.IGNORE)

    def _drop_asides(self) -> None:
        """Second views of the same marks, and a box of statistics beside the table."""
        texts = {column: self._labels[column].text for column in self._having(Role.SCORE, Role.TOTAL)}
        self._set(
            [c for c, text in texts.items() if text.replace("(Percentage)", "(Real)") in set(texts.values()) - {text}],
            Role.IGNORE,
        )
        self._set(
            [
                c
                for c in texts
                if c > 1 and share(self._samples.get(c - 1, []), is_summary) > 0.5 and c - 2 not in self._samples
            ],
            Role.IGNORE,
        )
        if self._having(Role.RULE):  # the app's own export, where standard scores are results
            self._set(self._having(Role.SCORE)[1:], Role.IGNORE)

    def _find_scores(self) -> None:
        """Raw scores, sums and grades are the scores where there is nothing that they could have come from."""
        if not self._having(Role.PART, Role.TOTAL, Role.RULE):
            self._set(
                [column for column in self._having(Role.RAW_SCORE) if holds_scores(self._samples[column])], Role.SCORE
            )
        grades = [
            c for c in self._having(Role.GRADE) if self._labels[c].name.isascii() and holds_scores(self._samples[c])
        ]
        self._set([c for c in grades if max(map(_value, self._samples[c])) > 13], Role.SCORE)  # no grade or school year
        if not self._having(Role.SCORE, Role.PART):
            sums = self._having(Role.TOTAL)
            own = [column for column in sums if self._labels[column].group or subject_in(self._labels[column].name)]
            self._set(own or sums[:1] or ([] if self._having(Role.RANK) else grades), Role.SCORE)
        subjects = self._having(Role.SUBJECT)
        if subjects and len(self._having(Role.SCORE)) > 1 and len(set(self._samples[subjects[0]])) == 1:
            self._set(subjects, Role.IGNORE)

    def _find_counts(self) -> None:
        """With no students, a count makes a frequency table, whatever shares and running totals stand beside it."""
        scores = self._having(Role.SCORE)
        if self._having(Role.NAME, Role.ID, Role.SEAT) or not scores:
            self._set(self._having(Role.COUNT), Role.IGNORE)
            return
        if {"남", "여"} <= {self._word(column)[:1] for column in self._roles}:
            self._set([] if self._having(Role.COUNT) else self._having(Role.TOTAL)[:1], Role.COUNT)
        if self._having(Role.COUNT):
            self._set(sorted(scores, key=lambda column: exact_role(self._labels[column].name) is None)[1:], Role.IGNORE)
