"""Brood War's features, the concepts that they map to, and their edit distances in minerals and gas."""

from collections.abc import Mapping, Sequence

import numpy as np

from broodcase.builds.cases import GameState
from broodcase.builds.item_counts import yield_of
from broodcase.builds.repertoire import Behavior, repertoire
from broodcase.cbr import Concept, Constant, Costs, GeneralizeMethod, Match
from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, UNIT_ITEMS, Item
from broodcase.game.tables import IS_ARMY, RACES, UNITS

FAR_FROM_PX = (3800, 5300)  # where a map stops being close, and medium
MAP_COST = 400

_UNITS = list(UNIT_ITEMS.values())
_ENEMY_ARMY = [item for item in _UNITS if IS_ARMY[item.type]]
_ENEMY_BUILDINGS = [
    i for i in _UNITS if i.is_building and not any(i.type == r.supply for r in RACES.values())
]
_ENEMY_BASES = [i for i in _ENEMY_BUILDINGS if UNITS.can_produce[i.type]]

# Tables 1 and 2 of the paper. Workers and combat units need only be as many as the case's.
PAPER_SUBSETS = {
    Behavior.WORKER: ("map", "player tech", "enemy tech", "workers", "combat units"),
    Behavior.COMBAT: ("map", "player tech", "enemy tech", "workers", "production buildings"),
    Behavior.TECH: ("map", "player tech", "enemy tech", "workers"),
    Behavior.PRODUCTION: (
        "map",
        "player tech",
        "enemy tech",
        "workers",
        "combat units",
        "production buildings",
    ),
    Behavior.RESEARCH: ("player tech", "combat units"),
}
PAPER_MATCHES = {"workers": Match.AT_LEAST, "combat units": Match.AT_LEAST}


def _names(side: str, items: Sequence[Item]) -> tuple[str, ...]:
    return tuple(f"{side} {item.name}" for item in items)


FEATURES = (
    *_names("own", ITEMS),
    *_names("enemy", ITEMS),
    *_names("enemy has", _ENEMY_BUILDINGS),
    "enemy race",
    "map distance",
    "path open",
    "line",
)
_ENEMY_BUILDING_COLUMNS = np.array([item.index for item in _ENEMY_BUILDINGS], np.intp)


def assumed_race(enemy_race: Race) -> Race:
    """An enemy of unknown race is taken for Zerg, which can attack soonest."""
    return enemy_race if enemy_race in RACES else Race.Zerg


def query_features(situation: GameState, line: int = 0) -> Ints:
    """A row of `FEATURES`. `line` numbers the line of play that the player has been following."""
    own, enemy, race, distance_px, path_open = situation
    rest = (assumed_race(race), sum(distance_px >= px for px in FAR_FROM_PX), path_open, line)
    return np.concatenate([own, enemy, enemy.take(_ENEMY_BUILDING_COLUMNS) > 0, rest], dtype=np.int32)


def case_features(cases: Records, lines: Ints | int = 0) -> Ints:
    """`query_features` for many cases at once."""
    race = np.where(np.isin(cases["enemy_race"], list(RACES)), cases["enemy_race"], Race.Zerg)
    distance = np.searchsorted(FAR_FROM_PX, cases["distance_px"], side="right")
    rest = np.column_stack([race, distance, cases["path_open"], np.broadcast_to(lines, len(cases))])
    rest = rest.astype(np.min_scalar_type(rest.max(initial=0)))
    return np.hstack([cases["own"], cases["enemy"], cases["enemy"][:, _ENEMY_BUILDING_COLUMNS] > 0, rest])


def paper_concepts(race: Race) -> list[GeneralizeMethod]:
    """The paper's six concepts. Player tech has a distance here, though no generalize method may use it."""
    return [
        GeneralizeMethod(Concept("map", ("map distance", "path open")), Constant(MAP_COST)),
        _priced("player tech", "own", repertoire(race, Behavior.TECH)),
        _priced("enemy tech", "enemy has", _ENEMY_BUILDINGS),
        _priced("workers", "own", repertoire(race, Behavior.WORKER)),
        _priced("combat units", "own", repertoire(race, Behavior.COMBAT)),
        _priced("production buildings", "own", _production(race)),
    ]


def default_concepts(
    race: Race, costs: Mapping[str, float], surplus: Mapping[str, float]
) -> list[GeneralizeMethod]:
    """The paper's concepts and four more, with the edit distances of a `Neighborhoods`."""
    constant = {"map": ("map distance", "path open"), "enemy race": ("enemy race",), "line": ("line",)}
    counted = {
        "enemy tech": ("enemy has", _ENEMY_BUILDINGS),
        "enemy bases": ("enemy", _ENEMY_BASES),
        "player tech": ("own", repertoire(race, Behavior.TECH, Behavior.RESEARCH)),
        "enemy army": ("enemy", _ENEMY_ARMY),
        "production buildings": ("own", _production(race)),
        "workers": ("own", repertoire(race, Behavior.WORKER)),
        "combat units": ("own", repertoire(race, Behavior.COMBAT)),
    }
    return [
        *(
            GeneralizeMethod(Concept(name, features), Constant(costs[name]))
            for name, features in constant.items()
        ),
        *(_priced(name, side, items, costs[name], surplus[name]) for name, (side, items) in counted.items()),
    ]


def unit_counts() -> list[GeneralizeMethod]:
    """Manhattan distance over a feature for each unit type of both players.

    It is summed in parts, each of which takes far fewer distinct values than the whole.
    """
    parts = {
        "buildings": [item for item in _UNITS if item.is_building],
        "workers": [item for item in _UNITS if UNITS.is_worker[item.type]],
        "other units": [item for item in _UNITS if not item.is_building and not UNITS.is_worker[item.type]],
    }
    return [
        GeneralizeMethod(Concept(f"{side} {name}", _names(side, items)), Costs(1))
        for side in ("enemy", "own")
        for name, items in parts.items()
    ]


def _production(race: Race) -> list[Item]:
    """Supply comes by rule, and says nothing of a player's plan."""
    return [item for item in repertoire(race, Behavior.PRODUCTION) if not item.is_supply]


def _priced(
    name: str, side: str, items: Sequence[Item], weight: float = 1, surplus: float = 1
) -> GeneralizeMethod:
    features = _names(side, items)
    costs = [weight * (item.minerals + item.gas) / yield_of(item) for item in items]
    return GeneralizeMethod(Concept(name, features), Costs(dict(zip(features, costs, strict=True)), surplus))
