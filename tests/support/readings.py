from decimal import Decimal

from gradeapp.reading.choices import Choices
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.reader import read_file


def reading_of(content, choices=None):
    data = content.encode() if isinstance(content, str) else content
    return read_file(load_file("marks", data), choices or Choices())


def csv_of(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def names_in(reading):
    return [student.name for table in reading.tables for student in table.students]


def marks_in(column):
    return [cell for cell in column.cells.values() if isinstance(cell, Decimal)]
