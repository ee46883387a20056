"""Why did it lose? The figures of one player's match that most often say. docs/viewer.md defines each."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypedDict

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.names import plain_name
from broodcase.game.tables import MAX_SUPPLY, UNITS, type_mask
from broodcase.game.threats import IS_THREAT
from broodcase.game.worth import WORTH
from broodcase.replays.fights import Fight, counted, find_fights
from broodcase.replays.trace import Trace
from broodcase.replays.trace_tables import TRAINS, Flag

REVIEW_PERIOD_FRAMES = 48  # samples this far apart are enough for a review
_DECIDING_FIGHTS = 3  # at most
_DECIDING_SHARE = 0.15  # of the largest swing; a smaller one decided nothing
_TURNING_SHARE = 0.15  # of what the player's units were worth, that a fight must swing to be a turning point
_SHORTEST_BLOCK_FRAMES = 120
_ONE_SUPPLY = 2  # as the game counts it
_DETECTS = UNITS.is_detector | type_mask(UnitType.Terran_Comsat_Station)


class SupplyBlock(TypedDict):
    start: int  # frames
    end: int
    supply: int  # as on screen


class Idleness(TypedDict):
    """Frames, summed over the finished buildings of one type."""

    idle: int
    standing: int


class Unspent(TypedDict):
    minerals: int  # the mean, like the next
    gas: int
    most: int  # of both together
    most_frame: int


class DetectionReview(TypedDict):
    """What came of the first enemy that could strike unseen."""

    threat: str
    threat_frame: int
    detector: str | None  # the player's first, if it ever had one
    detector_frame: int | None
    lost: dict[str, int]  # to enemies that were not detected


class Review(TypedDict):
    """One player's match in figures, as plain JSON. `review_text.findings` puts it into words.

    review(read_trace(path))["workers_lost"]  # {"Vulture": 14, "Wraith": 3}
    """

    won: bool | None
    fight_count: int
    lost_worth: int  # minerals plus gas, over all fights
    destroyed_worth: int
    lost_to: dict[str, int]  # worth, by the type that killed it
    deciding_fights: list[Fight]  # in order of time
    turning_point: int | None  # a place in that list
    workers_lost: dict[str, int]  # by the type that killed them
    workers_lost_early: int  # before the turning point
    macro_frames: int  # the next three cover the match up to this frame, where the player collapsed
    supply_blocks: list[SupplyBlock]
    idle_production: dict[str, Idleness] | None  # None where the trace does not say
    unspent: Unspent | None  # None in a scenario, which has no economy
    detection: DetectionReview | None  # None if no such enemy was seen


def review(trace: Trace) -> Review:
    header, fights = trace.header, find_fights(trace)
    own = trace.sightings[np.flatnonzero(trace.sightings["player"].astype(np.int64) == header.player)]
    own = own[own["flags"] & Flag.UNFINISHED.value == 0]
    lost = trace.deaths[trace.deaths["player"].astype(np.int64) == header.player]
    workers, killed = lost[UNITS.is_worker[lost["type"]]], lost[lost["killer"] != int(UnitType.NONE)]
    turning = _turning_point(trace, own, fights)
    by_swing = sorted(fights, key=lambda fight: (fight is not turning, -abs(_gain(fight))))
    least = _DECIDING_SHARE * max((abs(_gain(fight)) for fight in fights), default=0)
    weighty = [fight for fight in by_swing if fight is turning or abs(_gain(fight)) >= least]
    deciding = sorted(weighty[:_DECIDING_FIGHTS], key=lambda fight: fight["start"])
    samples = _before_collapse(trace)
    return Review(
        won=header.won,
        fight_count=len(fights),
        lost_worth=sum(fight["own"]["lost_worth"] for fight in fights),
        destroyed_worth=sum(fight["enemy"]["lost_worth"] for fight in fights),
        lost_to=counted(killed["killer"], WORTH[killed["type"]]),
        deciding_fights=deciding,
        turning_point=deciding.index(turning) if turning else None,
        workers_lost=counted(workers["killer"]),
        workers_lost_early=int((workers["frame"] < turning["start"]).sum()) if turning else len(workers),
        macro_frames=int(samples["frame"][-1]),
        supply_blocks=_supply_blocks(samples),
        idle_production=None if header.from_version_1 else _idle_production(samples, own),
        unspent=_unspent(samples) if samples["supply_total"].any() else None,
        detection=_detection(trace, own, lost),
    )


def _gain(fight: Fight) -> int:
    return fight["enemy"]["lost_worth"] - fight["own"]["lost_worth"]


def _turning_point(trace: Trace, own: Records, fights: Sequence[Fight]) -> Fight | None:
    """The first large swing towards the result that was never made good; or else the largest.

    A defeat is made good once later fights have evened the score, and the player has rebuilt its units.
    """
    won = sum(map(_gain, fights)) > 0 if trace.header.won is None else trace.header.won
    swings = [_gain(fight) * (1 if won else -1) for fight in fights]
    if max(swings, default=0) <= 0:
        return None
    units = own[~UNITS.is_building[own["type"]]]
    worth = np.bincount(units["sample"], WORTH[units["type"]], len(trace.samples))
    for number, (fight, swing) in enumerate(zip(fights, swings, strict=True)):
        first, last = np.maximum(
            np.searchsorted(trace.samples["frame"], [fight["start"], fight["end"]]) - 1, 0
        )
        is_evened = min(accumulate(swings[number:])) <= 0
        is_rebuilt = won or worth[last:].max() >= worth[first]
        if swing > _TURNING_SHARE * worth[first] and not (is_evened and is_rebuilt):
            return fight
    return fights[swings.index(max(swings))]


def _before_collapse(trace: Trace) -> Records:
    """The samples up to the last at half of the peak supply. Later blocks and banks follow from defeat."""
    used = trace.samples["supply_used"].clip(min=0)
    return trace.samples[: np.flatnonzero(used >= used.max() // 2)[-1] + 1]


def _lasting(samples: Records) -> Ints:
    """The frames from each sample to the next."""
    return np.diff(samples["frame"], append=samples["frame"][-1])


def _is_full(samples: Records) -> Bools:
    full: Bools = samples["supply_used"] > MAX_SUPPLY - 2 * _ONE_SUPPLY
    return full


def _supply_blocks(samples: Records) -> list[SupplyBlock]:
    used, total, frames = samples["supply_used"], samples["supply_total"], samples["frame"]
    blocked = (total > 0) & (total < MAX_SUPPLY) & (total - used < _ONE_SUPPLY)
    spells = (
        np.flatnonzero(np.diff(blocked, prepend=False, append=False)).reshape(-1, 2).clip(max=len(used) - 1)
    )
    return [
        SupplyBlock(start=int(frames[first]), end=int(frames[end]), supply=int(total[first]) // 2)
        for first, end in spells.tolist()
        if frames[end] - frames[first] >= _SHORTEST_BLOCK_FRAMES
    ]


def _idle_production(samples: Records, own: Records) -> dict[str, Idleness]:
    """With a full army there is nothing to make, so that time is left out."""
    makers = own[(TRAINS | UNITS.makes_larvae)[own["type"]] & (own["sample"] < len(samples))]
    frames = (_lasting(samples) * ~_is_full(samples))[makers["sample"]]
    idle = counted(makers["type"], frames * (makers["flags"] & Flag.IDLE.value > 0))
    standing = counted(makers["type"], frames)
    return {name: Idleness(idle=idle.get(name, 0), standing=total) for name, total in standing.items()}


def _unspent(samples: Records) -> Unspent:
    weights = np.maximum(_lasting(samples), 1)
    minerals, gas = (round(np.average(samples[money], weights=weights)) for money in ("minerals", "gas"))
    both = samples["minerals"].astype(np.int64) + samples["gas"]
    return Unspent(
        minerals=minerals, gas=gas, most=int(both.max()), most_frame=int(samples["frame"][both.argmax()])
    )


def _detection(trace: Trace, own: Records, lost: Records) -> DetectionReview | None:
    seen, frames = trace.sightings, trace.samples["frame"]
    is_hidden = (seen["flags"] & Flag.HIDDEN.value > 0) | (seen["hp"] == 0)
    is_enemy = seen["player"].astype(np.int64) == trace.header.enemy
    if not len(threats := seen[is_enemy & is_hidden & IS_THREAT[seen["type"]]]):
        return None
    detectors = own[_DETECTS[own["type"]]]
    return DetectionReview(
        threat=plain_name(UnitType(threats["type"][0]).name),
        threat_frame=int(frames[threats["sample"][0]]),
        detector=plain_name(UnitType(detectors["type"][0]).name) if len(detectors) else None,
        detector_frame=int(frames[detectors["sample"][0]]) if len(detectors) else None,
        lost=counted(lost["type"][lost["killer_undetected"] > 0]),
    )
