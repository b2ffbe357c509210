"""Tables on their way to a file. Text stays text, and numbers stay exact."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

Value = str | int | Decimal
RowValues = tuple[Value, ...]


@dataclass
class Block:
    """Rows in two halves: leading columns of text, and tails, which rows with the same result share by key."""

    lead: list[list[str]]
    tails: Mapping[Hashable, RowValues]
    keys: Sequence[Hashable]

    @staticmethod
    def of(lead: list[list[str]], tails: Sequence[Sequence[Value]]) -> "Block":
        return Block(lead, dict(enumerate(map(tuple, tails))), range(len(tails)))

    def rows(self) -> Iterator[RowValues]:
        return ((*head, *self.tails[key]) for key, *head in zip(self.keys, *self.lead, strict=True))


@dataclass
class Listing:
    titles: list[str]
    blocks: list[Block]

    @staticmethod
    def of(titles: Sequence[str], rows: Sequence[Sequence[Value]]) -> "Listing":
        return Listing(list(titles), [Block.of([], rows)])

    def __len__(self) -> int:
        return sum(len(block.keys) for block in self.blocks)

    def rows(self) -> Iterator[RowValues]:
        return (row for block in self.blocks for row in block.rows())
