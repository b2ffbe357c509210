"""The overlay's read-only web server. Each viewer has a thread, and is only ever sent the newest state."""

import json
import select
import socket
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hmac import compare_digest
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, NamedTuple

from gradeapp.broadcast.state import OnAirState
from gradeapp.broadcast.state_json import state_json, vmix_json
from gradeapp.paths import resource


class _PageFile(NamedTuple):
    name: str
    content_type: str


class _EncodedState(NamedTuple):
    state: OnAirState
    body: bytes


LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = ""
_LOCAL_NAMES = (LOOPBACK, "localhost")
_PAGE_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}
# OBS puts its Custom CSS in an inline style. Scripts still come from this server alone.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'"
_JSON = "application/json; charset=utf-8"
_MOST_CONNECTIONS = 400
_BEAT_SECONDS = 5


@cache
def _page_files() -> dict[str, _PageFile]:
    """By route. A request only picks from these, so it never names a path."""
    files = {"/": _PageFile(name="index.html", content_type="text/html; charset=utf-8")}
    for path in resource("overlay").iterdir():
        if path.suffix in _PAGE_TYPES:
            files[f"/{path.name}"] = _PageFile(name=path.name, content_type=_PAGE_TYPES[path.suffix])
    return files


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")


class OverlayServer(socketserver.ThreadingTCPServer):
    """Listens on this computer alone, unless it has a secret: then others may connect, with it in the address."""

    daemon_threads = True
    request_queue_size = 256
    allow_reuse_address = sys.platform != "win32"  # there it would let two programs share the port

    def __init__(self, port: int, secret: str, state: OnAirState, logo: bytes = b"") -> None:
        self.secret = secret
        self.state = state
        self.logo = logo
        self.viewers = 0
        self.closing = False
        self._changed = threading.Condition()
        self._last_encoded: _EncodedState | None = None
        self._connections: set[Any] = set()
        host = _EVERY_INTERFACE if secret else LOOPBACK
        super().__init__((host, port), _Handler)
        self.port: int = self.server_address[1]
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.1}, daemon=True, name="overlay").start()

    def publish(self, state: OnAirState, logo: bytes = b"") -> None:
        with self._changed:
            self.state = state
            self.logo = logo
            self._changed.notify_all()

    def state_after(self, sent: OnAirState | None) -> OnAirState | None:
        """The newest state, or None if a second passes with none newer than `sent`."""
        with self._changed:
            if self.state is sent:
                self._changed.wait(1)
            if self.state is sent:
                return None
            return self.state

    def body_of(self, state: OnAirState) -> bytes:
        """Encoded once for all viewers, and not on the show's thread."""
        encoded = self._last_encoded
        if encoded is None or encoded.state is not state:
            encoded = _EncodedState(state=state, body=_encoded(state_json(state)))
            self._last_encoded = encoded
        return encoded.body

    @contextmanager
    def counting_a_viewer(self) -> Iterator[None]:
        with self._changed:
            self.viewers += 1
        try:
            yield
        finally:
            with self._changed:
                self.viewers -= 1

    def verify_request(self, request: Any, client_address: Any) -> bool:
        self._connections.add(request)
        return len(self._connections) <= _MOST_CONNECTIONS

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a viewer that goes away is no fault
            super().handle_error(request, client_address)

    def close(self) -> None:
        with self._changed:
            self.closing = True
            self._changed.notify_all()
        self.shutdown()
        self.server_close()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    server: OverlayServer
    timeout = 10
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        """Addresses hold the secret, and a windowed program has nowhere to write."""

    def _route(self) -> str | None:
        """None for a request that may not be answered."""
        path = self.path.partition("?")[0]
        first, slash, rest = path[1:].partition("/")
        if self.server.secret and slash and compare_digest(first.encode(), self.server.secret.encode()):
            return "/" + rest
        if self._is_local():
            return path
        return None

    def _is_local(self) -> bool:
        # A page that points its own name at 127.0.0.1 still sends that name.
        host = self.headers.get("Host", "").lower().removesuffix(f":{self.server.port}")
        return host in _LOCAL_NAMES and self.address_string() == LOOPBACK

    def _start(self, status: HTTPStatus, content_type: str, length: int | None, *, private: bool = True) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Content-Security-Policy", _POLICY)
        if private:
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        if status is HTTPStatus.METHOD_NOT_ALLOWED:
            self.send_header("Allow", "GET")
        self.end_headers()

    def _send(self, body: bytes, content_type: str = "text/plain", status: HTTPStatus = HTTPStatus.OK) -> None:
        self._start(status, content_type, len(body))
        self.wfile.write(body)

    def do_GET(self) -> None:
        route = self._route()
        server = self.server
        if route is None:
            self._send(b"", status=HTTPStatus.FORBIDDEN)
        elif page_file := _page_files().get(route):
            self._send(resource("overlay", page_file.name).read_bytes(), page_file.content_type)
        elif route == "/state.json":
            self._send(server.body_of(server.state), _JSON)
        elif route == "/vmix.json":
            self._send(_encoded(vmix_json(server.state)), _JSON)
        elif route == "/logo.png" and server.logo:
            self._send(server.logo, "image/png")
        elif route == "/ping":  # the launcher page may learn that the server is up, and nothing else
            self._start(HTTPStatus.OK, "text/plain", 0, private=False)
        elif route == "/events":
            self._stream()
        else:
            self._send(b"", status=HTTPStatus.NOT_FOUND)

    def _refuse(self) -> None:
        self._send(b"", status=HTTPStatus.METHOD_NOT_ALLOWED)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_HEAD = _refuse  # noqa: N815

    def _viewer_has_left(self) -> bool:
        """A viewer sends nothing after its request, so all that can be read is its hanging up."""
        readable, _writable, _failed = select.select([self.connection], [], [], 0)
        return bool(readable)

    def _stream(self) -> None:
        # A large buffer would only keep old states for a slow viewer to wade through.
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        self._start(HTTPStatus.OK, "text/event-stream; charset=utf-8", None)
        sent = None
        quiet_seconds = 0
        with self.server.counting_a_viewer():
            while not self.server.closing and not self._viewer_has_left():
                if state := self.server.state_after(sent):
                    self.wfile.write(b"data: " + self.server.body_of(state) + b"\n\n")
                    sent = state
                    quiet_seconds = 0
                    continue
                quiet_seconds += 1
                if quiet_seconds % _BEAT_SECONDS == 0:
                    self.wfile.write(b": beat\n\n")
