"""The subjects of Korea's 2022 curriculum, whose names say their group and kind."""

import csv
from dataclasses import dataclass, replace
from functools import cache

from gradeapp.engine.grades.kinds import Kind, kinds_for, with_kind
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.identity import folded
from gradeapp.paths import resource


@dataclass(frozen=True)
class UsualSubject:
    group: str
    kind: Kind


@cache
def _by_name() -> dict[str, UsualSubject]:
    lines = resource("subjects", "korean.csv").read_text(encoding="utf-8").splitlines()
    subjects = {}
    for row in csv.DictReader(lines):
        subjects[folded(row["name"])] = UsualSubject(group=row["group"], kind=Kind(row["kind"]))
    return subjects


@cache
def _groups_of_other_names() -> dict[str, str]:
    """Names without their number, and those of the nine-grade curriculum. They say a group, but no kind."""
    lines = resource("subjects", "korean_groups.csv").read_text(encoding="utf-8").splitlines()
    return {folded(row["name"]): row["group"] for row in csv.DictReader(lines)}


def usual_subject(name: str) -> UsualSubject | None:
    """By the whole name: by keyword, 중국어 would land under 국어."""
    return _by_name().get(folded(name))


def _can_be(subject: Subject, kind: Kind) -> bool:
    """The nine-grade curriculum has no 융합선택, though it has subjects of the same names."""
    is_on_nine_grades = subject.rule is Rule.NEIS and subject.scale == NINE
    if kind is Kind.NO_RANK_GRADE and is_on_nine_grades:
        return False
    return kind in kinds_for(subject)


def as_usual(subject: Subject, *, keep_grading: bool = False) -> Subject:
    """With the group and kind of its name. A group that it already has stays."""
    usual = usual_subject(subject.name)
    if usual is None:
        return subject
    subject = replace(subject, group=subject.group or usual.group)
    if not _can_be(subject, usual.kind):
        return subject
    of_usual_kind = with_kind(subject, usual.kind)
    if keep_grading and (of_usual_kind.grading, of_usual_kind.levels) != (subject.grading, subject.levels):
        return subject
    return of_usual_kind


def group_of(subject: Subject) -> str:
    """The group that a subject is averaged in: its own, or else that of its name."""
    usual = usual_subject(subject.name)
    group = subject.group or (usual.group if usual else "")
    if not group:
        group = _groups_of_other_names().get(folded(subject.name), "")
    # NEIS writes 사회(역사/도덕포함), and lists 한국사 apart under the nine-grade curriculum.
    if folded(group).startswith(("사회", "한국사")):
        return "사회"
    return group
