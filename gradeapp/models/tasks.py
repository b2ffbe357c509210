"""The one way to work in the background: a Task on its own thread, and a TaskRunner that tells the GUI thread of it."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from gradeapp.errors import out_of_memory
from gradeapp.progress import Cancelled, Progress

T = TypeVar("T")
Work = Callable[[Progress], T]

UNKNOWN_PERCENT = -1

_POLL_MILLISECONDS = 15
_SECONDS_TO_STOP = 10
_PROMPT_SWITCH_SECONDS = 0.00005
_LONGEST_HOLD_SECONDS = 0.5  # the GUI thread may be waiting for something that the work has

_tasks: "WeakSet[Task[Any]]" = WeakSet()


class Task(Generic[T]):
    """Starts at once. It is no Qt object, so no window that closes meanwhile can harm it."""

    _result: T

    def __init__(self, work: Work[T]) -> None:
        self.percent = UNKNOWN_PERCENT
        self._cancelled = False
        self._no_memory = out_of_memory()  # made while there is still room for it
        self._error: BaseException | None = None
        self._may_go_on = threading.Event()
        self._may_go_on.set()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True, name="task")
        _tasks.add(self)
        try:
            self._thread.start()
        except RuntimeError:  # no room for its stack
            self._error = self._no_memory

    def _run(self, work: Work[T]) -> None:
        try:
            self._result = work(self._report)
        except MemoryError:  # its traceback is not kept, since that holds all that the work has made
            self._error = self._no_memory
        except BaseException as error:
            self._error = error

    def _report(self, done: int, total: int) -> None:
        self._may_go_on.wait(_LONGEST_HOLD_SECONDS)
        if self._cancelled:
            raise Cancelled
        if total:
            self.percent = min(100 * done // total, 100)
        else:
            self.percent = UNKNOWN_PERCENT
        time.sleep(0)  # lets the GUI thread have the interpreter

    @contextmanager
    def held(self) -> Iterator[None]:
        """The work waits at its next report, and until then it gives way at once.

        Painting a table calls Python thousands of times, and each call would wait 5 ms for a thread that is at work.
        """
        usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(_PROMPT_SWITCH_SECONDS)
        self._may_go_on.clear()
        try:
            yield
        finally:
            sys.setswitchinterval(usual_interval)
            self._may_go_on.set()

    def cancel(self) -> None:
        """The work stops when it next reports its progress."""
        self._cancelled = True

    def wait(self, seconds: float | None = None) -> bool:
        """True if the work has ended."""
        if self._thread.is_alive():
            self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> T:
        """Waits for what the work returns, or raises what it raised."""
        self.wait()
        if self._error is not None:
            raise self._error
        return self._result


class TaskRunner(QObject):
    """Runs one task at a time: a new one cancels the last, of which no more is heard.

    It polls, so that a task's thread never calls an object that the GUI thread may have deleted.
    """

    progressed = Signal(int)  # per cent, or UNKNOWN_PERCENT
    finished = Signal(object)  # the Task

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: Task[Any] | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, work: Work[T]) -> Task[T]:
        self.cancel()
        self._task = Task(work)
        self._timer.start()
        return self._task

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._let_go()

    def _let_go(self) -> None:
        self._task = None
        self._timer.stop()

    def _poll(self) -> None:
        task = self._task
        assert task is not None
        if task.wait(0):
            self._let_go()
            self.finished.emit(task)
        else:
            self.progressed.emit(task.percent)


def finish_all_tasks() -> None:
    for task in list(_tasks):
        task.cancel()
        task.wait(_SECONDS_TO_STOP)
