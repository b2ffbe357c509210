"""Gradebooks and workbooks made for tests."""

import io
import zipfile
from decimal import Decimal

import openpyxl
from msoffcrypto.format.ooxml import OOXMLFile

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.reading.choices import Choices
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.joining import join
from gradeapp.reading.plan import plan_import
from gradeapp.reading.reader import read_file
from tests.support.commands import INPUTS

SUBJECT = 100


def cell(value):
    if isinstance(value, str):
        return Absence(value)
    return Decimal(str(value)) if isinstance(value, int | float) else value


def subject_edit(rows, parts=((None, None),), **settings):
    """One subject. Students and parts are keyed from 1; each row has a mark for each part, or None."""
    made = tuple(Part(at, f"P{at}", cell(weight), cell(top)) for at, (weight, top) in enumerate(parts, 1))
    return TermEdit(
        "Set up",
        {key: Student(name=f"S{key}") for key in range(1, len(rows) + 1)},
        {SUBJECT: Subject("Maths", Source.SCORES, made, **settings)},
        {
            part.key: {key: cell(row[at]) for key, row in enumerate(rows, 1) if row[at] is not None}
            for at, part in enumerate(made)
        },
    )


def term_with(*arguments, **settings):
    term = Term()
    term.apply(subject_edit(*arguments, **settings))
    return term


def joined(files, **choices):
    readings = [
        read_data(name, data.encode() if isinstance(data, str) else data, Choices(**choices))
        for name, data in files.items()
    ]
    assert [problem for reading in readings for problem in reading.problems] == []
    return join(readings)


def imported(files, term=None, **choices):
    term = term or Term()
    term.apply(plan_import(term, joined(files, **choices).table).edit)
    return term


def workbook(*sheets, change=None, **named):
    term = openpyxl.Workbook()
    term.remove(term.active)
    for name, rows in [*((f"Sheet{at}", rows) for at, rows in enumerate(sheets, 1)), *named.items()]:
        sheet = term.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(term.worksheets[0])
    data = io.BytesIO()
    term.save(data)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def locked(password):
    data = io.BytesIO()
    OOXMLFile(io.BytesIO((INPUTS / "xlsx-inside.xls").read_bytes())).encrypt(password, data)
    return data.getvalue()


def read_data(name, data, choices):
    return read_file(load_file(name, data, encoding=choices.encoding, separator=choices.separator), choices)
