"""The file checks the reading: its own totals, ranks and grades either bear it out or raise a question."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal

from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.evidence.larger_cohort import given_results, shows_larger_cohort, states_larger_head_count
from gradeapp.reading.evidence.own_ranks import (
    elective_tracks,
    first_ranks,
    numbers_in,
    several_come_first,
    tally_order,
)
from gradeapp.reading.evidence.own_totals import tally_totals
from gradeapp.reading.evidence.tally import STUDENTS_COMPARED, Tally, best_of, first_scores
from gradeapp.reading.exams import names_a_mock_exam
from gradeapp.reading.grid import cell_at
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import is_average

_MOST_TRACKS = 6
_MOST_ROWS_NAMED = 5


def compare_own_figures(
    table: Table,
    summands: Mapping[int, Sequence[int]],
    reading: SheetReading,
    choices: Choices,
    *,
    from_examiners: bool,
) -> None:
    """A contest's list has its ranks checked where its awards are worked out."""
    if choices.for_contest or not table.rows:
        return
    comparison = _Comparison(table, reading, choices, from_examiners)
    for column in table.columns:
        if column.role is Role.TOTAL and column.index is not None:
            comparison.compare_totals(column, summands.get(column.index, ()))
        if column.reported and column.role is not Role.RANK:
            comparison.compare_results(column)
    if not choices.for_check:
        comparison.report()


def _agreement(figure: Role) -> str:
    return {
        Role.TOTAL: _("{agreeing:,} of {compared:,} totals agree."),
        Role.RANK: _("{agreeing:,} of {compared:,} ranks agree."),
        Role.GRADE: _("{agreeing:,} of {compared:,} grades agree."),
    }[figure]


def _contradiction(figure: Role) -> str:
    return {
        Role.TOTAL: _("“{name}” is not what the marks add up to for {wrong:,} of {compared:,} students (row {rows})."),
        Role.RANK: _("The file’s ranks do not follow “{name}” for {wrong:,} of {compared:,} students (row {rows})."),
        Role.GRADE: _("The file’s grades do not follow “{name}” for {wrong:,} of {compared:,} students (row {rows})."),
    }[figure]


