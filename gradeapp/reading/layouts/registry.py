"""The known layouts. A new one is a file in this folder and a line in LAYOUTS."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gradeapp.progress import Progress
from gradeapp.reading.choices import NO_HEADER, Choices
from gradeapp.reading.grid import Sheet
from gradeapp.reading.labels import parse_label
from gradeapp.reading.layouts import (
    bare_list,
    brightspace,
    canvas,
    classroom,
    cms,
    exam_service,
    gradescope,
    hydro,
    kice,
    lemonlime,
    mock_exam,
    moodle,
    roster,
)
from gradeapp.reading.layouts.column_roles import is_named
from gradeapp.reading.layouts.headed import read_headed
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.neis import (
    all_subjects,
    answer_sheet,
    class_list,
    coursework,
    student_record,
    subject_grid,
    subject_results,
    term_summary,
)
from gradeapp.reading.table import SheetReading


@dataclass(frozen=True)
class Layout:
    """It either reads a sheet itself or, where column roles can, only describes it."""

    # Fills in the reading and returns True; or leaves it as it was and returns False.
    read: Callable[[SheetReading, Choices], bool] | None = None
    # None for a sheet of another layout.
    describe: Callable[[Sheet], KnownTable | None] | None = None
    # For a layout that runs over several sheets: whether a sheet is one of them. They are all read, and no others.
    spans: Callable[[Sheet], bool] | None = None


# In the order in which they are tried.
LAYOUTS = (
    Layout(kice.read_kice, spans=kice.is_kice),
    Layout(student_record.read_student_record),
    Layout(answer_sheet.read_answer_sheet),
    Layout(all_subjects.read_all_subjects),
    Layout(term_summary.read_term_summary),
    Layout(describe=cms.describe_cms),
    Layout(describe=hydro.describe_hydro),
    Layout(describe=lemonlime.describe_lemonlime),
    Layout(describe=subject_grid.describe),
    Layout(describe=subject_results.describe),
    Layout(describe=class_list.describe),
    Layout(describe=coursework.describe),
    Layout(bare_list.read_bare_list),
    Layout(describe=roster.describe_roster),
    Layout(describe=brightspace.describe_brightspace),
    Layout(describe=canvas.describe_canvas),
    Layout(describe=classroom.describe_classroom),
    Layout(describe=gradescope.describe_gradescope),
    Layout(describe=moodle.describe_moodle),
    Layout(describe=mock_exam.describe_mock_exam),
    Layout(describe=exam_service.describe_exam_service),
)


def read_layout(reading: SheetReading, choices: Choices, progress: Progress) -> None:
    """By the first layout that claims the sheet, or else by the roles of its columns."""
    header_by_hand = choices.header_row not in (None, NO_HEADER)
    for layout in LAYOUTS:
        if layout.read and not (choices.roles or header_by_hand) and layout.read(reading, choices):
            return
        known = layout.describe(reading.sheet) if layout.describe else None
        if known and choices.header_row in (None, known.header_row):
            read_headed(reading, choices, _with_wanted_roles(known, reading.sheet, choices), progress)
            _remove_id_prefix(reading, known.id_prefix)
            return
    read_headed(reading, choices, KnownTable(), progress)


def _with_wanted_roles(known: KnownTable, sheet: Sheet, choices: Choices) -> KnownTable:
    """A column that the user asks for by name gets that role, whatever the layout takes it for."""
    if known.header_row is None or not choices.wanted:
        return known
    roles = dict(known.roles)
    for column, heading in enumerate(sheet.rows[known.header_row]):
        label = known.labels.get(column) or parse_label(heading)
        if any(is_named(label, name) for name in choices.wanted):
            roles.pop(column, None)
    return replace(known, roles=roles)


def _remove_id_prefix(reading: SheetReading, prefix: str) -> None:
    if not prefix:
        return
    for table in reading.tables:
        table.students = [student._replace(id=student.id.removeprefix(prefix)) for student in table.students]


def is_part_of_series(sheet: Sheet) -> bool:
    """Whether the sheet has a layout that runs over several sheets."""
    return any(layout.spans(sheet) for layout in LAYOUTS if layout.spans)
