"""Each choice of what to make, and what became of it, kept for whoever records the match."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count, takewhile

from broodcase.game.decisions import BuildDecision, BuildProgress, Fate, RecalledCase
from broodcase.game.items import Item

_KEPT = 256  # entries; a recorder asks every few frames


class Diary:
    """A strategy writes here as it goes. Retrievals are explained only when somebody asks.

    number = diary.choose(frame, item, "rule", "Supply was about to run out.")
    diary.note(BuildProgress(frame, number, Fate.ORDERED))
    """

    def __init__(self) -> None:
        self.now = 0  # the strategy keeps this at the present frame
        self._numbers = count()
        self._entries: deque[tuple[int, BuildDecision | BuildProgress, Callable[[], Sequence[RecalledCase]]]]
        self._entries = deque(maxlen=_KEPT)

    def choose(
        self,
        frame: int,
        item: Item,
        source: str,
        reason: str,
        recall: Callable[[], Sequence[RecalledCase]] = tuple,
    ) -> int:
        """Returns the number by which later news refers to this choice."""
        decision = BuildDecision(frame, item.name, (), source, reason, next(self._numbers))
        self._entries.append((self.now, decision, recall))
        return decision.number

    def note(self, progress: BuildProgress) -> None:
        self._entries.append((self.now, progress, tuple))

    def discard(self, number: int, why: str) -> None:
        self.note(BuildProgress(self.now, number, Fate.DISCARDED, why))

    def since(self, frame: int) -> list[BuildDecision | BuildProgress]:
        """What was written on this frame or after."""
        latest = list(takewhile(lambda entry: entry[0] >= frame, reversed(self._entries)))
        return [
            entry._replace(recalled=recall()) if isinstance(entry, BuildDecision) else entry
            for _, entry, recall in reversed(latest)
        ]
