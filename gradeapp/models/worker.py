"""Work on another thread, with one bridge back to the GUI thread."""

import gc
import threading
import time
from collections.abc import Callable
from itertools import count
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from gradeapp.progress import Cancelled, Progress

_running: "WeakSet[Job]" = WeakSet()


class Job:
    """Touches no Qt object, so nothing that closes meanwhile can harm it. The GUI thread polls it."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.done = self.total = 0
        self._cancelled = False
        self._result: Any = None
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True, name="worker")
        _running.add(self)
        self._thread.start()

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self._result = work(self._progress)
        except BaseException as error:
            self._error = error

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self.done, self.total = done, total
        time.sleep(0)  # lets the GUI thread have the interpreter

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self, seconds: float | None = 0) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> Any:
        if self._error:
            raise self._error
        return self._result


def finish_all_jobs() -> None:
    for job in list(_running):
        job.cancel()
        job.wait(10)


class Worker(QObject):
    """Runs one job at a time: a new one cancels the last."""

    progressed = Signal(int)  # per cent, or -1 where unknown
    finished = Signal(object)  # the Job

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Progress], Any]) -> Job:
        self.cancel()
        self._job = Job(work)
        self._timer.start()
        return self._job

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self._timer.stop()

    def _poll(self) -> None:
        job = self._job
        if job and job.wait():
            self._job = None
            self._timer.stop()
            self.finished.emit(job)
        elif job:
            self.progressed.emit(min(100 * job.done // job.total, 100) if job.total else -1)


def collect_all_garbage() -> None:
    gc.unfreeze()
    gc.collect()


def collect_garbage_on_this_thread(parent: QObject) -> None:
    """Python's collector runs on whichever thread wakes it, and a widget destroyed off the GUI thread crashes Qt."""

    rounds = count(1)

    def collect() -> None:
        young = gc.get_count()[0]
        if young > 200_000:  # a large file's rows: no cycles, and half a second to search
            gc.freeze()
        elif young > 5000:
            gc.collect(1 if next(rounds) % 10 else 2)

    gc.disable()
    timer = QTimer(parent, interval=2000)
    timer.timeout.connect(collect)
    timer.start()
