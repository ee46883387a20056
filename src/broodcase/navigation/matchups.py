"""What fights on the engine have taught about each type of unit, beyond its health and damage.

Range, splash, speed, overkill, healing and crowding all change what a unit is worth, and by how much depends
on whom it meets. So each type has a learned value for each term of a side's context: the enemy's types, its
allies' types, both again with the size of the fight, the ground, and upgrades. Their sum is the log of the
factor by which that type's strength is corrected. lab/tactics/fitting.py learns the values.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Floats
from broodcase.game.ids import UnitType, UpgradeType

KIND, VERSION = "fight matchups", 1
SHIPPED = Path(__file__).parent / "data" / "matchups.npz"

# Those that change more than damage and armour, which the forecast works out itself.
UPGRADES = (
    UpgradeType.U_238_Shells,
    UpgradeType.Ion_Thrusters,
    UpgradeType.Charon_Boosters,
    UpgradeType.Metabolic_Boost,
    UpgradeType.Adrenal_Glands,
    UpgradeType.Muscular_Augments,
    UpgradeType.Grooved_Spines,
    UpgradeType.Chitinous_Plating,
    UpgradeType.Anabolic_Synthesis,
    UpgradeType.Singularity_Charge,
    UpgradeType.Leg_Enhancements,
    UpgradeType.Scarab_Damage,
    UpgradeType.Carrier_Capacity,
    UpgradeType.Protoss_Plasma_Shields,
)
_UPGRADE_IDS = [int(upgrade) for upgrade in UPGRADES]
USUAL_HEALTH = 1000  # a fight's size is the log of the smaller side's health over this
SIZES = -2.5, 2.0  # no fight that was learned from is smaller or larger
_OPEN_PX = 400  # a choke this wide hinders nobody
_BLOCKS, _GENERAL_TERMS = 4, 9  # of a context: runs of one term for each type, and the terms after them


class Approach(NamedTuple):
    """The ground between the two sides, and which of them has to cross it."""

    climb: int = 0  # 1 where the enemy stands higher, -1 where lower
    choke_px: float = math.inf  # the width of the choke between them
    crosses: bool = True  # false where the enemy does

    def reversed(self) -> "Approach":
        """The same, as the enemy sees it."""
        return Approach(-self.climb, self.choke_px, not self.crosses)

    @property
    def narrowness(self) -> float:
        return max(1 - self.choke_px / _OPEN_PX, 0)


class Army(NamedTuple):
    """One side of a fight, as far as matchups depend on it."""

    shares: Mapping[int, float]  # of its health, by unit type
    health: float
    upgrades: bytes  # levels, by upgrade type


class Matchups:
    """The learned values, [type, term]. A type that it does not list keeps its plain strength.

    >>> dragoons, zerglings = (Army({kind: 1}, 900, bytes(256)) for kind in (66, 37))
    >>> matchups = Matchups.shipped()
    >>> sorted(matchups.factors(dragoons, matchups.context(dragoons, zerglings, Approach())))
    [66]
    """

    def __init__(
        self, types: Sequence[int], values: Floats | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        """Without `values` it has learned nothing, and every factor is 1."""
        self.rows = {int(kind): row for row, kind in enumerate(types)}
        self.terms = _BLOCKS * len(types) + _GENERAL_TERMS + len(UPGRADES)
        self.values = np.zeros((len(types), self.terms), np.float32) if values is None else values
        self.constant_term = _BLOCKS * len(types)  # it is 1 in every context
        self.settings = dict(settings or {})  # how it was made

    def context(self, side: Army, other: Army, approach: Approach) -> Floats:
        """The terms for one side, with the approach as that side sees it."""
        rows, types = self.rows, len(self.rows)
        size = math.log(max(min(side.health, other.health), 1) / USUAL_HEALTH)
        size = min(max(size, SIZES[0]), SIZES[1])
        context = np.zeros(self.terms, np.float32)
        for start, army in (0, other), (2 * types, side):
            for kind, share in army.shares.items():
                if kind in rows:
                    context[start + rows[kind]], context[start + types + rows[kind]] = share, share * size
        crossing, holding = (approach.narrowness, 0) if approach.crosses else (0, approach.narrowness)
        context[_BLOCKS * types :] = (
            *(1, size, size**2, approach.climb > 0, approach.climb < 0),
            *(crossing, crossing * size, holding, holding * size),
            *[side.upgrades[upgrade] for upgrade in _UPGRADE_IDS],
        )
        return context

    def factors(self, side: Army, context: Floats) -> dict[int, float]:
        """For each of the side's types that is listed: how many times its plain strength it has here."""
        factors = np.exp(self.values @ context).tolist()
        return {kind: factors[self.rows[kind]] for kind in side.shares if kind in self.rows}

    def corrected(self, factors: Mapping[UnitType, Mapping[UnitType, float]]) -> "Matchups":
        """A copy in which each type is so many times as strong against an army of each other type."""
        values = self.values.copy()
        for kind in factors.keys() & self.rows:
            for enemy in factors[kind].keys() & self.rows:
                values[self.rows[kind], self.rows[enemy]] += math.log(
                    factors[UnitType(kind)][UnitType(enemy)]
                )
        return Matchups(list(self.rows), values, self.settings)

    def save(self, path: Path) -> None:
        names = [UnitType(kind).name for kind in self.rows]
        Archive(KIND, VERSION, {"types": names, "made_by": self.settings}, {"values": self.values}).save(path)

    @classmethod
    def load(cls, path: Path) -> "Matchups":
        with reading(path, KIND, VERSION) as archive:
            types = [UnitType[name] for name in archive.settings["types"]]
            return cls(types, archive.arrays["values"], archive.settings["made_by"])

    @staticmethod
    @cache
    def shipped() -> "Matchups":
        return Matchups.load(SHIPPED)
