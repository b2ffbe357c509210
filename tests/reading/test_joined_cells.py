import random

from gradeapp.reading.layouts.values import has_cell_longer_than, join_cells


def test_a_long_cell_is_found_exactly_when_measuring_each_cell_finds_one():
    chance = random.Random(1)
    answers = set()
    for _round in range(2000):
        cells = ["가" * chance.randint(0, 6) for _cell in range(chance.randint(0, 8))]
        found = has_cell_longer_than(5, join_cells(cells))
        assert found == any(len(cell) > 5 for cell in cells), cells
        answers.add(found)
    assert answers == {True, False}
