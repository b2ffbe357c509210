"""Everyone's record, and where each stands among the others."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import chain

from gradeapp.engine.grades.averages import scale_of
from gradeapp.engine.grades.flags import Fall, SubjectAtRisk, fall_of, latest_marked_term, subjects_at_risk
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.leavers import leavers_of
from gradeapp.engine.grades.record import GroupOf, Record, RecordRow, higher_is_better, rows_by_person
from gradeapp.engine.grades.scales import NINE, Cuts, Scale
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import code_key
from gradeapp.engine.limits import check_record_grade_count
from gradeapp.progress import Progress, unwatched


def standings(averages: Mapping[int, Decimal], scale: Scale | Cuts) -> dict[int, Standing]:
    """By person: 1 plus the number with a better average."""
    if higher_is_better(scale):
        averages = {person: -average for person, average in averages.items()}
    rising = sorted(averages.values())
    found = {}
    for person, average in averages.items():
        better = bisect_left(rising, average)
        found[person] = Standing(rank=better + 1, size=len(rising), tied=bisect_right(rising, average) - better)
    return found


def _scales_of(rows: Iterable[RecordRow]) -> list[Scale | Cuts]:
    """Those of the school's terms, the one with the most credits first. Estimates only break a tie."""
    counts = Counter((row.term, row.subject_key, row.is_estimate) for row in rows)
    final: dict[Scale | Cuts, Decimal] = {}
    in_all: dict[Scale | Cuts, Decimal] = {}
    for (term, key, is_estimate), count in counts.items():
        if term.details.is_mock_exam:
            continue
        scale = scale_of(term.subjects[key])
        amount = term.subjects[key].credits * count
        in_all[scale] = in_all.get(scale, 0) + amount
        if not is_estimate:
            final[scale] = final.get(scale, 0) + amount
    return sorted(in_all, key=lambda scale: (final.get(scale, 0), in_all[scale]), reverse=True)


def _latest_roster(gradebook: Gradebook) -> Term | None:
    """The latest term of school that lists anyone."""
    for term in reversed(gradebook.terms.values()):
        if term.students and not term.details.is_mock_exam:
            return term
    return None


def grade_count(gradebook: Gradebook) -> int:
    """At most: a subject has a grade for each student in its longest column, or for each finished result."""
    count = 0
    for term in gradebook.terms.values():
        for key, subject in term.subjects.items():
            if subject.in_rank_table:
                columns = [term.cells.get(part.key, {}) for part in subject.parts]
                count += max([len(term.notes.get(key, {})), *map(len, columns)])
    return max(count, len(gradebook.people()))  # a record without grades takes as much room


class YearGroup:
    """On one scale: the one asked for, or else the one with the most credits. Make a new one after an edit.

    Only those now in the year have a standing, unless it is `among_everyone`.
    """

    def __init__(
        self,
        gradebook: Gradebook,
        group_of: GroupOf,
        scale: Scale | Cuts | None = None,
        *,
        among_everyone: bool = False,
        progress: Progress = unwatched,
    ) -> None:
        check_record_grade_count(grade_count(gradebook))
        rows = rows_by_person(gradebook, group_of, progress)
        self.scales = _scales_of(chain.from_iterable(rows.values()))
        self.scale = scale or next(iter(self.scales), NINE)
        terms = gradebook.terms.values()
        self.by_person = {person: Record(terms, person, self.scale, own) for person, own in rows.items()}
        self.latest_term = latest_marked_term(gradebook)
        self._roster = _latest_roster(gradebook)
        self._among_everyone = among_everyone

    def is_off_the_roster(self, person: int) -> bool:
        """Their class and number are those of another term, and may be someone else's now."""
        return self._roster is not None and person not in self._roster.students

    @cached_property
    def _compared(self) -> set[int]:
        if self._among_everyone or self._roster is None:
            return set(self.by_person)
        return self._roster.students.keys() - leavers_of(self._roster)

    @cached_property
    def groups(self) -> list[str]:
        """The subject groups that anyone has a grade in at school, on the scale."""
        groups: dict[str, None] = {}
        for record in self.by_person.values():
            for row in record.rows:
                if row.group and not row.term.details.is_mock_exam and scale_of(row.subject) == self.scale:
                    groups[row.group] = None
        return list(groups)

    @cached_property
    def averages(self) -> dict[int, Decimal]:
        return {person: record.overall.value for person, record in self.by_person.items() if record.overall}

    @cached_property
    def in_year(self) -> dict[int, Standing]:
        return self.standings_in_year(self.averages)

    @cached_property
    def in_class(self) -> dict[int, Standing]:
        return self.standings_in_class(self.averages)

    def _of_those_compared(self, averages: Mapping[int, Decimal]) -> dict[int, Decimal]:
        return {person: average for person, average in averages.items() if person in self._compared}

    def standings_in_year(self, averages: Mapping[int, Decimal]) -> dict[int, Standing]:
        return standings(self._of_those_compared(averages), self.scale)

    def standings_in_class(self, averages: Mapping[int, Decimal]) -> dict[int, Standing]:
        """Someone who is not in the latest term is not in the class that has the same number there."""
        classes: dict[tuple[int, str], dict[int, Decimal]] = {}
        for person, average in self._of_those_compared(averages).items():
            record = self.by_person[person]
            if record.student.class_name:
                classes.setdefault((record.home_term.key, code_key(record.student.class_name)), {})[person] = average
        found = {}
        for of_class in classes.values():
            found.update(standings(of_class, self.scale))
        return found

    @cached_property
    def at_risk(self) -> dict[int, list[SubjectAtRisk]]:
        """By person, in the latest term of school."""
        if self.latest_term is None:
            return {}
        return subjects_at_risk(self.latest_term)

    @cached_property
    def fallen(self) -> dict[int, Fall]:
        """By person, those whose average fell sharply in the latest term of school."""
        if self.latest_term is None:
            return {}
        found = {}
        for person, record in self.by_person.items():
            if fall := fall_of(record, self.latest_term):
                found[person] = fall
        return found
