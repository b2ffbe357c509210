"""Everything that a cell's look holds reaches the screen."""

import pytest

from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.views.widgets.table_view import TableView

PLAIN = {"text": "85", "chip": "3", "shade": 0.25, "note": "tie"}


def picture_of(look):
    table = FixedTable()
    table.show(["Score"], [[look]])
    view = TableView("Scores", table)
    view.setColumnWidth(0, 200)
    view.resize(260, 100)
    return view.grab().toImage()


@pytest.mark.parametrize(
    "change",
    [
        {"text": "86"},
        {"chip": "4"},
        {"shade": 1.0},
        {"colour": "#e0a815"},
        {"note": "low"},
        {"right": True},
        {"muted": True},
        {"fault": True},
    ],
)
def test_each_part_of_a_look_is_drawn(application, change):
    plain = picture_of(CellLook(**PLAIN))
    assert picture_of(CellLook(**PLAIN)) == plain
    assert picture_of(CellLook(**PLAIN | change)) != plain
