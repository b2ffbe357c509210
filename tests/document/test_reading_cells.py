from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.marks import CreditedMark, Policy, TypedRank
from gradeapp.engine.grades.roster import FIRST_NAMELESS
from gradeapp.engine.grades.term import TermEdit


@pytest.mark.parametrize("page", [1, 3, 4, 100])
def test_a_part_read_in_pages_has_each_cell_as_written_in_the_order_of_its_students(tmp_path, monkeypatch, page):
    monkeypatch.setattr("gradeapp.document.gradebook_tables._CELLS_PER_PAGE", page)
    cells = {
        FIRST_NAMELESS + 1: Decimal("12345678901234567890.123456789"),
        10: Absence('결시, "병" \\ \0 \n 😀'),
        2: TypedRank("[1]"),
        9: CreditedMark(Policy.BELOW_LOWEST),
        1: Decimal("-0.5"),
        3: BLANK_MARK,
    }
    document = Document.create(tmp_path / "marks.gradeapp")
    document.edit(TermEdit(cells={7: cells, 8: {2: Decimal(4)}}))
    document.close()
    reopened = Document(tmp_path / "marks.gradeapp")
    reopened.close()
    assert list(reopened.term.cells[7].items()) == sorted(cells.items())
    assert reopened.term.cells[8] == {2: Decimal(4)}
