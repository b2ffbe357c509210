import gc
import weakref

import pytest

from gradeapp.models import garbage

FULL_ROUND = garbage._ROUNDS_PER_FULL_COLLECTION


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("most_blocks", "is_left"), [(10**9, False), (0, True)])
def test_old_garbage_waits_only_while_much_memory_is_in_use(application, monkeypatch, most_blocks, is_left):
    monkeypatch.setattr(garbage, "_MOST_BLOCKS_SEARCHED", most_blocks)
    cycle = Cycle()
    old = weakref.ref(cycle)
    gc.collect(1)
    del cycle
    young = weakref.ref(Cycle())
    garbage.collect_some_garbage(FULL_ROUND)
    assert (young(), old() is not None) == (None, is_left)
    garbage.collect_all_garbage()
    assert old() is None


class Thing:
    pass


def test_many_things_are_freed_a_part_at_a_time(application, monkeypatch):
    monkeypatch.setattr(garbage, "_FREED_PER_TURN", 2)
    things = [Thing() for _each in range(5)]
    alive = weakref.WeakSet(things)
    garbage.let_go_gradually(things, application)
    assert len(alive) == 3
    for _turn in range(2):
        application.processEvents()
    assert not alive
