"""Reads a ranking server's answers no further than their limits."""

import re
from collections.abc import Iterator

import httpx
from httpx_sse import EventSource, ServerSentEvent

from gradeapp.reading import limits

_END_OF_EVENT = re.compile(rb"\n\r?\n|\r\r")


def content_of(answer: httpx.Response) -> bytearray:
    content = bytearray()
    for chunk in answer.iter_bytes():
        limits.check_answer_size(len(content) + len(chunk))
        content += chunk
    return content


def events_of(stream: httpx.Response) -> Iterator[ServerSentEvent]:
    kind = {"Content-Type": stream.headers.get("Content-Type", "")}
    watched = httpx.Response(stream.status_code, headers=kind, content=_watched_chunks(stream))
    return EventSource(watched).iter_sse()


def _watched_chunks(stream: httpx.Response) -> Iterator[bytes]:
    unfinished = b""
    for chunk in stream.iter_bytes():
        events = _END_OF_EVENT.split(unfinished + chunk)
        limits.check_line_size(max(map(len, events)))
        unfinished = events[-1]
        yield chunk
