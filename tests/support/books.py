"""Gradebooks and workbooks made for tests."""

import io
import zipfile
from decimal import Decimal

import openpyxl
from msoffcrypto.format.ooxml import OOXMLFile

from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.engine.records import Part, Source, Student, Subject
from gradeapp.files.containers.loading import load_book
from gradeapp.files.importing import plan_import
from gradeapp.files.joining import join
from gradeapp.files.reader import read_book
from gradeapp.files.table import Choices
from tests.support.commands import INPUTS

SUBJECT = 100


def cell(value):
    return Decimal(str(value)) if isinstance(value, int | float) else value


def subject_edit(rows, parts=((None, None),), **settings):
    """One subject. Students and parts are keyed from 1; each row has a mark for each part, or None."""
    made = tuple(Part(at, f"P{at}", cell(weight), cell(top)) for at, (weight, top) in enumerate(parts, 1))
    return Edit(
        "Set up",
        {key: Student(name=f"S{key}") for key in range(1, len(rows) + 1)},
        {SUBJECT: Subject("Maths", Source.SCORES, made, **settings)},
        {
            part.key: {key: cell(row[at]) for key, row in enumerate(rows, 1) if row[at] is not None}
            for at, part in enumerate(made)
        },
    )


def book_with(*arguments, **settings):
    book = Gradebook()
    book.apply(subject_edit(*arguments, **settings))
    return book


def joined(files, **choices):
    readings = [
        read_data(name, data.encode() if isinstance(data, str) else data, Choices(**choices))
        for name, data in files.items()
    ]
    assert [problem for reading in readings for problem in reading.problems] == []
    return join(readings)


def imported(files, book=None, **choices):
    book = book or Gradebook()
    book.apply(plan_import(book, joined(files, **choices).table).edit)
    return book


def workbook(*sheets, change=None, **named):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in [*((f"Sheet{at}", rows) for at, rows in enumerate(sheets, 1)), *named.items()]:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    data = io.BytesIO()
    book.save(data)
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
    return read_book(load_book(name, data, encoding=choices.encoding, separator=choices.separator), choices)
