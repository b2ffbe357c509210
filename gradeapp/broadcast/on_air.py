"""Keeps the overlay server and the text files in step with a document's contest."""

import json
from base64 import b64decode
from functools import lru_cache
from pathlib import Path

from gradeapp.broadcast.server import OverlayServer
from gradeapp.broadcast.state import full_state
from gradeapp.broadcast.text_files import TextFiles
from gradeapp.document.document import Document
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.errors import InputError, StorageError
from gradeapp.i18n import _
from gradeapp.paths import resource

LAYOUTS = ("lower", "corner", "full")

_decoded = lru_cache(maxsize=1)(b64decode)


class OnAir:
    """It hears of a change only after the document has committed it, so nothing is on air that is not on disk."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.server: OverlayServer | None = None
        self.text_files: TextFiles | None = None
        document.on_contest_change.append(self._publish)
        self._publish()

    def serve(self, port: int | None = None) -> str:
        """Start on a given port, or on the document's. Returns a warning if that was taken and another is used."""
        self.stop_serving()
        contest, warning = self._document.contest, ""
        rest = contest.show.secret, full_state(contest), _decoded(contest.show.logo)
        try:
            self.server = OverlayServer(contest.show.port if port is None else port, *rest)
        except OSError as error:
            if port is not None:
                raise InputError(
                    _("Port {port} cannot be used: {cause}.").format(port=port, cause=error.strerror)
                ) from error
            self.server = OverlayServer(0, *rest)
            warning = _("Port {port} is taken, so the overlay’s address has changed. Copy it into OBS again.")
            warning = warning.format(port=contest.show.port)
        if self.server.port != contest.show.port:
            try:
                self._document.edit_contest(ContestEdit(show={"port": self.server.port}), undoable=False)
            except StorageError as error:
                return str(error)
        return warning

    def address(self, layout: str = "", host: str = "127.0.0.1") -> str:
        if not self.server:
            return ""
        secret = f"{self.server.secret}/" if self.server.secret and host != "127.0.0.1" else ""
        return f"http://{host}:{self.server.port}/{secret}" + (f"?layout={layout}" if layout in LAYOUTS[1:] else "")

    def _publish(self, _edit: ContestEdit | None = None) -> None:
        show = self._document.contest.show
        if self.text_files and str(self.text_files.folder) != show.text_folder:
            self.text_files.close()
            self.text_files = None
        if show.text_folder and not self.text_files:
            self.text_files = TextFiles(Path(show.text_folder))
        if self.server or self.text_files:
            state = full_state(self._document.contest)
            if self.server:
                self.server.publish(state, _decoded(show.logo))
            if self.text_files:
                self.text_files.publish(state)

    def stop_serving(self) -> None:
        if self.server:
            self.server.close()
            self.server = None

    def close(self) -> None:
        self._document.on_contest_change.remove(self._publish)
        self.stop_serving()
        if self.text_files:
            self.text_files.close()


def launcher_page(address: str) -> str:
    """A local page for OBS, which never retries a failed first load: it waits for the server and then goes there."""
    return resource("overlay", "launcher.html").read_text(encoding="utf-8").replace('"ADDRESS"', json.dumps(address))
