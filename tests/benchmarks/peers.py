"""What a data analyst would write. Each runs as a process of its own, and imports only what it needs."""

import gc
import sys


def grade(source, target):
    import numpy
    import pandas

    table = pandas.read_excel(source, engine="calamine") if source.endswith("xlsx") else pandas.read_csv(source)
    table["rank"] = table["score"].rank(method="min", ascending=False).astype(int)
    limits = numpy.array([4, 11, 23, 40, 60, 77, 89, 96, 100]) * len(table)
    table["grade"] = numpy.searchsorted(limits, (table["rank"] - 1) * 100, side="right") + 1
    table.to_csv(target, index=False)


def cutoffs(source):
    from sortedcontainers import SortedList

    with open(source) as file:
        _count, rate, *scores = map(int, file.read().split())
    held, found = SortedList(), []
    for count, score in enumerate(scores, 1):
        held.add(score)
        found.append(held[-max(1, count * rate // 100)])
    print(" ".join(map(str, found)))


def until_shown(app, window):
    window.grab()
    app.processEvents()
    assert window.isVisible()


def empty_window():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication(), QMainWindow()
    window.resize(1360, 740)
    window.show()
    until_shown(app, window)


def own_window():
    gc.disable()  # as the program's entry does
    from gradeapp.views.window.application import make_application, open_window

    until_shown(make_application(), window := open_window([]))
    assert window.focusWidget()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
