"""Scenarios on real maps. A Use Map Settings map gives its terrain and placed units, but no triggers."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from loguru import logger
from pydantic import Field, ValidationError, ValidationInfo, field_validator

from broodcase.config.loading import first_fault, load, locate
from broodcase.config.maps import MapConfig, generate
from broodcase.config.scenarios import Forces, Scenario
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Records
from broodcase.game.ids import UnitType
from broodcase.game.items import UPGRADE_ITEMS, Item
from broodcase.game.map import GameMap
from broodcase.game.tables import UNITS
from broodcase.game.threats import IS_THREAT
from broodcase.lab.maps import load_map
from broodcase.mapfiles.chk import SLOTS, Chk
from broodcase.mapfiles.reading import is_always_neutral, is_in_play, is_map_file, read_map_file

_BEACONS = range(UnitType.Special_Zerg_Beacon, UnitType.Special_Protoss_Flag_Beacon + 1)  # only for triggers


def read_scenario(name_or_path: str | Path, game_data: Path | None = None) -> Scenario:
    """A shipped scenario by its name, a YAML file, or an .scm or .scx map whose placed units fight.

    A YAML file whose `map` is such a map, and that has no `forces`, takes the placed units too.
    `game_data` stands in for the scenario's key of that name.

    >>> read_scenario("vulture-v-3-zealots").fights
    True
    """
    path = locate("scenario", "scenarios", name_or_path)
    if is_map_file(path):
        forces = placed_forces(path)
        if not forces["enemies"]:
            raise InputError(f"{path}: places no units for an enemy player, and its triggers are not run")
        try:
            scenario = Scenario.model_validate({"map": str(path), "forces": [forces]})
        except ValidationError as errors:
            raise InputError(f"{path}: {first_fault(errors)}") from None
    else:
        scenario = load(path, _ScenarioFile)
    scenario = scenario.named_after(path)
    return scenario.model_copy(update={"game_data": game_data}) if game_data else scenario


def scenario_map(scenario: Scenario) -> GameMap:
    """Of a map file's units, those on neither side stay on the map as obstacles."""
    if isinstance(scenario.map, MapConfig):
        return generate(scenario.map)
    if not is_map_file(scenario.map):
        return load_map(scenario.map)
    file = read_map_file(Path(scenario.map))
    return file.game_map(_sides(file.chk).obstacles, scenario.game_data)


def placed_forces(path: Path) -> dict[str, Any]:
    """A map's placed units and starting upgrades, as an entry of a scenario's `forces`."""
    chk = read_map_file(path).chk
    own, enemies, _ = _sides(chk)
    if not len(own):
        raise InputError(f"{path}: places no units for a human player, and its triggers are not run")
    if len(changed := np.intersect1d(chk.changed_types, [*own["type"], *enemies["type"]])):
        names = ", ".join(UnitType(kind).name for kind in changed.tolist())
        logger.warning(
            "{}: its unit settings are not read, so these have the game's usual ones: {}", path, names
        )
    return {
        "own": _groups(own),
        "enemies": _groups(enemies),
        "own_upgrades": _upgrades(chk, own),
        "enemy_upgrades": _upgrades(chk, enemies),
    }


class _ScenarioFile(Scenario):
    """A scenario in YAML, which may leave its forces to its map."""

    forces: tuple[Forces, ...] = Field(default=(), min_length=1, max_length=200)

    @field_validator("forces", mode="before")
    @classmethod
    def _default_to_placed_units(cls, forces: Any, info: ValidationInfo) -> Any:
        if forces != ():
            return forces
        if isinstance(game_map := info.data.get("map"), str) and is_map_file(game_map):
            return [placed_forces(Path(game_map))]
        raise ValueError("Field required, unless `map` is an .scm or .scx file that places units")


class _Sides(NamedTuple):
    own: Records
    enemies: Records
    obstacles: Records


def _sides(chk: Chk) -> _Sides:
    """The learner is the first human player who has units, with the others of its force.

    Where all players are in one force, as the editor leaves them, the others are its enemies.
    """
    units = chk.units[is_in_play(chk.units) & ~np.isin(chk.units["type"], _BEACONS)]

    def owned_by(slots: Bools) -> Bools:
        return np.isin(units["owner"], np.flatnonzero(slots))

    neutral = is_always_neutral(units) | (units["owner"] >= SLOTS) | owned_by(chk.is_passive)
    playing = (chk.is_human | chk.is_computer) & np.isin(range(SLOTS), units["owner"][~neutral])
    is_learner = np.isin(range(SLOTS), np.flatnonzero(playing & chk.is_human)[:1])
    allied = playing & np.isin(chk.force, chk.force[is_learner])
    ours = allied if (playing & ~allied).any() else is_learner
    own, enemies = owned_by(ours) & ~neutral, owned_by(playing & ~ours) & ~neutral
    cannot_be_steered = own & UNITS.is_building[units["type"]] & ~IS_THREAT[units["type"]]
    return _Sides(units[own & ~cannot_be_steered], units[enemies], units[neutral | cannot_be_steered])


def _groups(units: Records) -> list[dict[str, Any]]:
    return [
        {"type": UnitType(kind), "at_px": (x, y), "hp_percent": hp_percent}
        for kind, x, y, hp_percent in units[["type", "x", "y", "hp_percent"]].tolist()
    ]


def _upgrades(chk: Chk, units: Records) -> list[Item]:
    """The levels that any of a side's players starts with, of the upgrades for that side's races."""
    levels = chk.upgrade_levels[units["owner"]].max(axis=0, initial=0)
    return [
        item
        for (upgrade, level), item in UPGRADE_ITEMS.items()
        if upgrade < len(levels) and level <= levels[upgrade] and item.race in UNITS.race[units["type"]]
    ]
