"""Keeps Python's garbage collector on the GUI thread, and each of its passes short.

Left alone, it runs on whichever thread wakes it, and a widget destroyed off the GUI thread crashes Qt.
"""

import gc
import sys
from functools import partial
from itertools import count

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MILLISECONDS = 500
_OBJECTS_WORTH_COLLECTING = 5000
_OBJECTS_OF_A_LARGE_FILE = 100_000
_ROUNDS_PER_FULL_COLLECTION = 10
_MOST_BLOCKS_SEARCHED = 700_000  # of memory; so many take about a tenth of a second
_FREED_PER_TURN = 500


def collect_all_garbage() -> None:
    gc.unfreeze()
    gc.collect()


def let_go_gradually(things: list[object], owner: QObject) -> None:
    """Empties the list a part at a time, with a turn for the window in between."""
    del things[-_FREED_PER_TURN:]
    if things:
        QTimer.singleShot(0, owner, partial(let_go_gradually, things, owner))


def collect_some_garbage(round_number: int) -> None:
    """While a large document is open, what has outlived one pass waits for `collect_all_garbage`."""
    is_full_round = round_number % _ROUNDS_PER_FULL_COLLECTION == 0
    if gc.get_count()[0] > _OBJECTS_OF_A_LARGE_FILE:
        gc.freeze()  # its rows hold no cycles, and take half a second to search
    elif is_full_round and sys.getallocatedblocks() <= _MOST_BLOCKS_SEARCHED:
        gc.collect()
    else:
        gc.collect(generation=1)


def collect_garbage_on_this_thread(parent: QObject) -> None:
    rounds = count(1)

    def collect() -> None:
        if gc.get_count()[0] > _OBJECTS_WORTH_COLLECTING:
            collect_some_garbage(next(rounds))

    gc.disable()
    timer = QTimer(parent, interval=_INTERVAL_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()
