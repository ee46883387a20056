"""Telling whether two traces are the two sides of one match.

BWAPI gives a match no name, and may number players and units differently for each client. So the traces
are compared by what they hold: the map, the races, the result, the length, and where the units stood.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from broodcase.errors import InputError
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race
from broodcase.game.tables import UNITS
from broodcase.replays.trace import Trace, read_trace
from broodcase.replays.trace_tables import Flag

_END_SLACK_FRAMES = 500  # the winner plays on until the game notices that the other has gone
_STRAY_SHARE = 0.02  # of sightings; a client is shown some of its own orders before they take effect


def read_match(paths: Sequence[Path]) -> list[Trace]:
    """One player's trace, or those of both players of a match. Any other pair is refused."""
    if len(paths) > 2:
        raise InputError(f"{paths[2]}: a match has two sides, so name one trace or two")
    traces = [read_trace(path) for path in paths]
    if len(traces) == 2 and (difference := _difference(*traces)):
        raise InputError(f"{paths[1]}: not the other side of the match in {paths[0]}: {difference}")
    return traces


def _difference(first: Trace, second: Trace) -> str | None:
    pairs = (first, second), (second, first)
    if (first.map.hash, first.map.size_tiles) != (second.map.hash, second.map.size_tiles):
        return "the maps differ"
    if any(one.header.enemy_race not in (Race.Unknown, other.header.race) for one, other in pairs):
        return "the races differ"
    if np.intersect1d(_start(first), _start(second)).size:
        return "both players start in the same place"
    if first.header.won and second.header.won:
        return "both players won"
    frames = first.samples["frame"], second.samples["frame"]
    slack = _END_SLACK_FRAMES + max(int(np.diff(each).max(initial=0)) for each in frames)
    if abs(int(frames[0][-1]) - int(frames[1][-1])) > slack:
        return f"one ends at frame {frames[0][-1]:,}, and the other at {frames[1][-1]:,}"
    if any(_saw_what_was_not_there(one, other) for one, other in pairs):
        return "one saw enemy units where the other had none"
    return None


def _saw_what_was_not_there(watcher: Trace, owner: Trace) -> bool:
    """Units are compared on the frames that both sampled. Finished buildings stand still, so on any frame."""
    seen_frames, seen_spots = _positions(watcher, watcher.header.enemy)
    own_frames, own_spots = _positions(owner, owner.header.player)
    seen = (seen_frames << 32 | seen_spots)[np.isin(seen_frames, owner.samples["frame"])]
    strays = np.isin(seen, own_frames << 32 | own_spots, invert=True)
    rows = watcher.sightings[watcher.sightings["player"] == watcher.header.enemy]
    standing = UNITS.is_building[rows["type"]] & (rows["flags"] & (Flag.UNFINISHED | Flag.LIFTED).value == 0)
    stray_buildings = np.isin(seen_spots[standing], own_spots, invert=True)
    return any(each.sum() > _STRAY_SHARE * len(each) for each in (strays, stray_buildings))


def _start(trace: Trace) -> Ints:
    frames, spots = _positions(trace, trace.header.player)
    first: Ints = spots[frames == trace.samples["frame"][0]]
    return first


def _positions(trace: Trace, player: int) -> tuple[Ints, Ints]:
    """For each sighting of this player's units: its frame, and its x and y packed into one number."""
    rows = trace.sightings[trace.sightings["player"] == player]
    frames = trace.samples["frame"].astype(np.int64)[rows["sample"]]
    return frames, rows["x"].astype(np.int64) << 16 | rows["y"]
