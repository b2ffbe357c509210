"""Every kind of feed. All are imported together, so each imports its heavy libraries only where it uses them."""

from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.feed import Feed, FeedSource, Listener
from gradeapp.broadcast.feeds.file_feed import FileFeed

# The first that takes a source gets it.
FEEDS: tuple[type[Feed], ...] = (
    CmsFeed,
    FileFeed,
)


def feed_for(source: FeedSource, tell: Listener) -> Feed:
    for kind in FEEDS:
        if feed := kind.for_source(source, tell):
            return feed
    raise LookupError(f"no feed takes {source.location}")
