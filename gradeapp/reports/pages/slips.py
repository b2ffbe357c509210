"""Slips (꼬리표, 成绩条): each student checks and signs their own marks, and sees nobody else's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from gradeapp.engine.grades.exams import exam_results
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Part
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import NO_FIGURE
from gradeapp.reports.pages import marks, school
from gradeapp.reports.pages.blocks import Paper, SigningBoxes, Slip, TableBlock, Text, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Setting
from gradeapp.wording.entries import Entry, entry, marked_name
from gradeapp.wording.people import student_label

_SUBJECTS_ACROSS = 7


@dataclass(frozen=True)
class _ExamMark:
    subject: str
    mark: str
    standing: str


@dataclass(frozen=True)
class _ExamLine:
    """A row of a slip that has the subjects across."""

    title: str
    text: Callable[[_ExamMark], str]

    def text_for(self, exam: _ExamMark) -> str:
        return self.text(exam)


def exam_names(term: Term) -> list[str]:
    """Of the parts that have been held. A name stands for the part of that name in every subject."""
    names: list[str] = []
    for key in marks.subjects_with_marks(term):
        names += [part.name for part in marks.held_parts(term, key) if part.name]
    return list(dict.fromkeys(names))


def _out_of(term: Term, key: int, part: Part, student: int) -> str:
    text = marks.mark_text(term, key, part, student)
    if part.maximum is None or marks.mark_of(term, key, part, student) is None:
        return text
    return f"{text}/{number_text(part.maximum)}"


class _Slips:
    """One printing. An exam is ranked once for all its classes."""

    def __init__(self, material: Material) -> None:
        self._material = material
        self._term = material.term
        self._exam_results: dict[int, Results] = {}  # by part
        self._parts: dict[int, list[Part]] = {}  # by subject
        for key in marks.subjects_with_marks(self._term):
            parts = marks.held_parts(self._term, key)
            if material.part_name:
                parts = [part for part in parts if part.name == material.part_name]
            if parts:
                self._parts[key] = parts

    def paper(self, class_name: str, students: Sequence[int]) -> Paper:
        paper = Paper(" ".join(filter(None, (school.class_title(class_name), _("Slips to sign")))))
        for student in students:
            entries = self._entries_of(student)
            if entries:
                paper.add(Slip(head=self._head(student, entries), tables=self._tables(entries)))
        if not paper.blocks:
            paper.say(_("There are no marks to print here."), TextStyle.BODY)
        return paper

    def _entries_of(self, student: int) -> list[Entry]:
        entries = [entry(self._term, key, student) for key in self._parts]
        return [found for found in entries if found is not None and found.given is None]

    def _head(self, student: int, entries: Sequence[Entry]) -> SigningBoxes:
        material = self._material
        occasion = material.part_name or _("Marks so far")
        request = _("Check your marks, then sign.")
        if any(self._shows_credited_mark(found) for found in entries):
            request += f"  {marks.credited_footnote()}"
        lines = [
            Text(student_label(self._term, student), TextStyle.LEAD),
            Text(school.letterhead(self._term, occasion, school.date_text(material.paperwork)), TextStyle.DETAIL),
            Text(request, TextStyle.FOOTNOTE),
        ]
        return SigningBoxes([_("Student's signature")], beside=lines)

    def _shows_credited_mark(self, found: Entry) -> bool:
        credited = self._term.results(found.subject_key).credited
        return any((part.key, found.student) in credited for part in self._parts[found.subject_key])

    def _tables(self, entries: Sequence[Entry]) -> list[TableBlock[Entry]] | list[TableBlock[_ExamLine]]:
        if not self._material.part_name:
            return [self._so_far_table(entries)]
        exam_marks = [self._exam_mark(found) for found in entries]
        starts = range(0, len(exam_marks), _SUBJECTS_ACROSS)
        return [self._exam_table(exam_marks[start : start + _SUBJECTS_ACROSS]) for start in starts]

    def _exam_mark(self, found: Entry) -> _ExamMark:
        part = self._parts[found.subject_key][0]
        mark = _out_of(self._term, found.subject_key, part, found.student)
        return _ExamMark(subject=found.subject.name, mark=mark, standing=self._exam_standing(found, part))

    def _exam_standing(self, found: Entry, part: Part) -> str:
        if not self._material.with_ranks or found.subject.grading is not Grading.RANK:
            return NO_FIGURE
        if part.key not in self._exam_results:
            self._exam_results[part.key] = exam_results(self._term, found.subject_key, part.key)
        outcome = self._exam_results[part.key].outcome(found.student)
        if outcome is None or outcome.standing is None:
            return NO_FIGURE
        return str(outcome.standing)

    def _exam_table(self, exam_marks: Sequence[_ExamMark]) -> TableBlock[_ExamLine]:
        lines = [_ExamLine(title=_("Mark / maximum"), text=lambda exam: exam.mark)]
        if self._material.with_ranks:
            lines.append(_ExamLine(title=_("Rank (tied) / students"), text=lambda exam: exam.standing))
        columns: list[Column[_ExamLine]] = [Column("title", _("Subject"), lambda line: line.title, words=True)]
        for exam in exam_marks:
            columns.append(Column(exam.subject, exam.subject, partial(_ExamLine.text_for, exam=exam)))
        return TableBlock(columns, lines, gap=3, compact=True)

    def _so_far_table(self, entries: Sequence[Entry]) -> TableBlock[Entry]:
        columns: list[Column[Entry]] = [
            Column("subject", _("Subject"), self._subject_name, words=True, strong=True),
            Column("marks", _("Mark / maximum"), self._all_marks, words=True),
        ]
        if any(found.subject.weighted for found in entries):
            columns.append(Column("total", _("Total"), self._total))
        if self._material.with_ranks:
            columns.append(Column("standing", _("Rank (tied) / students"), lambda found: found.standing_text))
        return TableBlock(columns, entries, type_size=8.5, gap=3, compact=True)

    def _subject_name(self, found: Entry) -> str:
        """Marks are exact; it is a rank that can be an estimate."""
        if self._material.with_ranks:
            return marked_name(self._term, found.subject_key)
        return found.subject.name

    def _all_marks(self, found: Entry) -> str:
        texts = []
        for part in self._parts[found.subject_key]:
            mark = _out_of(self._term, found.subject_key, part, found.student)
            texts.append(f"{part.name} {mark}".strip())
        return "  ·  ".join(texts)

    def _total(self, found: Entry) -> str:
        total = marks.total_text(found)
        if total and found.subject.weighted:
            return f"{total}/{number_text(self._term.results(found.subject_key).so_far.weight)}"
        return total


def _papers(material: Material, students: Sequence[int]) -> Papers:
    slips = _Slips(material)
    classes = school.by_class(material.term, students)
    return [partial(slips.paper, name, members) for name, members in classes.items()]


KIND = PageKind(
    key="slips",
    title=lambda: _("Slips to sign"),
    is_offered=lambda material: bool(material.students and marks.subjects_with_marks(material.term)),
    scopes=school.student_scopes,
    papers=_papers,
    settings=(Setting.MARKS, Setting.RANKS, Setting.DATE),
)
