"""A `Navigator`'s latest choices as `UnitDecisions`: the cases, bonuses and maps that it really used."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.decisions import CaseText, MapReading, UnitDecisions
from broodcase.game.threats import RADIUS_PX
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.exploration import attack_bonus
from broodcase.navigation.influence import RING_FRAMES, ROOM_PX, SQUARE_PX, InfluenceMaps
from broodcase.navigation.learning import Learner
from broodcase.navigation.recall import Description
from broodcase.navigation.settings import ATTACKS, FOCUS, NEAREST
from broodcase.navigation.wording import case_text

_RINGS = range(len(RING_FRAMES))
_POLAR_MAPS = {
    "danger": "all enemies' threat",
    "fire": "ranged enemies' threat",
    "blows": "melee enemies' threat",
}
# The attributes that read rings of the danger map, though their names give no ring.
_DANGER_RINGS = dict.fromkeys(("safer flank", "worse flank", "danger around", "safe clearance"), _RINGS[2:3])
_DANGER_RINGS |= dict.fromkeys(("best way out", "danger ahead"), _RINGS)


class Choice(NamedTuple):
    """What a navigator keeps of its latest decisions. `allowed` and `values` are [action, unit]."""

    maps: InfluenceMaps
    description: Description
    case_values: Floats  # `NavigationCases.values`, as they were then
    allowed: Bools
    values: Floats
    action: Ints


def explain(base: NavigationCases, choice: Choice, learner: Learner | None) -> list[UnitDecisions]:
    """Without a `learner` the choice was greedy.

    Nothing is returned if the base has gained or lost cases since, as they might now be retrieved instead.
    """
    if len(choice.case_values) != len(base.values):
        return []
    settings, maps, directions = base.settings, choice.maps, base.settings.directions
    cases, shares, similarities = _terms(base, choice)
    values, bonuses = choice.values.T.copy(), {}
    if learner and settings.exploration == "r-max":
        hope = (values == settings.optimism) * (values - shares.sum(axis=2))
        bonuses["R-max's optimism about an action that it has seldom tried"] = hope
    if settings.fights and (bonus := attack_bonus(settings, learner.progress if learner else 1)):
        added = np.zeros_like(values)
        added[:, directions:] = bonus
        bonuses[f"each attack gets it, so that the {directions} moves do not win by their number"] = added
        values += added
    values[~choice.allowed.T] = -np.inf
    targets = np.full(values.shape, -1, np.int32)
    if settings.fights:
        enemies = maps.enemies
        for attack, victim in (NEAREST, enemies.nearest), (FOCUS, enemies.focus):
            targets[:, directions + attack] = np.where(
                enemies.has_target, enemies.of(enemies.key, victim), -1
            )
    actions = np.arange(values.shape[1])
    is_best = values[maps.actors.each, choice.action] == values.max(axis=1)
    prunings = learner.prunings if learner else 0
    decisions = UnitDecisions(
        frame=maps.actors.sight.frame,
        units=maps.actors.key,
        chosen=choice.action,
        exploring=~is_best & (learner is not None),
        labels=("move",) * directions + ATTACKS * settings.fights,
        headings=np.where(actions < directions, actions * (2 * np.pi / directions), np.nan),
        targets=targets,
        values=values,
        base="navigation cases" + f", after pruning {prunings}" * bool(prunings),
        cases=cases,
        shares=shares,
        similarities=similarities,
        describe=describer(base),
        bonuses=bonuses,
        maps=list(_readings(maps, _compared(base))),
    )
    return [decisions]


def describer(base: NavigationCases) -> Callable[[int], CaseText]:
    """Cases go by the slot of their first value. They can be described even once the base has changed."""
    cases = [(partition, partition.slots, partition.descriptions) for partition in base.partitions]

    def describe(slot: int) -> CaseText:
        for partition, slots, descriptions in cases:
            if (case := int(slots.searchsorted(slot))) < len(slots) and slots[case] == slot:
                return case_text(partition, descriptions[:, case])
        raise KeyError(slot)

    return describe


def _terms(base: NavigationCases, choice: Choice) -> tuple[Ints, Floats, Floats]:
    """[unit, action, facet]: each facet's nearest case for the action, its share, and its similarity."""
    _, directions, units = choice.description.faced.shape
    levels = choice.description.facing(*np.indices((directions, units)).reshape(2, -1))
    nearest, likeness = (each.reshape(-1, directions, units) for each in base.similarities(levels))
    shape = len(base.partitions), len(choice.values), units
    cases, slots, similarities = (
        np.full(shape, -1, np.int32),
        np.zeros(shape, np.intp),
        np.zeros(shape, np.float32),
    )
    for facet, partition in enumerate(base.partitions):
        if (solves := partition.facet.solves) == "situation":  # these add the same to every action
            continue
        actions = slice(directions, None) if solves == "attacks" else slice(directions)
        turns = slice(None) if solves == "faced move" else slice(1)
        cases[facet, actions] = first_slots = partition.slots[nearest[facet, turns].astype(np.intp)]
        slots[facet, actions] = first_slots + np.arange(partition.solutions)[:, None]
        similarities[facet, actions] = likeness[facet, turns]
    return cases.T, (choice.case_values.take(slots) * (cases >= 0)).T, similarities.T


