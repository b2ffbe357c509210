"""Prints the processor time of some polls of a file that has been read and has settled. It runs in either version."""

import sys
import time
from importlib.util import find_spec
from pathlib import Path

POLLS_TO_SETTLE = 8


def feed_of(path):
    if find_spec("gradeapp.broadcast.file_feed"):  # the released version
        from gradeapp.broadcast.file_feed import FileFeed

        return FileFeed(path, "", print)
    from gradeapp.broadcast.feeds.feed import FeedSource
    from gradeapp.broadcast.feeds.file_feed import FileFeed

    return FileFeed(FeedSource(location=str(path)), print)


if __name__ == "__main__":
    source, rows, polls = sys.argv[1:]
    feed = feed_of(Path(source))
    reports = list(filter(None, [feed.poll() for _poll in range(POLLS_TO_SETTLE)]))
    assert len(reports[-1].entrants) == int(rows)
    start = time.process_time()
    for _poll in range(int(polls)):
        feed.poll()
    print(time.process_time() - start)
