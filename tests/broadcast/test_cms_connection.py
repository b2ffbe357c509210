import os
import socket
import sys
from base64 import b64encode
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
import pytest

from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.cms_transport import proxy_setting
from gradeapp.broadcast.feeds.feed import FeedSource
from gradeapp.views.window.selftest_trust import self_signed_server
from tests.support.ranking_server import Handler, ScriptedServer
from tests.support.web import wait_for

NAME = "ranking.example"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the trusted certificates are not a file")


class Front(Handler):
    """What stands before the board: a password, redirects, a prefix, TLS. It also answers as a proxy would."""

    def setup(self):
        if self.server.tls:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def finish(self):
        super().finish()
        self.request.close()

    def do_GET(self):  # noqa: N802
        server = self.server
        server.asked.append((self.path, self.headers.get("Authorization")))
        path = urlsplit(self.path).path
        if server.login and self.headers.get("Authorization") != "Basic " + b64encode(server.login).decode():
            self.send_error(401)
        elif target := server.redirect(path):
            self.send_response(301)
            self.send_header("Location", target)
            self.end_headers()
        elif not path.startswith(server.prefix) or path.endswith(".html"):
            self.send_error(404)
        else:
            self.path = path.removeprefix(server.prefix)
            super().do_GET()


@pytest.fixture
def serve(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _host, *rest, **more: resolve("127.0.0.1", *rest, **more))
    with ExitStack() as stack:

        def start(**front):
            server = stack.enter_context(closing(ScriptedServer({"a": {"f_name": "A", "l_name": "B"}}, {})))
            vars(server).update({"login": b"", "prefix": "", "tls": None, "redirect": {}.get, "asked": []} | front)
            server.RequestHandlerClass = Front
            server.port = server.server_address[1]
            return server

        yield start


@pytest.fixture
def tls(tmp_path):
    return self_signed_server(NAME, tmp_path / "school.pem")


def heard(address, streaming=None):
    """The first report's trouble, or else its names. `streaming` must then be asked for its events."""
    reports = []
    feed = CmsFeed(FeedSource(location=address), reports.append)
    feed.start()
    try:
        first = wait_for(lambda: reports)[0]
        if streaming and not first.trouble:
            wait_for(lambda: "/events" in streaming.requests)
    finally:
        feed.stop()
    return first.trouble or [entrant.name for entrant in first.entrants]


def test_a_front_page_that_redirects_to_a_prefix(serve):
    server = serve(prefix="/board", redirect={"/": "/board/Ranking.html"}.get)
    assert heard(server.address, server) == ["A B"]
    assert "in a circle" in heard(serve(redirect=lambda path: path).address)


@on_linux
def test_http_to_https_with_a_password_and_a_schools_certificate(serve, tls, tmp_path, monkeypatch):
    secure = serve(tls=tls, prefix="/board", login=b"jury:pw")
    plain = serve(redirect=lambda path: f"https://{NAME}:{secure.port}/board{path}")
    address = f"http://jury:pw@{NAME}:{plain.port}"
    assert "does not trust" in heard(address)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.pem"))
    assert heard(address, secure) == ["A B"]


def test_a_password_works_is_never_shown_and_goes_to_no_other_host(serve):
    server = serve(login=b"jury:s3#c/r@t")
    assert "user:password@" in heard(server.address)
    refused = heard(f"http://jury:hunter2@127.0.0.1:{server.port}")
    assert "does not accept" in refused
    assert "hunter2" not in refused + heard("http://jury:hunter2@127.0.0.1:port/")
    assert heard(f"http://jury:s3#c/r@t@127.0.0.1:{server.port}", server) == ["A B"]
    other = serve()
    moved = serve(redirect=lambda path: f"http://{NAME}:{other.port}{path}")
    assert heard(f"http://jury:pw@127.0.0.1:{moved.port}") == ["A B"]
    assert {password for _path, password in other.asked} == {None}


def test_a_proxy_is_for_distant_servers_only(serve, monkeypatch):
    proxy, near = serve(), serve()
    monkeypatch.setenv("http_proxy", proxy.address)
    assert (heard(near.address), proxy.asked) == (["A B"], [])
    assert heard(f"http://{NAME}:{near.port}/", proxy) == ["A B"]
    for host in ("192.168.0.9", "10.1.2.3", "[::1]", "judge", "judge.local"):
        assert proxy_setting(httpx.URL(f"http://{host}/")) == ""
    monkeypatch.setenv("https_proxy", proxy.address)  # which refuses to make a tunnel
    assert "proxy settings" in heard(f"https://{NAME}:{near.port}/")


def test_a_socks_setting_is_passed_by(serve, monkeypatch):
    server, proxy = serve(), serve()
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.port}")
    assert heard(f"http://{NAME}:{server.port}/", server) == ["A B"]
