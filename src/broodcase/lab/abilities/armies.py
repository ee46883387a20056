"""Random fights in which one side has an ability."""

from typing import NamedTuple

import numpy as np

from broodcase.bot.abilities.table import Ability, Aim
from broodcase.engine.batch import Placed
from broodcase.game.ids import UnitType
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.worth import WORTH

MAX_SIDE = 20
CENTRE_PX = 1024  # of the square ground, both ways


def _armies(*lines: str) -> list[list[UnitType]]:
    """A type that is named twice is twice as common."""
    return [[unit_named(name) for name in line.split(",")] for line in lines]


_ZERG = _armies("zergling", "hydralisk", "hydralisk,zergling", "ultralisk,zergling,zergling,zergling")
_TERRAN = _armies("marine,marine,marine,medic", "marine,marine,firebat", "vulture,tank", "goliath,tank")
_PROTOSS = _armies("zealot", "dragoon", "dragoon,zealot", "archon,zealot,dragoon")
_DUG_IN = _armies("sunken,hydralisk,zergling", "supply depot,Terran_Siege_Tank_Siege_Mode,marine,marine")
_AIR = _armies("mutalisk", "wraith,goliath")
_GROUND = _ZERG + _TERRAN + _PROTOSS
_INFANTRY, _MACHINES = _TERRAN[:2], _armies("vulture", "goliath", "marine", "tank,vulture")


class _Setting(NamedTuple):
    """The kinds of fight that an ability is learned in."""

    user: str
    users: tuple[int, int]  # the fewest and the most
    escorts: list[list[UnitType]]
    escort_worth: tuple[int, int]
    enemies: list[list[UnitType]]


_SETTINGS = {
    "stim": _Setting(
        "marine",
        (4, 12),
        _armies("marine", "medic,marine", "firebat,medic"),
        (0, 500),
        _GROUND + _DUG_IN + _AIR,
    ),
    "siege": _Setting("tank", (1, 6), _MACHINES[:3], (0, 700), _GROUND + 4 * _DUG_IN),
    "burrow": _Setting("lurker", (1, 5), _ZERG[:3], (0, 500), _GROUND + _DUG_IN),
    "mines": _Setting("vulture", (3, 9), _MACHINES, (0, 600), _GROUND),
    "storm": _Setting("high templar", (1, 3), _PROTOSS, (600, 1400), _GROUND + _AIR),
    "irradiate": _Setting(
        "science vessel",
        (1, 2),
        _INFANTRY + _MACHINES[1:2],
        (500, 1100),
        [*_ZERG, *_INFANTRY, _AIR[0], _PROTOSS[2]],
    ),
    "swarm": _Setting("defiler", (1, 2), _ZERG, (400, 1200), _GROUND),
    "plague": _Setting("defiler", (1, 2), _ZERG, (400, 1200), _GROUND),
    "stasis": _Setting("arbiter", (1, 2), _PROTOSS, (600, 1400), _GROUND + _AIR),
    "lift": _Setting("reaver", (1, 2), _PROTOSS[:3], (0, 600), _GROUND),
}
_DETECTOR_SHARES = {"burrow": 0.7, "mines": 0.5, "stasis": 0.9}  # of the fights; an arbiter cloaks its escort
_ENEMY_SHARE = 0.7, 1.5  # of the own side's worth
_APART_PX, _SPACING_PX = (520, 700), (26, 48)


class AbilityFight(NamedTuple):
    """How a fight starts. Player 0 has the ability."""

    units: list[Placed]
    waiting_player: int  # the one that stands until the other is near or hurts it; -1 if both attack
    seed: int


def random_fight(ability: Ability, rng: np.random.Generator) -> AbilityFight:
    setting = _SETTINGS[ability.name]
    own = [unit_named(setting.user)] * int(rng.integers(setting.users[0], setting.users[1] + 1))
    own = _recruits(setting.escorts, rng.uniform(*setting.escort_worth), MAX_SIDE - len(own), rng) + own
    enemy = _recruits(setting.enemies, WORTH[own].sum() * rng.uniform(*_ENEMY_SHARE), MAX_SIDE - 1, rng)
    if ability.aim == Aim.FERRY:
        own += [UnitType.Protoss_Shuttle]
    is_dug_in = not UNITS.top_speed[enemy].all()
    if rng.random() < _DETECTOR_SHARES.get(ability.name, 0):
        enemy.append(UnitType.Protoss_Observer)
    bearing, apart_px = rng.uniform(0, 2 * np.pi), rng.uniform(*_APART_PX)
    units = _ranks(own, 0, bearing, apart_px / 2, rng) + _ranks(enemy, 1, bearing + np.pi, apart_px / 2, rng)
    return AbilityFight(units, 1 if is_dug_in else int(rng.integers(-1, 2)), int(rng.integers(2**31)))


def _recruits(
    armies: list[list[UnitType]], worth: float, most: int, rng: np.random.Generator
) -> list[UnitType]:
    """One of the armies, of about this worth."""
    kinds = armies[rng.integers(len(armies))]
    count = min(most, max(round(worth / WORTH[kinds].mean()), 1))
    return [kinds[number % len(kinds)] for number in range(count)]


def _ranks(
    kinds: list[UnitType], player: int, bearing: float, away_px: float, rng: np.random.Generator
) -> list[Placed]:
    """A block of units, whose first rank is `away_px` from the centre."""
    width, spacing_px = int(rng.integers(3, 8)), rng.uniform(*_SPACING_PX)
    rank, file = np.divmod(np.arange(len(kinds)), width)
    places = (away_px + rank * spacing_px + 1j * (file - (width - 1) / 2) * spacing_px) * np.exp(1j * bearing)
    energies = np.where(UNITS.is_spellcaster[kinds], rng.integers(75, 201, len(kinds)), -1)
    return [
        Placed(kind, player, CENTRE_PX + int(place.real), CENTRE_PX + int(place.imag), energy=energy)
        for kind, place, energy in zip(kinds, places.tolist(), energies.tolist(), strict=True)
    ]
