"""Tables on their way to a file. Text stays text, and numbers stay exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

Value = str | int | Decimal
Values = tuple[Value, ...]


@dataclass
class Block:
    """Rows in two halves: leading columns of text, and tails that rows with the same result share."""

    lead: list[list[str]]
    tails: Sequence[Values]

    def rows(self) -> Iterator[Values]:
        if not self.lead:
            return iter(self.tails)
        return ((*head, *tail) for *head, tail in zip(*self.lead, self.tails, strict=True))


@dataclass
class Listing:
    titles: list[str]
    blocks: list[Block]

    @staticmethod
    def of(titles: Sequence[str], rows: Sequence[Sequence[Value]]) -> "Listing":
        return Listing(list(titles), [Block([], [tuple(row) for row in rows])])

    def __len__(self) -> int:
        return sum(len(block.tails) for block in self.blocks)

    def rows(self) -> Iterator[Values]:
        return (row for block in self.blocks for row in block.rows())
