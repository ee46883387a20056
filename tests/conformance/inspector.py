"""Holds one player's frames, from any engine, against the rules of what a BWAPI client sees."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from broodcase.game.frame import MatchInfo
from broodcase.game.ids import EventType

_SAMPLE_FRAMES = 48
_ORDER_DELAYS = 3, 4  # an order shows at the first, and is acted on at the second


@dataclass
class Step:
    """A frame beside the one before it. Units are rows, by id."""

    match: MatchInfo
    number: int
    kinds: list  # every event's type, in order
    events: dict  # unit id -> its events' names, without "Unit"
    now: dict
    before: dict
    players: list  # by frame, up to this one
    visible: np.ndarray
    past: dict  # unit id -> (frame, event, its type then) for each of its earlier events
    orders: dict  # frame -> the commands given on it
    compensated: bool  # whether the server lays guesses over the frames after an order

    @property
    def player(self):
        return self.players[-1]

    @property
    def supply_taken(self):
        return self.player.supply_used - self.players[-2].supply_used

    def own(self, row):
        return row["player"] == self.match.self_id

    def enemy(self, row):
        return row["player"] == self.match.enemy_id

    def having(self, event):
        """The ids and the events of the units that have this event."""
        return [(unit, events) for unit, events in self.events.items() if event in events]

    def last(self, unit, event):
        """The frame and the unit's type when it last had this event."""
        return next(
            ((frame, kind) for frame, name, kind in self.past[unit][::-1] if name == event), (None, None)
        )

    def paid(self, price, frames=1):
        """Whether the minerals fell by this much, but for any loads of 8 that came in meanwhile."""
        return self.player.minerals - self.players[-1 - frames].minerals + price in (0, 8, 16, 24)


class Inspector:
    """An Agent that gives no orders. A rule yields, for each case that it applies to, whether it held."""

    def __init__(self, rules, orders, compensated=False):
        self.cases, self.breaches = Counter(), defaultdict(list)
        self._rules, self._orders, self._compensated = rules, orders, compensated
        self._past = defaultdict(list)
        self._rows, self._players = None, []

    def step(self, frame):
        self._players.append(frame.player)
        rows, before = frame.units.rows(), self._rows
        if (
            len(frame.events) != 1
            or frame.number % _SAMPLE_FRAMES == 0
            or any(frame.number - delay in self._orders for delay in _ORDER_DELAYS)
            or not np.array_equal(rows["id"], before["id"])
        ):
            self._inspect(frame, _by_id(rows), {} if before is None else _by_id(before))
        self._rows = rows
        return []

    def finish(self, won):
        pass

    def _inspect(self, frame, now, before):
        kinds, events = [], defaultdict(list)
        for kind, unit, _ in frame.events.tolist():
            kinds.append(EventType(kind))
            if kinds[-1].name.startswith("Unit"):
                events[unit].append(kinds[-1].name.removeprefix("Unit"))
        step = Step(
            *(frame.match, frame.number, kinds, dict(events), now, before),
            *(self._players, frame.visible, self._past, self._orders, self._compensated),
        )
        for rule in self._rules:
            for held in rule(step):
                self.cases[rule] += 1
                if not held:
                    self.breaches[rule].append(f"frame {step.number}: {str(step.events)[:200]}")
        for unit, names in events.items():
            row = now.get(unit, before.get(unit))
            self._past[unit] += [(frame.number, name, None if row is None else row["type"]) for name in names]


def _by_id(rows):
    return dict(zip(rows["id"].tolist(), rows, strict=True))
