import threading

import pytest
from PySide6.QtCore import QObject

from gradeapp.models.tasks import UNKNOWN_PERCENT, Task, TaskRunner, finish_all_tasks
from gradeapp.progress import Cancelled


def endless(progress):
    while True:
        progress(1, 4)


@pytest.fixture
def runner(qapp):
    parent = QObject()
    yield TaskRunner(parent)
    finish_all_tasks()


def test_a_task_works_on_another_thread():
    assert Task(lambda _progress: threading.current_thread()).result() is not threading.current_thread()


def test_a_task_raises_what_its_work_raised():
    with pytest.raises(ZeroDivisionError):
        Task(lambda _progress: 1 / 0).result()


@pytest.mark.parametrize(("done", "total", "percent"), [(1, 4, 25), (5, 4, 100), (3, 0, UNKNOWN_PERCENT)])
def test_progress_is_a_percentage(done, total, percent):
    task = Task(lambda progress: progress(done, total))
    task.wait()
    assert task.percent == percent


def test_a_new_task_cancels_the_last_and_only_the_new_one_is_heard(runner, qtbot):
    heard = []
    runner.finished.connect(lambda task: heard.append((task.result(), threading.current_thread())))
    first = runner.start(endless)
    qtbot.waitSignal(runner.progressed, check_params_cb=lambda percent: percent == 25).wait()
    runner.start(lambda _progress: "second")
    qtbot.waitUntil(lambda: not runner.running)
    assert heard == [("second", threading.current_thread())]
    assert first.wait(10)
    with pytest.raises(Cancelled):
        first.result()


def test_quitting_stops_every_task():
    task = Task(endless)
    finish_all_tasks()
    assert task.wait(0)