class _Comparison:
    def __init__(self, table: Table, reading: SheetReading, choices: Choices, from_examiners: bool) -> None:
        self._table = table
        self._reading = reading
        self._choices = choices
        self._from_examiners = from_examiners
        self._compared: Counter[Role] = Counter()
        self._agreeing: Counter[Role] = Counter()
        self._kept_as_given: list[str] = []
        self._graded_here: list[str] = []

    def _beside(self, column: MarkColumn, *roles: Role) -> list[MarkColumn]:
        return [other for other in self._table.columns if other.subject == column.subject and other.role in roles]

    def compare_totals(self, total: MarkColumn, summands: Sequence[int]) -> None:
        """A total that mostly differs is made in some way that the file does not show, and proves nothing."""
        marks = self._beside(total, Role.SCORE, Role.PART)
        if summands:
            marks = [column for column in marks if column.index in summands]
        if len(marks) < 2:
            return
        tally = tally_totals(total, marks)
        if tally.agreeing >= max(2, len(tally.wrong) * 3):
            self._record(Role.TOTAL, total, tally)

    def compare_results(self, column: MarkColumn) -> None:
        ranked = self._ranked_column(column)
        if ranked:
            self._compare_ranks(column, ranked)
            self._compare_grades(column, ranked)
        if column.role is Role.TOTAL or self._choices.for_check or column.given:
            return
        has_mock_grades = Role.GRADE in column.reported and names_a_mock_exam(self._table.title)
        if (has_mock_grades or states_larger_head_count(column)) and not self._choices.work_out_totals:
            column.given = given_results(column, ranked)
            self._kept_as_given.append(column.subject or column.name)
        elif shows_larger_cohort(column) or (self._from_examiners and Role.GRADE in column.reported):
            self._graded_here.append(column.subject or column.name)

    def _ranked_column(self, column: MarkColumn) -> MarkColumn | None:
        """The results beside a subject's parts follow their total."""
        if column.role is not Role.PART:
            return column
        return next((total for total in self._beside(column, Role.TOTAL) if not is_average(total.name)), None)

    def _possible_scores(self, column: MarkColumn, ranked: MarkColumn) -> Iterator[dict[int, Decimal]]:
        yield first_scores(ranked)
        if Role.STANDARD_SCORE in column.reported:
            yield numbers_in(column.reported[Role.STANDARD_SCORE])
        if ranked.role is Role.TOTAL:
            yield from map(first_scores, self._beside(ranked, Role.TOTAL, Role.SCORE))

    def _tally(
        self, column: MarkColumn, ranked: MarkColumn, ranks: dict[int, int], groups: Sequence[Hashable] = ()
    ) -> Tally:
        return best_of(tally_order(scores, ranks, groups) for scores in self._possible_scores(column, ranked))

    def _classes(self) -> list[str]:
        return [student.class_name for student in self._table.students]

    def _tracks(self) -> Iterator[Sequence[Hashable]]:
        """Ways in which students may have been ranked apart: by an elective, or by a word such as 文科 or 理科."""
        yield from elective_tracks(self._table)
        rows = self._reading.sheet.rows
        for at, role in self._reading.roles.items():
            if role is Role.IGNORE and len(self._table.rows) <= STUDENTS_COMPARED:
                words = [cell_at(rows[row], at) for row in self._table.rows]
                if 1 < len(set(words)) <= min(_MOST_TRACKS, len(words) // 5):
                    yield words

    def _compare_ranks(self, column: MarkColumn, ranked: MarkColumn) -> None:
        if class_ranks := first_ranks(column.reported.get(Role.CLASS_RANK, {})):
            tally = self._tally(column, ranked, class_ranks, self._classes())
            if not tally.wrong:  # otherwise the classes are teaching groups, which the file does not show
                self._record(Role.RANK, ranked, tally)
        ranks = first_ranks(column.reported.get(Role.RANK, {}))
        tally = self._tally(column, ranked, ranks)
        if tally.wrong:
            by_class = self._tally(column, ranked, ranks, self._classes())
            if self._start_again_in_each_class(ranks) and len(by_class.wrong) < len(tally.wrong):
                column.reported.setdefault(Role.CLASS_RANK, column.reported.pop(Role.RANK))
                tally = by_class
        if tally.wrong and several_come_first(ranks):
            by_track = (self._tally(column, ranked, ranks, track) for track in self._tracks())
            tally = next((own for own in by_track if not own.wrong), tally)
        self._record(Role.RANK, ranked, tally)

    def _start_again_in_each_class(self, ranks: dict[int, int]) -> bool:
        classes = self._classes()
        sizes = Counter(classes)
        return len(sizes) > 1 and all(rank <= sizes[classes[place - 1]] for place, rank in ranks.items())

    def _compare_grades(self, column: MarkColumn, ranked: MarkColumn) -> None:
        """An examiner's grades rest on more than the raw score. So may those of a teacher that seldom follow it."""
        grades = first_ranks(column.reported.get(Role.GRADE, {}))
        if self._from_examiners or len(set(grades.values())) < 2:
            return
        highest_is_best = {place: -grade for place, grade in grades.items()}
        tally = best_of(self._tally(column, ranked, order) for order in (grades, highest_is_best))
        if tally.agreeing >= len(tally.wrong) * 9:
            self._record(Role.GRADE, ranked, tally)

    def _record(self, figure: Role, column: MarkColumn, tally: Tally) -> None:
        self._compared[figure] += tally.compared
        self._agreeing[figure] += tally.agreeing
        if tally.wrong and not (self._choices.ignore_ranks or self._choices.for_check):
            self._reading.ask(self._question(figure, column, tally), self._choices)

    def _question(self, figure: Role, column: MarkColumn, tally: Tally) -> Question:
        rows = [self._table.rows[place - 1] for place in tally.wrong]
        listed = ", ".join(str(row + 1) for row in rows[:_MOST_ROWS_NAMED])
        if len(rows) > _MOST_ROWS_NAMED:
            listed += "…"
        text = _contradiction(figure).format(name=column.name, wrong=len(rows), compared=tally.compared, rows=listed)
        asked = _("Are the marks right as they stand?")
        return Question(
            f"own-{figure}:{self._table.sheet}:{column.index}:{column.subject}",
            text=f"{text} {asked}",
            answers=(Answer(_("Yes, go by the marks")),),
            remedy=_("Correct the file, or go by the marks with --ignore-ranks."),
            address=(self._table.sheet, rows[0], column.index or 0),
        )

    def report(self) -> None:
        for figure, compared in self._compared.items():
            if compared > 1:
                text = _agreement(figure).format(agreeing=self._agreeing[figure], compared=compared)
                if self._agreeing[figure] == compared:
                    self._reading.agreements.append(text)
                else:
                    self._reading.mismatches.append(text)
        if self._kept_as_given:
            text = _("{names}: the sheet holds part of a larger cohort, so its ranks and grades are kept as given.")
            self._reading.notes.append(text.format(names=", ".join(dict.fromkeys(self._kept_as_given))))
        if self._graded_here:
            text = _("{names}: the file’s own results are from a larger cohort. Grades here are among its rows alone.")
            self._reading.notes.append(text.format(names=", ".join(dict.fromkeys(self._graded_here))))
