"""The log's entries in words: what was changed, from what and to what."""

from collections.abc import Mapping
from typing import NamedTuple

from gradeapp.engine.grades.mark_log import Logged, LoggedChange
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.scales import Cuts
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.i18n import _
from gradeapp.wording.explain import tie_break_order
from gradeapp.wording.people import cell_text
from gradeapp.wording.rules import method_name

_TICK = "✓"


class ChangeLine(NamedTuple):
    what: str
    before: str = ""
    after: str = ""


def change_lines(change: LoggedChange, *, with_names: bool) -> list[ChangeLine]:
    """One for each thing that differs."""
    old = change.old
    new = change.new
    if isinstance(new, Stage):
        return [ChangeLine(_("Term closed") if new is Stage.CLOSED else _("Term reopened"))]
    if isinstance(old, Subject) and isinstance(new, Subject):
        return _differences(_subject_settings(old), _subject_settings(new)) or [ChangeLine(_("Other settings"))]
    if isinstance(old, Student) and isinstance(new, Student):
        return _student_lines(old, new, with_names=with_names)
    if isinstance(new, Subject):
        return [ChangeLine(_("Subject added"))]
    if isinstance(old, Subject):
        return [ChangeLine(_("Subject removed"))]
    if isinstance(new, Student):
        return [ChangeLine(_("Student added"))]
    if isinstance(old, Student):
        return [ChangeLine(_("Student removed"))]
    what = change.part or _("Mark")
    if isinstance(old, Note) or isinstance(new, Note):
        what = _("Status")
    return [ChangeLine(what, before=_entry_text(old), after=_entry_text(new))]


def _differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[ChangeLine]:
    lines = [ChangeLine(what, before=before[what], after=after[what]) for what in before]
    return [line for line in lines if line.before != line.after]


def _student_lines(old: Student, new: Student, *, with_names: bool) -> list[ChangeLine]:
    lines = _differences(_student_details(old), _student_details(new))
    if old.name == new.name:
        return lines
    if with_names:
        return [*lines, ChangeLine(_("Name"), before=old.name, after=new.name)]
    return [*lines, ChangeLine(_("Name"))]


def _tick(is_on: bool) -> str:
    return _TICK if is_on else ""


def _student_details(student: Student) -> dict[str, str]:
    return {
        _("ID"): student.id,
        _("Class"): student.class_name,
        _("No."): student.number,
        _("Left the school"): _tick(student.left),
    }


def _part_text(part: Part) -> str:
    words = [part.name]
    if part.weight is not None:
        words.append(f"{cell_text(part.weight)}%")
    if part.maximum is not None:
        words.append(f"/{cell_text(part.maximum)}")
    return " ".join(filter(None, words))


def _cuts_text(cuts: Cuts) -> str:
    return ", ".join(f"{label} {cell_text(least)}" for label, least in zip(cuts.labels, cuts.minimums, strict=False))


def _subject_settings(subject: Subject) -> dict[str, str]:
    return {
        _("Subject name"): subject.name,
        _("Credits"): cell_text(subject.credits),
        _("Head-count"): str(subject.head_count or ""),
        _("Grading"): method_name(subject, with_cuts=True),
        _("Achievement"): _cuts_text(subject.levels),
        _("Not reached"): cell_text(subject.floor),
        _("Parts"): ", ".join(map(_part_text, subject.parts)),
        _("Tie-breaks"): tie_break_order(subject),
        _("Standard scores"): str(subject.standard_centre or ""),
        _("Rank by the standard score, as the Suneung does"): _tick(subject.ranks_standard_scores),
        _("Subject group"): subject.group,
    }


def _note_text(note: Note) -> str:
    statuses = {
        Status.COUNTED: _("Counts as usual"),
        Status.LEFT_OUT: _("Left out of this subject"),
        Status.NOT_COMPLETED: _("Not completed"),
        Status.TRANSFERRED: _("Result from another school"),
        Status.GIVEN: _("Has a finished result, kept as given"),
    }
    status = _("The result stands: passed after extra teaching") if note.result_stands else statuses[note.status]
    return " · ".join(filter(None, [status, note.remark, *(note.given or ())]))


def _entry_text(entry: Logged | None) -> str:
    if isinstance(entry, Note):
        return _note_text(entry)
    assert not isinstance(entry, Student | Subject | Stage)
    return cell_text(entry)
