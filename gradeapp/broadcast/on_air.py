"""Keeps the overlay server and the text files in step with a document's contest."""

import errno
import json
from base64 import b64decode
from functools import lru_cache
from pathlib import Path

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.server import LOOPBACK, OverlayServer
from gradeapp.broadcast.text_files import TextFiles
from gradeapp.document.document import Document
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.errors import InputError, StorageError
from gradeapp.i18n import _
from gradeapp.paths import resource

_DEFAULT_LAYOUT = "lower"
LAYOUTS = (_DEFAULT_LAYOUT, "name", "corner", "full")
_ANY_FREE_PORT = 0

_decoded = lru_cache(maxsize=1)(b64decode)


def _cause(error: OSError) -> str | None:
    if error.errno == errno.EADDRINUSE:
        return _("another program has taken it")
    return error.strerror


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
        if self.server and port in (None, self.server.port):
            self.stop_serving()
        usual_port = self._document.contest.show.port
        warning = ""
        try:
            server = self._server_on(usual_port if port is None else port)
        except OSError as error:
            if port is not None:
                message = _("Port {port} cannot be used: {cause}.")
                raise InputError(message.format(port=port, cause=_cause(error))) from error
            server = self._server_on(_ANY_FREE_PORT)
            message = _("Port {port} is taken, so the overlay’s address has changed. Copy it into OBS again.")
            warning = message.format(port=usual_port)
        self.stop_serving()  # only now, so that asking for a port in vain leaves the overlay on air
        self.server = server
        if self.server.port != usual_port:
            try:
                self._document.edit_contest(ContestEdit(show={"port": self.server.port}), undoable=False)
            except StorageError as error:
                return str(error)
        return warning

    def _server_on(self, port: int) -> OverlayServer:
        contest = self._document.contest
        return OverlayServer(
            port, secret=contest.show.secret, state=on_air_state(contest), logo=_decoded(contest.show.logo)
        )

    def address(self, layout: str = "", host: str = LOOPBACK) -> str:
        if not self.server:
            return ""
        address = f"http://{host}:{self.server.port}/"
        if self.server.secret and host != LOOPBACK:
            address += f"{self.server.secret}/"
        if layout in LAYOUTS and layout != _DEFAULT_LAYOUT:
            address += f"?layout={layout}"
        return address

    def _follow_text_folder(self, folder: str) -> None:
        if self.text_files and str(self.text_files.folder) != folder:
            self.text_files.close()
            self.text_files = None
        if folder and not self.text_files:
            self.text_files = TextFiles(Path(folder))

    def _publish(self, _edit: ContestEdit | None = None) -> None:
        contest = self._document.contest
        self._follow_text_folder(contest.show.text_folder)
        if not self.server and not self.text_files:
            return
        state = on_air_state(contest)
        if self.server:
            self.server.publish(state, _decoded(contest.show.logo))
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
    page = resource("overlay", "launcher.html").read_text(encoding="utf-8")
    return page.replace('"ADDRESS"', json.dumps(address))
