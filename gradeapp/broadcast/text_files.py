"""Text files for OBS's text source, written on a thread of their own so that a slow disk never holds up the show."""

import threading
from pathlib import Path

from gradeapp.broadcast.state import State, flat_state
from gradeapp.errors import StorageError
from gradeapp.safe_write import replacing

_SHARED = ("title", "status", "announced", "progress", "latest_name", "latest_score")


def texts_of(state: State) -> dict[str, str]:
    """By file name. The first tier's files have no number."""
    tiers = flat_state(state)
    texts = {f"{key}.txt": tiers[0][key] for key in _SHARED}
    for number, tier in enumerate(tiers, 1):
        texts |= {
            f"{key}{f'_{number}' if number > 1 else ''}.txt": tier[key] for key in ("cutoff", "planned", "awarded")
        }
    return {name: str(text) or "–" for name, text in texts.items()}


class TextFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble = ""
        self._wanted: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self._wake = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, daemon=True, name="text files")
        self._thread.start()

    def publish(self, state: State) -> None:
        # A tier that has gone must not leave its last cutoff on screen.
        self._wanted = dict.fromkeys(self._wanted, "–") | texts_of(state)
        self._wake.set()

    def _run(self) -> None:
        while True:
            self._wake.wait(1 if self.trouble else None)
            self._wake.clear()
            last_round, trouble = self._closing, ""
            for name, text in self._wanted.items():
                try:
                    if self._written.get(name) != text:
                        with replacing(self.folder / name, durable=False) as temporary:
                            temporary.write_text(text, encoding="utf-8")
                        self._written[name] = text
                except StorageError as error:
                    trouble = str(error)
            self.trouble = trouble
            if last_round:
                return

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join(2)