def _compared(base: NavigationCases) -> set[str]:
    """The attributes that bear on the choice."""
    partitions = (partition for partition in base.partitions if partition.facet.solves != "situation")
    return {name for partition in partitions for name, _ in partition.columns}


def _readings(maps: InfluenceMaps, compared: set[str]) -> Iterator[MapReading]:
    units = len(maps.actors.key)

    def around(name: str, away_px: Floats | float, values: Floats) -> MapReading:
        """`values` is [direction, unit] or [direction, ring, unit]."""
        dx, dy = (axis.reshape(-1, *[1] * (values.ndim - 1)) * away_px for axis in (maps.east, maps.south))
        spots = (np.broadcast_to(each, values.shape).reshape(-1, units).T for each in (dx, dy, values))
        return MapReading(name, *spots)

    def square(name: str, values: Floats | Bools) -> MapReading:
        dx, dy, cells = np.broadcast_arrays(*SQUARE_PX, values.astype(np.float32))
        return MapReading(name, dx.T, dy.T, cells.T)

    for layer, (word, name) in enumerate(_POLAR_MAPS.items()):
        rings = {ring for ring in _RINGS if compared & {f"{word} {ring + 1}", f"{word} {ring + 1} on course"}}
        if word == "danger":
            rings.update(*(_DANGER_RINGS[each] for each in compared & _DANGER_RINGS.keys()))
        if read := sorted(rings):
            ahead = ", ".join(f"{frames:g}" for frames in RING_FRAMES[read, 0])
            yield around(
                f"{word}: {name}, {ahead} frames ahead", maps.ring_px[:, read], maps.polar[layer][:, read]
            )
    if "crowding" in compared:
        yield around("crowding: allies in the way", 2 * RADIUS_PX[maps.actors.type], maps.crowding)
    if any("room" in name or name == "openness" for name in compared):
        yield around("room: px of open ground", ROOM_PX[maps.room], ROOM_PX[maps.room])
    if any("clearance" in name or "open ground" in name for name in compared):
        yield around("clearance: px from the nearest wall", float(ROOM_PX[-3]), maps.clearance_px)
    for name, neighbours in ("ally map", "allies"), ("enemy map", "enemies"):
        if name in compared:
            yield square(
                f"{name}: the damage that {neighbours} can deal", maps.square(getattr(maps, neighbours))
            )
    if "accessibility map" in compared or maps.settings.step_px:
        yield square("accessibility map: open cells", maps.square_access)
