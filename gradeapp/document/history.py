"""Undo and redo: two stacks of the edits that would take a change back, or make it again."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class History(Generic[T]):
    undo: list[T] = field(default_factory=list)
    redo: list[T] = field(default_factory=list)

    def next(self, *, back: bool) -> T | None:
        stack = self.undo if back else self.redo
        return stack[-1] if stack else None

    def record(self, inverse: T) -> None:
        self.undo.append(inverse)
        self.redo.clear()

    def step(self, inverse: T, *, back: bool) -> None:
        """After `next` has been applied."""
        if back:
            self.undo.pop()
            self.redo.append(inverse)
        else:
            self.redo.pop()
            self.undo.append(inverse)
