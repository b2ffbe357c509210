"""Everyone's record, and where each stands among the others."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property

from gradeapp.engine.grades.averages import scale_of
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import GroupOf, Record, rows_of
from gradeapp.engine.grades.scales import NINE, Cuts, Scale
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.identity import code_key


def standings(averages: Mapping[int, Decimal]) -> dict[int, Standing]:
    """By person: 1 plus the number with a better average, which is a lower one."""
    rising = sorted(averages.values())
    found = {}
    for person, average in averages.items():
        better = bisect_left(rising, average)
        found[person] = Standing(rank=better + 1, size=len(rising), tied=bisect_right(rising, average) - better)
    return found


def scales_in(gradebook: Gradebook, group_of: GroupOf) -> list[Scale | Cuts]:
    """Those of the school's terms, the one with the most credits first."""
    credits: dict[Scale | Cuts, Decimal] = {}
    for term in gradebook.terms.values():
        if term.details.is_mock_exam:
            continue
        for person in term.students:
            for row in rows_of(term, person, group_of):
                so_far = credits.setdefault(scale_of(row.subject), Decimal(0))
                if row.is_official:
                    credits[scale_of(row.subject)] = so_far + row.subject.credits
    return sorted(credits, key=credits.__getitem__, reverse=True)


class YearGroup:
    """On one scale: the one asked for, or else the one with the most credits. Later edits do not change it."""

    def __init__(self, gradebook: Gradebook, group_of: GroupOf, scale: Scale | Cuts | None = None) -> None:
        self.scales = scales_in(gradebook, group_of)
        self.scale = scale or next(iter(self.scales), NINE)
        self.by_person = {person: Record(gradebook, person, self.scale, group_of) for person in gradebook.people()}

    @cached_property
    def averages(self) -> dict[int, Decimal]:
        return {person: record.overall.value for person, record in self.by_person.items() if record.overall}

    @cached_property
    def in_year(self) -> dict[int, Standing]:
        """Among everyone who has an average."""
        return standings(self.averages)

    @cached_property
    def in_class(self) -> dict[int, Standing]:
        """Someone who is not in the latest term is not in the class that has the same number there."""
        classes: dict[tuple[int, str], dict[int, Decimal]] = {}
        for person, average in self.averages.items():
            record = self.by_person[person]
            if record.student.class_name:
                classes.setdefault((record.home_term.key, code_key(record.student.class_name)), {})[person] = average
        found = {}
        for averages in classes.values():
            found.update(standings(averages))
        return found
