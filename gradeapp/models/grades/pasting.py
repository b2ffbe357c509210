"""A block pasted into a list of students lands at the cursor only where that cannot give anyone another's marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gradeapp.engine.grades.matching import match
from gradeapp.engine.grades.part_names import COURSEWORK
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import folded, tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.paste_targets import FIELD_ROLES, PastedTable, Target
from gradeapp.models.importing.role_names import role_name
from gradeapp.reading.choices import Choices
from gradeapp.reading.exams import exam_key, exam_named_in
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.pasted_people import PeopleColumns, starts_with_header
from gradeapp.reading.roles import IDENTITY, Role
from gradeapp.reading.subject_names import is_usual_subject, names_nothing
from gradeapp.reading.vocabulary import exact_role, role_of
from gradeapp.wording.people import field_title, fields_in_use, names_hidden


def _too_many_rows() -> InputError:
    return InputError(_("The block has more rows than there are students from here down. Nothing was changed."))


@dataclass(frozen=True)
class Paste:
    term: Term
    block: list[Row]
    below: Sequence[int]  # the students from the cursor's row down
    fields: Sequence[str]  # the columns from the cursor on that say who a student is
    targets: Sequence[Target]  # all the other columns
    first_target: int  # the first of those from the cursor on
    filtered: bool

    @cached_property
    def _has_header(self) -> bool:
        titles = {target.title for target in self.targets} | set(map(field_title, FIELD_ROLES))
        return starts_with_header(self.block, titles)

    @property
    def rows(self) -> list[Row]:
        return self.block[1:] if self._has_header else self.block

    def table_to_read(self) -> PastedTable | None:
        """None where the rows land at the cursor."""
        if self._has_header:
            return self._headed_table()
        people = self._people_roles(self.block)
        if not people:
            self._check_room()
            return None
        if self._lands_safely(people):
            return None
        return self._table_under_the_lists_headings(people)

    def _check_room(self) -> None:
        """Marks past the last row add students, which nobody means while some are out of sight."""
        if self.filtered and any(map(filled, self.rows[len(self.below) :])):
            raise _too_many_rows()

    def _people_roles(self, rows: Sequence[Row]) -> list[Role]:
        landing = [FIELD_ROLES[field] for field in self.fields]
        return PeopleColumns(rows, landing, self.term.students.values()).roles()

    @property
    def _width(self) -> int:
        return max(map(len, self.block))

    def _lands_safely(self, people: list[Role]) -> bool:
        """It brings new students to empty rows, or says more about those who are there."""
        fields = self.fields[: self._width]
        if people != [FIELD_ROLES[field] for field in fields]:
            return False
        there = [self.term.student(key) for key in self.below[: len(self.block)]]
        if all(student == Student() for student in there):
            return not self._is_mostly_known()
        if self._width > len(fields) or len(there) < len(self.block):
            return False
        telling = [field for field in fields if field in ("id", "name")]
        return not any(getattr(student, field) for student in there for field in telling)

    def _is_mostly_known(self) -> bool:
        """A namesake among newcomers is one more newcomer."""
        incoming = []
        for row in filter(filled, self.block):
            texts = dict(zip(self.fields, map(tidy, row), strict=False))
            student = Student(
                id=texts.get("id", ""),
                name=texts.get("name", ""),
                class_name=texts.get("class_name", ""),
                number=texts.get("number", ""),
            )
            incoming.append(student)
        found = [key for key in match(self.term.students, incoming).keys if key is not None]
        return len(found) * 2 > len(incoming)

    def _table_under_the_lists_headings(self, people: list[Role]) -> PastedTable:
        columns = [Target(role_name(role), role) for role in people]
        columns += self.targets[self.first_target :]
        chosen = dict(enumerate(columns[: self._width]))
        return self._table([""] * self._width, self.block, chosen)

    def _headed_table(self) -> PastedTable | None:
        header = self.block[0]
        rows = self.rows
        chosen = self._targets_named_in(header)
        if any(role_of(text) in IDENTITY for text in header) or self._people_roles(rows):
            return self._table(header, rows, chosen)
        return self._table_for_the_rows_here(header, rows, chosen)

    def _targets_named_in(self, header: Row) -> dict[int, Target]:
        by_title = {folded(target.title): target for target in self.targets}
        by_title |= {folded(target.heading): target for target in self.targets if target.heading}
        typed = [target for target in self.targets[self.first_target :] if target.role is not Role.IGNORE]
        chosen = {}
        for position, text in enumerate(header):
            target = by_title.get(folded(text))
            if target and text:
                chosen[position] = target
            elif part := self._part_named(text):
                chosen[position] = part
        plain = [position for position, text in enumerate(header) if self._means_the_cursor(text)]
        names_marks = any(target.role is not Role.IGNORE for target in chosen.values())
        if typed and plain and not names_marks:  # a heading such as Score means the column at the cursor
            is_ranks = typed[0].role is Role.RANK
            fitting = [position for position in plain if (exact_role(header[position]) is Role.RANK) == is_ranks]
            chosen |= dict.fromkeys(fitting[:1], typed[0])
        return chosen

    @cached_property
    def _subject(self) -> str:
        """The one whose scores the list shows, if it does."""
        for target in self.targets:
            if target.role in (Role.PART, Role.SCORE):
                return target.subject or target.heading
        return ""

    def _is_subject(self, heading: str) -> bool:
        known = {folded(subject.name) for subject in self.term.subjects.values()}
        return not names_nothing(heading) and (folded(heading) in known or is_usual_subject(heading))

    def _part_named(self, heading: str) -> Target | None:
        """An exam or coursework under no subject's name is the shown subject's."""
        if not self._subject or not (exam_named_in(heading) or COURSEWORK.search(heading)):
            return None
        if any(map(self._is_subject, heading.split())) or role_of(heading) not in (None, Role.SCORE, Role.PART):
            return None
        for target in self.targets:
            if target.role is Role.PART and exam_key(target.heading) == exam_key(heading):
                return target
        return Target(heading, role=Role.PART, heading=heading, subject=self._subject)

    def _names_another_subject(self, heading: str) -> bool:
        if folded(heading) == folded(self._subject):
            return False
        return any(self._is_subject(name) and name != self._subject for name in (heading, *heading.split()))

    def _means_the_cursor(self, heading: str) -> bool:
        if self._subject and folded(heading) == folded(self._subject):
            return True
        return exact_role(heading) in (Role.SCORE, Role.RANK) and not self._names_another_subject(heading)

    def _check_headings_fit_the_cursor(self, header: Row, chosen: dict[int, Target]) -> None:
        landing = dict(enumerate(self.targets[self.first_target :], len(self.fields)))
        for position, text in enumerate(header):
            if position in chosen:
                fits = chosen[position] == landing.get(position) or self._means_the_cursor(text)
            else:
                fits = not self._names_another_subject(text)
            if not fits:
                refusal = _("“{heading}” is not the column at the cursor. Nothing was changed.")
                raise InputError(refusal.format(heading=text))

    def _table_for_the_rows_here(self, header: Row, rows: list[Row], chosen: dict[int, Target]) -> PastedTable | None:
        """Marks under a heading, with nobody named, are for the students from the cursor down."""
        keys = list(self.below[: len(rows)])
        fields = [field for field in fields_in_use(self.term) if field != "name" or not names_hidden(self.term)]
        students = [self.term.student(key) for key in keys]
        if names_hidden(self.term):
            students = [student._replace(name="") for student in students]
        if not keys or match(self.term.students, students).keys != keys:
            self._check_room()
            self._check_headings_fit_the_cursor(header, chosen)
            return None  # the reader could not tell these students apart, so only their rows can
        if any(map(filled, rows[len(keys) :])):
            raise _too_many_rows()
        named = []
        for student, row in zip(students, rows, strict=False):
            named.append([getattr(student, field) for field in fields] + row)
        columns = dict(enumerate(Target(field_title(field), FIELD_ROLES[field]) for field in fields))
        columns |= {position + len(fields): target for position, target in chosen.items()}
        return self._table([""] * len(fields) + header, named, columns)

    def _table(self, header: Row, rows: list[Row], chosen: dict[int, Target]) -> PastedTable:
        headings = [cell_at(header, position) for position in range(max(map(len, [header, *rows])))]
        choices = Choices(separator="\t", header_row=0, roles={at: target.role for at, target in chosen.items()})
        for position, target in chosen.items():
            headings[position] = target.heading or target.title
            if target.subject:
                choices = replace(choices, subject=target.subject)
        if any(target.role is Role.RANK for target in self.targets):
            choices = replace(choices, expects_ranks=True)
        return PastedTable(rows=[headings, *rows], choices=choices)
