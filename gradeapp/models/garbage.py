"""Keeps Python's garbage collector on the GUI thread.

Left alone, it runs on whichever thread wakes it, and a widget destroyed off the GUI thread crashes Qt.
"""

import gc
from itertools import count

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MILLISECONDS = 2000
_OBJECTS_WORTH_COLLECTING = 5000
_OBJECTS_OF_A_LARGE_FILE = 200_000
_ROUNDS_PER_FULL_COLLECTION = 10


def collect_all_garbage() -> None:
    gc.unfreeze()
    gc.collect()


def collect_garbage_on_this_thread(parent: QObject) -> None:
    rounds = count(1)

    def collect() -> None:
        new_objects = gc.get_count()[0]
        if new_objects <= _OBJECTS_WORTH_COLLECTING:
            return
        if new_objects > _OBJECTS_OF_A_LARGE_FILE:
            gc.freeze()  # its rows hold no cycles, and take half a second to search
        elif next(rounds) % _ROUNDS_PER_FULL_COLLECTION == 0:
            gc.collect()
        else:
            gc.collect(generation=1)

    gc.disable()
    timer = QTimer(parent, interval=_INTERVAL_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()
