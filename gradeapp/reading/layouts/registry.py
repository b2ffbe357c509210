"""The layouts that have a reader of their own. A new one is a file in this folder and a line in LAYOUTS."""

from collections.abc import Callable
from dataclasses import dataclass

from gradeapp.progress import Progress
from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts import bare_list, kice, term_summary
from gradeapp.reading.layouts.headed import read_headed
from gradeapp.reading.table import NO_HEADER, Choices, SheetReading


@dataclass(frozen=True)
class Layout:
    # Fills in the reading and returns True; or leaves it as it was and returns False.
    read: Callable[[SheetReading, Choices], bool]
    # For a layout that runs over several sheets: whether a sheet is one of them. They are all read, and no others.
    spans: Callable[[Sheet], bool] | None = None


# In the order in which they are tried.
LAYOUTS = (
    Layout(kice.read_kice, spans=kice.is_kice),
    Layout(term_summary.read_term_summary),
    Layout(bare_list.read_bare_list),
)


def read_layout(reading: SheetReading, choices: Choices, progress: Progress) -> None:
    """By the first layout that claims the sheet, or else by the roles of its columns."""
    mapped_by_hand = bool(choices.roles) or choices.header_row not in (None, NO_HEADER)
    if not mapped_by_hand:
        for layout in LAYOUTS:
            if layout.read(reading, choices):
                return
    read_headed(reading, choices, progress)


def is_part_of_series(sheet: Sheet) -> bool:
    """Whether the sheet has a layout that runs over several sheets."""
    return any(layout.spans(sheet) for layout in LAYOUTS if layout.spans)
