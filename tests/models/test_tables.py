import pytest
from PySide6.QtCore import QPersistentModelIndex, Qt

from gradeapp.models.tables import TOOL_TIP, CellLook, FixedTable, KeyedTable, natural

NAMES = {1: "class 10", 2: "", 3: "class 2", 4: "other"}


class Names(KeyedTable):
    titles = ("Name",)

    def look(self, row, column):
        return CellLook(NAMES[self.keys[row]])

    def sort_key(self, column):
        return lambda key: natural(NAMES[key]) or None

    def matching(self, keys, query):
        return [key for key in keys if query in NAMES[key]]


@pytest.fixture
def table(application):
    names = Names()
    names.set_members(list(NAMES))
    return names


def test_empty_cells_sort_last_either_way(table):
    table.sort(0)
    assert table.keys == [3, 1, 4, 2]
    table.sort(0, Qt.SortOrder.DescendingOrder)
    assert table.keys == [4, 1, 3, 2]


def test_sorting_keeps_the_search_and_the_selection(table):
    table.search("Class")
    selected = QPersistentModelIndex(table.index(0, 0))
    table.sort(0)
    assert table.keys == [3, 1]
    assert selected.data() == "class 10"


@pytest.mark.parametrize("left", [[1, 4], [2, 4]])
def test_removed_rows_come_back_to_their_places(table, left):
    table.set_members(left)
    assert table.keys == left
    table.set_members(list(NAMES))
    assert table.keys == list(NAMES)


def test_long_text_is_its_own_tool_tip_and_is_not_markup(application):
    table = FixedTable()
    table.show(["Name"], [["Kim"], ["<b>Kim Minji</b>"]])
    assert table.index(0, 0).data(TOOL_TIP) is None
    assert "&lt;b&gt;Kim Minji" in table.index(1, 0).data(TOOL_TIP)
