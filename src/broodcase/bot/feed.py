"""How one manager tells others that something has changed."""

from collections import deque
from itertools import islice
from typing import Generic, TypeVar

Entry = TypeVar("Entry")


class Feed(Generic[Entry]):
    """Entries of one type, which each reader gets once, however often or seldom it runs.

    It holds the last `keep` entries. A reader is any object, usually the manager itself.

    >>> deaths = Feed[int](keep=100)
    >>> deaths.post(7, 9)
    >>> deaths.read("militia"), deaths.read("militia"), deaths.read("micro")
    ([7, 9], [], [7, 9])
    """

    def __init__(self, keep: int) -> None:
        self._entries: deque[Entry] = deque(maxlen=keep)
        self._posted = 0
        self._read: dict[object, int] = {}

    def post(self, *entries: Entry) -> None:
        self._entries.extend(entries)
        self._posted += len(entries)

    def has_news_for(self, reader: object) -> bool:
        return self._read.get(reader, 0) < self._posted

    def read(self, reader: object) -> list[Entry]:
        """The entries posted since this reader last read, oldest first."""
        unread = self._posted - self._read.get(reader, 0)
        if not unread:
            return []
        self._read[reader] = self._posted
        return list(islice(reversed(self._entries), unread))[::-1]

    def latest(self, default: Entry | None = None) -> Entry:
        """The newest entry, whether or not it has been read; `default` until there is one."""
        return default if default is not None and not self._entries else self._entries[-1]
