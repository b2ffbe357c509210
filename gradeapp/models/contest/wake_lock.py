"""Keeps the display awake."""

from contextlib import ExitStack, suppress


class WakeLock:
    """For the GUI thread alone: wakepy must be left on the thread that entered it, and runs the garbage collector.

    Where the system has no way to do it, or the way fails, the show goes on without.
    """

    def __init__(self) -> None:
        self.is_held = False
        self._is_wanted = False
        self._modes = ExitStack()

    def want(self, wanted: bool) -> None:
        if wanted == self._is_wanted:
            return
        self._is_wanted = wanted
        self.is_held = False
        with suppress(Exception):
            if wanted:
                self._take()
            else:
                self._modes.close()

    def _take(self) -> None:
        from wakepy import keep

        mode = self._modes.enter_context(keep.presenting(on_fail="pass"))
        self.is_held = bool(mode.active)
