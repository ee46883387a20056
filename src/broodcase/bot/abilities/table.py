"""Each ability that is a decision, as a row: who has it, how it is aimed, and whom it touches."""

from dataclasses import dataclass
from enum import Enum, auto

from broodcase.game.arrays import Bools
from broodcase.game.ids import CommandType, TechType, UpgradeType
from broodcase.game.ids import UnitType as U
from broodcase.game.tables import CAN_USE, IS_DEFENCE, UNITS, type_mask


class Aim(Enum):
    SELF = auto()  # it acts on its user
    SWITCH = auto()  # its user digs in, and later packs up
    OWN_PLACE = auto()  # it leaves something where its user stands
    ENEMY = auto()  # it is cast on an enemy, and may touch the units around that one
    ANYONE = auto()  # the same, on a friend or an enemy
    FERRY = auto()  # its user boards a shuttle, which sets it down further from the enemy


@dataclass(frozen=True, eq=False)
class Ability:
    """One row of `ABILITIES`. Distances are between centres.

    >>> ABILITIES["storm"].aim, ABILITIES["storm"].area_px
    (<Aim.ENEMY: 4>, 56)
    """

    name: str
    tech: TechType
    aim: Aim
    affects: Bools  # by unit type
    reach_px: int  # of the spell, or of the user's weapon
    area_px: int  # the units this near to the aim count as under the effect
    lasts_frames: int = 0  # for so long, a second use would add nothing to the units under the first
    innate_to: U | None = None  # the only type that uses it, which needs no research
    switches: tuple[CommandType, CommandType] | None = None  # the commands for on and for off
    upgrade: UpgradeType | None = None  # without which it is of no use

    @property
    def users(self) -> Bools:
        """By unit type."""
        return CAN_USE[:, self.tech] if self.innate_to is None else type_mask(self.innate_to)

    @property
    def is_spell(self) -> bool:
        return self.aim in (Aim.ENEMY, Aim.ANYONE)


_MOBILE = ~UNITS.is_building
_ON_GROUND = ~UNITS.is_flyer
_WALKING = _MOBILE & _ON_GROUND
_HOVERS = UNITS.is_worker | type_mask(U.Terran_Vulture, U.Protoss_Archon, U.Protoss_Dark_Archon)
_SIEGING, _BURROWING = (CommandType.Siege, CommandType.Unsiege), (CommandType.Burrow, CommandType.Unburrow)
_FAST_SHUTTLES = UpgradeType.Gravitic_Drive  # a slow one gains no ground on a zealot

ABILITIES = {
    ability.name: ability
    for ability in (
        Ability("stim", TechType.Stim_Packs, Aim.SELF, _MOBILE | IS_DEFENCE, 160, 224),
        Ability("siege", TechType.Tank_Siege_Mode, Aim.SWITCH, _ON_GROUND, 400, 400, switches=_SIEGING),
        Ability("burrow", TechType.Burrowing, Aim.SWITCH, _ON_GROUND, 208, 256, 0, U.Zerg_Lurker, _BURROWING),
        Ability("mines", TechType.Spider_Mines, Aim.OWN_PLACE, _WALKING & ~_HOVERS, 256, 256),
        Ability("storm", TechType.Psionic_Storm, Aim.ENEMY, _MOBILE, 288, 56, 60),
        Ability("irradiate", TechType.Irradiate, Aim.ENEMY, _MOBILE & UNITS.is_organic, 288, 24, 360),
        Ability("swarm", TechType.Dark_Swarm, Aim.ANYONE, _WALKING, 288, 88, 120),
        Ability("plague", TechType.Plague, Aim.ENEMY, _MOBILE, 288, 76, 480),
        Ability("stasis", TechType.Stasis_Field, Aim.ENEMY, _MOBILE, 288, 60, 48),
        Ability(
            "lift",
            TechType.NONE,
            Aim.FERRY,
            _ON_GROUND,
            256,
            256,
            0,
            U.Protoss_Reaver,
            upgrade=_FAST_SHUTTLES,
        ),
    )
}
# Casters that would walk into the enemy if they were sent to attack. A medic stops to heal.
IS_UNARMED_CASTER: Bools = UNITS.is_spellcaster & ~UNITS.can_attack & _MOBILE & ~type_mask(U.Terran_Medic)
