"""Text files for OBS's text source, written on a thread of their own so that a slow disk never holds up the show."""

import threading
from pathlib import Path

from gradeapp.broadcast.state import OnAirState
from gradeapp.broadcast.state_json import latest_texts
from gradeapp.errors import GradeAppError
from gradeapp.safe_write import replacing
from gradeapp.wording.contests import score_text

_NOTHING = "–"
_RETRY_SECONDS = 1


def texts_of(state: OnAirState) -> dict[str, str]:
    """By file name. The first tier's files have no number."""
    texts = {
        "title.txt": state.look.title or _NOTHING,
        "status.txt": state.status,
        "announced.txt": str(state.content.announced),
        "progress.txt": state.content.progress,
        "group.txt": state.content.group or _NOTHING,
    }
    for name, text in latest_texts(state).items():
        texts[f"{name}.txt"] = text or _NOTHING
    for number, tier in enumerate(state.content.tiers, 1):
        suffix = f"_{number}" if number > 1 else ""
        texts[f"cutoff{suffix}.txt"] = score_text(tier.cutoff)
        texts[f"planned{suffix}.txt"] = str(tier.planned)
        texts[f"awarded{suffix}.txt"] = str(tier.awarded)
    return texts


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

    def publish(self, state: OnAirState) -> None:
        # A tier that has gone must not leave its last cutoff on screen.
        self._wanted = dict.fromkeys(self._wanted, _NOTHING) | texts_of(state)
        self._wake.set()

    def _run(self) -> None:
        last_round = False
        while not last_round:
            self._wake.wait(_RETRY_SECONDS if self.trouble else None)
            self._wake.clear()
            last_round = self._closing
            self.trouble = self._write_changes()

    def _write_changes(self) -> str:
        """Returns the trouble, if there was any. A file that fails does not hold back the others."""
        trouble = ""
        for name, text in self._wanted.items():
            if self._written.get(name) == text:
                continue
            try:
                with replacing(self.folder / name, durable=False) as temporary:
                    temporary.write_text(text, encoding="utf-8")
            except GradeAppError as error:
                trouble = str(error)
            else:
                self._written[name] = text
        return trouble

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join(2)
