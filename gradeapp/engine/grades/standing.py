"""A student's place in a cohort."""

from typing import NamedTuple

from gradeapp.errors import InputError
from gradeapp.i18n import _


class Standing(NamedTuple):
    """A place among `size` students. `tied` includes the student."""

    rank: int
    size: int
    tied: int = 1

    @property
    def last_rank(self) -> int:
        return self.rank + self.tied - 1

    def __str__(self) -> str:
        if self.tied > 1:
            return f"{self.rank}({self.tied})/{self.size}"
        return f"{self.rank}/{self.size}"


def check_standing(standing: Standing) -> None:
    if standing.rank < 1:
        raise InputError(_("Ranks start at 1."))
    if standing.tied < 1:
        raise InputError(_("The number tied includes the student, so it is at least 1."))
    if standing.rank > standing.size:
        message = _("Rank {rank} is past the head-count of {size}.")
        raise InputError(message.format(rank=standing.rank, size=standing.size))
    if standing.last_rank > standing.size:
        message = _("{tied} students tied at rank {rank} do not fit in a head-count of {size}.")
        raise InputError(message.format(tied=standing.tied, rank=standing.rank, size=standing.size))
