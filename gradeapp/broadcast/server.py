"""The overlay's read-only web server. Each viewer has a thread, and is only ever sent the newest state."""

import json
import select
import socket
import socketserver
import sys
import threading
from contextlib import suppress
from hmac import compare_digest
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from gradeapp.broadcast.state import State, flat_state
from gradeapp.paths import resource

_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/overlay.css": ("overlay.css", "text/css; charset=utf-8"),
    "/overlay.js": ("overlay.js", "text/javascript; charset=utf-8"),
}
_LOCAL_NAMES = ("127.0.0.1", "localhost")
_JSON = "application/json; charset=utf-8"
_MOST_CONNECTIONS = 400
_BEAT_SECONDS = 5


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")


class OverlayServer(socketserver.ThreadingTCPServer):
    """Listens on this computer alone, unless it has a secret: then others may connect, with it in the address."""

    daemon_threads = True
    request_queue_size = 256
    allow_reuse_address = sys.platform != "win32"  # there it would let two programs share the port

    def __init__(self, port: int, secret: str, state: State, logo: bytes = b"") -> None:
        self.secret, self.state, self.logo = secret, state, logo
        self.changed = threading.Condition()
        self.viewers = 0
        self.closing = False
        self._body: tuple[State, bytes] | None = None
        self._connections: set[Any] = set()
        super().__init__(("" if secret else "127.0.0.1", port), _Handler)
        self.port: int = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True, name="overlay").start()

    def publish(self, state: State, logo: bytes = b"") -> None:
        with self.changed:
            self.state, self.logo = state, logo
            self.changed.notify_all()

    def body_of(self, state: State) -> bytes:
        """Encoded once for all viewers, and not on the show's thread."""
        known = self._body
        if known is None or known[0] is not state:
            known = self._body = state, _encoded(state)
        return known[1]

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
        with self.changed:
            self.closing = True
            self.changed.notify_all()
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
        # A page that points its own name at 127.0.0.1 still sends that name.
        host = self.headers.get("Host", "").lower().removesuffix(f":{self.server.port}")
        return path if host in _LOCAL_NAMES and self.client_address[0] == "127.0.0.1" else None

    def _start(self, status: HTTPStatus, kind: str, length: int | None, *, private: bool = True) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Content-Security-Policy", "default-src 'self'")
        if private:
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        if status is HTTPStatus.METHOD_NOT_ALLOWED:
            self.send_header("Allow", "GET")
        self.end_headers()

    def _send(self, body: bytes, kind: str = "text/plain", status: HTTPStatus = HTTPStatus.OK) -> None:
        self._start(status, kind, len(body))
        self.wfile.write(body)

    def do_GET(self) -> None:
        route, server = self._route(), self.server
        if route is None:
            self._send(b"", status=HTTPStatus.FORBIDDEN)
        elif route in _FILES:
            self._send(resource("overlay", _FILES[route][0]).read_bytes(), _FILES[route][1])
        elif route == "/state.json":
            self._send(server.body_of(server.state), _JSON)
        elif route == "/vmix.json":
            self._send(_encoded(flat_state(server.state)), _JSON)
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

    def _stream(self) -> None:
        server, sent, quiet = self.server, None, 0
        # A large buffer would only keep old states for a slow viewer to wade through.
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        self._start(HTTPStatus.OK, "text/event-stream; charset=utf-8", None)
        with server.changed:
            server.viewers += 1
        try:
            while not server.closing and not select.select([self.connection], [], [], 0)[0]:
                with server.changed:
                    if server.state is sent:
                        server.changed.wait(1)
                    state = server.state
                quiet = 0 if state is not sent else quiet + 1
                if state is not sent:
                    self.wfile.write(b"data: " + server.body_of(state) + b"\n\n")
                    sent = state
                elif not quiet % _BEAT_SECONDS:
                    self.wfile.write(b": beat\n\n")
        finally:
            with server.changed:
                server.viewers -= 1
