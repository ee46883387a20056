"""The fights of a match, as one player saw them: deaths that lie close together in time and place."""

import math
from collections import Counter
from typing import TypedDict

import numpy as np

from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.names import plain_name
from broodcase.game.tables import IS_ARMY, IS_DEFENCE, UNITS
from broodcase.game.worth import WORTH
from broodcase.replays.trace import Trace
from broodcase.replays.trace_tables import Flag

_LULL_FRAMES = 240  # a fight ends when nobody has died for this long
_FIGHT_PX = 640  # a death further than this from a fight's middle belongs to another
_PRESENT_PX = 400  # a unit that comes this near to a death takes part
_RUN_UP_FRAMES = 72  # a fight begins this long before its first death
_LEAST_RESIDENTS = 5  # workers and buildings of one side, for a fight to be at its base
_RESIDES = UNITS.is_worker | UNITS.is_building
_TAKES_PART = IS_ARMY | IS_DEFENCE | (UNITS.supply > 0) & ~UNITS.is_worker


class FightSide(TypedDict):
    """One side of a fight. The counts are by the type's plain name, and worth is minerals plus gas."""

    brought: dict[str, int]  # fighters and defences that came near, and workers that fought
    brought_worth: int
    lost: dict[str, int]
    lost_worth: int


class Fight(TypedDict):
    """A fight from the recording player's side: `own` is that player."""

    start: int  # frames
    end: int
    x: int
    y: int
    place: str  # "at its own base", "at the enemy's base" or "in the field"
    own: FightSide
    enemy: FightSide


def find_fights(trace: Trace) -> list[Fight]:
    """All of them, in order of their first deaths. What was cancelled before it was finished is no loss."""
    deaths, header = trace.deaths, trace.header
    cancelled = (deaths["flags"] & Flag.UNFINISHED.value > 0) & (deaths["killer"] == int(UnitType.NONE))
    is_players = np.isin(deaths["player"], [header.player, header.enemy])
    deaths = deaths[is_players & (WORTH[deaths["type"]] > 0) & ~cancelled]
    first_rows = np.searchsorted(
        trace.sightings["sample"].astype(np.int32), np.arange(len(trace.samples) + 1)
    )
    return [_fight(trace, deaths[rows], first_rows) for rows in _clusters(deaths)]


def counted(types: Ints, amounts: Ints | None = None) -> dict[str, int]:
    """How many there are of each type, or the sum of their `amounts`: by plain name, and the most first."""
    totals, by_name = np.bincount(types, amounts), Counter[str]()
    for kind in totals.nonzero()[0].tolist():
        by_name["unknown" if kind == UnitType.NONE else plain_name(UnitType(kind).name)] += int(totals[kind])
    return dict(by_name.most_common())


class _Cluster:
    def __init__(self) -> None:
        self.rows: list[int] = []
        self.last_frame, self.x, self.y = 0, 0.0, 0.0

    def add(self, row: int, frame: int, x: int, y: int) -> None:
        self.rows.append(row)
        self.last_frame = frame
        self.x, self.y = self.x + (x - self.x) / len(self.rows), self.y + (y - self.y) / len(self.rows)


def _clusters(deaths: Records) -> list[list[int]]:
    clusters: list[_Cluster] = []
    raging: list[_Cluster] = []
    for row, (frame, x, y) in enumerate(deaths[["frame", "x", "y"]].tolist()):
        raging = [each for each in raging if frame - each.last_frame <= _LULL_FRAMES]
        cluster = next((each for each in raging if math.dist((each.x, each.y), (x, y)) < _FIGHT_PX), None)
        if cluster is None:
            clusters.append(cluster := _Cluster())
            raging.append(cluster)
        cluster.add(row, frame, x, y)
    return [cluster.rows for cluster in clusters]


def _fight(trace: Trace, deaths: Records, first_rows: Ints) -> Fight:
    """`first_rows` has the row of each sample's first sighting, and then the number of rows."""
    header, frames = trace.header, trace.samples["frame"]
    start, end = max(int(deaths["frame"][0]) - _RUN_UP_FRAMES, 0), int(deaths["frame"][-1])
    first, last = np.maximum(np.searchsorted(frames, [start, end], side="right") - 1, 0)
    seen = trace.sightings[first_rows[first] : first_rows[last + 1]]
    xs, ys = deaths["x"].astype(np.int32), deaths["y"].astype(np.int32)
    x, y = int(xs.mean()), int(ys.mean())
    away_px = np.hypot(seen["x"] - np.float32(x), seen["y"] - np.float32(y))
    is_near = away_px < _PRESENT_PX + np.hypot(xs - x, ys - y).max()
    near = seen[np.flatnonzero(is_near & (seen["flags"] & Flag.UNFINISHED.value == 0))]
    present = _once_each(
        near[_TAKES_PART[near["type"]] | (UNITS.is_worker[near["type"]] & (near["target"] >= 0))]
    )
    residents = _once_each(near[_RESIDES[near["type"]]])["player"].tolist()

    def force(player: int) -> FightSide:
        lost, brought = (
            rows["type"][rows["player"].astype(np.int64) == player] for rows in (deaths, present)
        )
        return FightSide(
            brought=counted(brought),
            brought_worth=int(WORTH[brought].sum()),
            lost=counted(lost),
            lost_worth=int(WORTH[lost].sum()),
        )

    own, theirs = residents.count(header.player), residents.count(header.enemy)
    place = "at its own base" if own >= theirs else "at the enemy's base"
    if max(own, theirs) < _LEAST_RESIDENTS:
        place = "in the field"
    return Fight(
        start=start, end=end, x=x, y=y, place=place, own=force(header.player), enemy=force(header.enemy)
    )


def _once_each(sightings: Records) -> Records:
    return sightings[np.unique(sightings["id"], return_index=True)[1]]
