"""A ranking server's routes, and what to tell the operator when they fail."""

import json
import ssl
import sys
from contextlib import AbstractContextManager
from decimal import Decimal
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote

import httpx
from httpx_sse import EventSource, SSEError, connect_sse

from gradeapp.broadcast.feeds.cms_board import BoardCopy, Snapshots
from gradeapp.broadcast.feeds.cms_sizes import content_of
from gradeapp.broadcast.feeds.cms_transport import CmsTransport, is_socks, proxy_setting
from gradeapp.errors import LimitError, failure_text
from gradeapp.i18n import _

_SILENCE_SECONDS = 45  # the server sends a comment every 15
_WITHHELD = BoardCopy(content={}, moment=sys.maxsize)
WRONG_SHAPE = (SSEError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
FAILURES = (httpx.HTTPError, httpx.InvalidURL, OSError, MemoryError, *WRONG_SHAPE)


def _folder_of(address: str) -> str:
    page = address.partition("#")[0].partition("?")[0]
    return page.removesuffix("Ranking.html").rstrip("/") + "/"


def _is_untrusted(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return True
        error = error.__cause__ or error.__context__
    return False


def _no_connection(cause: object) -> str:
    return _("No connection to the ranking server ({cause}). Trying again…").format(cause=cause)


def _proxy_trouble(cause: object) -> str:
    text = _("This computer's proxy does not lead to the ranking server ({cause}). Check the system's proxy settings.")
    return text.format(cause=cause)


class CmsServer:
    def __init__(self, address: str) -> None:
        # The password is cut out first, so that no library's message can quote it.
        scheme, _mark, rest = address.partition("://")
        login, _mark, place = rest.rpartition("@")
        self._login = unquote(login)
        self._given = _folder_of(f"{scheme}://{place}")
        self._folder = self._given
        self._opened: httpx.Client | None = None

    @property
    def _client(self) -> httpx.Client:
        if self._opened is None:
            self._opened = httpx.Client(
                transport=CmsTransport(httpx.URL(self._given), self._login),
                timeout=httpx.Timeout(10, read=_SILENCE_SECONDS),
                follow_redirects=True,
                trust_env=False,
            )
        return self._opened

    def close(self) -> None:
        if self._opened:
            self._opened.close()

    def locate(self) -> None:
        """Some sites redirect only their front page to the board, and not each route."""
        self._folder = self._given
        if self._unless_withheld("tasks/") is _WITHHELD:
            with self._client.stream("GET", self._given) as front_page:
                self._folder = _folder_of(str(front_page.url))

    def _snapshot(self, route: str) -> BoardCopy:
        with self._client.stream("GET", self._folder + route, headers={"Accept": "application/json"}) as answer:
            answer.raise_for_status()
            content = json.loads(content_of(answer), parse_float=str, parse_int=str)
        seconds = Decimal(answer.headers.get("Timestamp", 0))
        return BoardCopy(content=content, moment=int(seconds * 10**6))

    def _unless_withheld(self, route: str) -> BoardCopy:
        """A proxy in front of the server may not pass every route on."""
        try:
            return self._snapshot(route)
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            if not error.response.is_client_error or status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
            return _WITHHELD
        except json.JSONDecodeError:
            return _WITHHELD

    def snapshots(self) -> Snapshots:
        return Snapshots(
            contests=self._unless_withheld("contests/"),
            tasks=self._snapshot("tasks/"),
            teams=self._unless_withheld("teams/"),
            users=self._snapshot("users/"),
            scores=self._snapshot("scores"),
        )

    def history(self) -> Any:
        """Nothing if it cannot be had: the scores must not wait for it."""
        try:
            return self._snapshot("history").content
        except FAILURES:
            return []

    def submitted_tasks(self, user: str) -> set[str] | None:
        """None if the server does not tell."""
        submissions = self._unless_withheld("sublist/" + quote(user, safe=""))
        if submissions is _WITHHELD:
            return None
        return {submission["task"] for submission in submissions.content}

    def events(self, last_id: int) -> AbstractContextManager[EventSource]:
        return connect_sse(self._client, "GET", self._folder + "events", headers={"Last-Event-ID": f"{last_id:x}"})

    def trouble(self, error: Exception) -> str:
        if isinstance(error, LimitError | MemoryError):
            return failure_text(error)
        if _is_untrusted(error):
            return _(
                "This computer does not trust the ranking server's certificate. Check the name in the address,"
                " or ask the server's administrator for the certificate and add it to the system's trusted ones."
            )
        if isinstance(error, httpx.HTTPStatusError):
            return self._refusal(error.response.status_code)
        if isinstance(error, httpx.TooManyRedirects):
            return _("The address redirects in a circle. Open the board in a browser, and copy its address from there.")
        if isinstance(error, httpx.ProxyError):
            return _proxy_trouble(error)
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            return _unreachable(error)
        if isinstance(error, WRONG_SHAPE):
            return _("The answer is not that of a CMS ranking server. Trying again…")
        return _no_connection(error)

    def _refusal(self, status: int) -> str:
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            return _proxy_trouble(status)
        if status != HTTPStatus.UNAUTHORIZED:
            return _no_connection(status)
        if self._login:
            return _("The ranking server does not accept the user name and password in the address (401).")
        return _("The ranking server asks for a password (401). Write the address as https://user:password@server/.")


def _unreachable(error: httpx.TransportError) -> str:
    proxy = proxy_setting(error.request.url)
    if is_socks(proxy):
        return _no_connection(error) + " " + _("This computer's SOCKS proxy cannot be used. Set an HTTP proxy instead.")
    if proxy:
        return _proxy_trouble(error)
    return _no_connection(error)
