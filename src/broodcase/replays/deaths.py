"""Who died where, and what most likely killed them. The game tells a player only that a unit is gone."""

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.map import TILE_PX
from broodcase.game.tables import UNITS
from broodcase.game.threats import IS_THREAT, RADIUS_PX, THREATS
from broodcase.game.units import MAX_UNITS
from broodcase.replays.trace_tables import Flag, table_of

_SLACK_PX = 160  # beyond a weapon's range: for upgrades, and for how far both move between two samples
_BYSTANDER_PX = 64  # a worker that is not seen to fight must be this much nearer than a fighter
_UNDETECTED_PX = 48  # nobody sees an undetected unit fire, so it may be this much further
_MERGING_PX = 128
# The game reports these units as destroyed when they turn into something else.
_BECOMES = {
    UnitType.Zerg_Drone: UnitType.Zerg_Extractor,
    UnitType.Protoss_High_Templar: UnitType.Protoss_Archon,
    UnitType.Protoss_Dark_Templar: UnitType.Protoss_Dark_Archon,
}


def deaths_of(destroyed: Records, sightings: Records) -> Records:
    """A row of `deaths` for each frame and id in `destroyed`, but for units that no sample caught."""
    last = _last_rows(sightings)[destroyed["id"]]
    frames, last = destroyed["frame"][last >= 0], last[last >= 0]
    victims = sightings[last]
    deaths = table_of(
        "deaths",
        frame=frames,
        **{column: victims[column] for column in ("id", "player", "type", "x", "y", "flags")},
        killer=int(UnitType.NONE),
    )
    armed = sightings[IS_THREAT[sightings["type"]] & (sightings["flags"] & Flag.UNFINISHED.value == 0)]
    killed, killers = _killers(victims, armed)
    deaths["killer"][killed], deaths["killer_undetected"][killed] = killers["type"], killers["hp"] == 0
    return deaths[~_transformed(victims, sightings)]


def infer_deaths(samples: Records, sightings: Records, player: int, in_sight: Ints) -> Records:
    """For a record without the game's word: own units that vanish for good, and others that do so in view.

    `in_sight` is [sample, x, y] by tile.
    """
    last = _last_rows(sightings)
    ends = sightings[np.sort(last[last >= 0])]
    ends = ends[ends["sample"] < len(samples) - 1]
    after = ends["sample"].astype(np.intp) + 1
    in_view = np.ones(len(ends), np.bool_)
    for dx, dy in (-1, -1), (-1, 1), (1, -1), (1, 1):
        x = (ends["x"].astype(np.intp) // TILE_PX + dx).clip(0, in_sight.shape[1] - 1)
        y = (ends["y"].astype(np.intp) // TILE_PX + dy).clip(0, in_sight.shape[2] - 1)
        in_view &= in_sight[after, x, y] > 0
    died = (ends["player"].astype(np.int64) == player) | (in_view & (ends["hp"] > 0))
    destroyed = table_of("gone", frame=samples["frame"][after[died]], id=ends["id"][died])
    return deaths_of(destroyed, sightings)


def _last_rows(sightings: Records) -> Ints:
    """By id: the row of each unit's last sighting, or -1."""
    last = np.full(max(MAX_UNITS, int(sightings["id"].max(initial=0)) + 1), -1, np.intp)
    last[sightings["id"]] = np.arange(len(sightings))
    return last


def _around(victims: Records, others: Records) -> tuple[Ints, Records, Ints]:
    """Each victim paired with the others at its last sample and the next: its place, the other, their gap."""
    samples = victims["sample"].astype(np.int32)
    first, end = np.searchsorted(others["sample"].astype(np.int32), [samples, samples + 2])
    counts = end - first
    victim = np.arange(len(victims)).repeat(counts)
    other = others[np.arange(len(victim)) + (first - counts.cumsum() + counts)[victim]]
    apart_px = np.hypot(*(other[axis].astype(np.float32) - victims[axis][victim] for axis in "xy"))
    return victim, other, apart_px - RADIUS_PX[other["type"]] - RADIUS_PX[victims["type"][victim]]


def _killers(victims: Records, armed: Records) -> tuple[Ints, Records]:
    """The victims that had an enemy in range, and for each the one that fired at it, or else the nearest."""
    victim, other, gap_px = _around(victims, armed)
    layer = (UNITS.is_flyer[victims["type"]] | (victims["flags"] & Flag.LIFTED.value > 0)).astype(np.intp)
    weapon = other["type"], layer[victim]
    beyond_px = gap_px - THREATS.range_px[weapon]
    is_hostile = other["player"] != victims["player"][victim]
    able = np.flatnonzero(is_hostile & (THREATS.damage[weapon] > 0) & (beyond_px < _SLACK_PX))
    victim, other = victim[able], other[able]
    doubt = beyond_px[able].clip(min=0) + _BYSTANDER_PX * UNITS.is_worker[other["type"]]
    doubt -= _UNDETECTED_PX * (other["hp"] == 0)
    order = np.lexsort((gap_px[able], doubt, other["target"] != victims["id"][victim], victim))
    killed, firsts = np.unique(victim[order], return_index=True)
    return killed, other[order[firsts]]


def _transformed(victims: Records, sightings: Records) -> Bools:
    """Which of them were unhurt beside something unfinished that their type turns into."""
    result = np.zeros(len(victims), np.bool_)
    for before, after in _BECOMES.items():
        if len(places := np.flatnonzero(victims["type"] == int(before))):
            young = sightings[
                (sightings["type"] == int(after)) & (sightings["flags"] & Flag.UNFINISHED.value > 0)
            ]
            victim, other, gap_px = _around(victims[places], young)
            is_own = other["player"] == victims["player"][places[victim]]
            result[places[victim[is_own & (gap_px < _MERGING_PX)]]] = True
    result &= victims["hp"] >= UNITS.max_hp[victims["type"]]
    return result
