"""Finds the same student in two lists: by id, else by class and number, else by a name that leaves no doubt."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import folded
from gradeapp.i18n import _


class Matching(NamedTuple):
    keys: list[int | None]  # for each incoming student
    doubts: list[str]


def _code(text: str) -> str:
    """0007, 7 and 7반 are one code: a spreadsheet drops zeros on its own."""
    return re.sub(r"^0+(?=.)|(\.0|[반번班組])$", "", folded(text)) if not text.isdecimal() else text.lstrip("0") or "0"


def _id(student: Student) -> Hashable:
    return student.id and _code(student.id)


def _seat(student: Student) -> Hashable:
    return student.class_name and student.number and (_code(student.class_name), _code(student.number))


def _name(student: Student) -> Hashable:
    return folded(student.name)


def _lone_number(student: Student) -> Hashable:
    return student.number and _code(student.number)


def describe(student: Student) -> str:
    return " ".join(filter(None, (student.seat or student.id, student.name))) or _("a student with no name")


def _differ(one: str, other: str, form: Callable[[str], str] = _code) -> bool:
    return bool(one and other) and one != other and form(one) != form(other)


def _contradict(one: Student, other: Student, by: Callable[[Student], Hashable]) -> bool:
    if by is _id:
        return False
    if _differ(one.id, other.id) or _differ(one.class_name, other.class_name):
        return True
    return bool(_seat(one) and _seat(other)) and _seat(one) != _seat(other)


def match(known: Mapping[int, Student], incoming: Sequence[Student]) -> Matching:
    keys: list[int | None] = [None] * len(incoming)
    doubts: list[str] = []
    free = dict(known)
    numbers_only = not any(s.id or s.name or s.class_name for s in incoming) or not any(map(_name, known.values()))
    for by in (_id, _seat, _lone_number if numbers_only else _name):
        index: dict[Hashable, list[int]] = {}
        for key, student in free.items():
            index.setdefault(by(student), []).append(key)
        found: dict[int, int] = {}
        for at, student in enumerate(incoming) if free else ():
            if keys[at] is None and (wanted := by(student)):
                options = [key for key in index.get(wanted, ()) if not _contradict(student, free[key], by)]
                if len(options) > 1:
                    exact = (key for key in options if (free[key].id, free[key].number) == (student.id, student.number))
                    options = list(exact) or options
                if len(options) == 1:
                    found[at] = options[0]
                elif options:
                    doubts.append(
                        _("{student} could be more than one student, and is kept apart.").format(
                            student=describe(student)
                        )
                    )
        claims = Counter(found.values())
        renamed = {at for at, key in found.items() if _differ(incoming[at].name, known[key].name, folded)}
        # Two lists that each count from 1 share their ids and nothing else; two classes share only the odd name.
        unrelated = len(renamed) * 2 > len(found)
        matched = len(found) + len(known) - len(free)
        by_chance = by is _name and matched * 2 < min(len(incoming), len(known))
        for at, key in found.items():
            who = describe(incoming[at])
            if claims[key] > 1 or by_chance:
                doubts.append(_("{student} has a namesake, and is kept apart.").format(student=who))
            elif not unrelated:
                keys[at] = key
                del free[key]
                if at in renamed:
                    doubts.append(
                        _("{student} is matched with {other}, whose name differs.").format(
                            student=who, other=describe(known[key])
                        )
                    )
        if unrelated:
            doubts.append(_("The same ids or numbers go with other names, so they are not used for matching."))
    return Matching(keys, doubts)


def completed(known: Student, incoming: Student) -> Student:
    """What is known stays; the other list only fills gaps."""
    gaps = [field for field, value in zip(Student._fields, known, strict=True) if value == ""]
    return known._replace(**{field: getattr(incoming, field) for field in gaps}) if gaps else known
