"""Each aimed ability as a row: how it is cast, whom it works on, and what it does.

Its energy, order, range and cooldown come from game.tables. rules/effects.py carries the effects out.
"""

from typing import NamedTuple

import numpy as np

from broodcase.engine.roster import AMMUNITION, Attack
from broodcase.engine.rules.type_data import Effect, Flight, Status, Whose
from broodcase.game.arrays import Bools
from broodcase.game.ids import BulletType as B
from broodcase.game.ids import Race
from broodcase.game.ids import TechType as T
from broodcase.game.ids import UnitType as U
from broodcase.game.tables import IS_EGG, UNITS, type_mask

_ANYTHING: Bools = np.ones(len(U), np.bool_)
_UNITS: Bools = ~UNITS.is_building
_IS_LARVA = type_mask(U.Zerg_Larva)
_GROWN: Bools = _UNITS & ~IS_EGG & ~_IS_LARVA & ~type_mask(*AMMUNITION.values())


class SpellRule(NamedTuple):
    """`SpellRule(Effect.STATUS, cast, status=Status.STASIS, ticks=131, area_px=48)` is a stasis field."""

    effect: Effect
    cast: Attack | None  # the caster's animation and the bullet; None for a spell that takes hold at once
    affects: Bools = _UNITS  # by type
    whose: Whose = Whose.ANY
    hits_air: bool = True
    area_px: int = 0  # how far its square reaches each way; 0 for a spell on one unit
    status: int = 0
    ticks: int = 0  # of 8 frames
    summons: int = 0  # a unit type
    lifetime_frames: int = 0  # of what it summons
    range_px: int | None = None  # where that is not its weapon's
    ends_late: bool = False  # its order counts as done only after the animation, and not as the spell leaves


def _cast(hit_frame: int, end_frame: int, bullet: B = B.Invisible, **flight: int) -> Attack:
    """Unless it is a projectile, it lands five frames after it leaves."""
    how = flight or {"delay_frames": 5}
    return Attack(bullet, hit_frame=hit_frame, end_frame=end_frame, lock_frame=0)._replace(**how)  # type: ignore[arg-type]


_ROCKET = {"acceleration_fine": 267, "forward_px": 25}
_GLOB = {"flight": Flight.HOMING, "acceleration_fine": 667}
_QUEEN = _cast(2, 4, B.Queen_Spell_Carrier, **_GLOB)

SPELLS = {
    T.Psionic_Storm: SpellRule(
        Effect.SPELL_DAMAGE,
        _cast(3, 4, B.Psionic_Storm, flight=Flight.STORM, delay_frames=7, linger_frames=1),
    ),
    T.Hallucination: SpellRule(Effect.HALLUCINATE, None, _GROWN, lifetime_frames=1350, range_px=224),
    T.Maelstrom: SpellRule(
        Effect.STATUS, _cast(0, 0), _UNITS & UNITS.is_organic, area_px=48, status=Status.MAELSTROM, ticks=22
    ),
    T.Feedback: SpellRule(Effect.FEEDBACK, None, _UNITS & (UNITS.max_energy > 0)),
    T.Mind_Control: SpellRule(
        Effect.MIND_CONTROL,
        None,
        _GROWN & ~type_mask(U.Terran_Vulture_Spider_Mine),
        Whose.OTHERS,
        range_px=320,
    ),
    T.Disruption_Web: SpellRule(
        Effect.FIELD, _cast(1, 1), summons=U.Spell_Disruption_Web, lifetime_frames=360
    ),
    T.Stasis_Field: SpellRule(Effect.STATUS, _cast(0, 0), area_px=48, status=Status.STASIS, ticks=131),
    T.Lockdown: SpellRule(
        Effect.STATUS,
        _cast(0, 2, B.Longbolt_Missile, flight=Flight.HOMING, linger_frames=19, **_ROCKET),
        _UNITS & UNITS.is_mechanical,
        status=Status.LOCKDOWN,
        ticks=131,
        ends_late=True,
    ),
    T.Yamato_Gun: SpellRule(
        Effect.SPELL_DAMAGE,
        _cast(43, 47, B.Yamato_Gun, flight=Flight.STRAIGHT, acceleration_fine=8533, linger_frames=27),
        _ANYTHING,
        ends_late=True,
    ),
    T.Irradiate: SpellRule(Effect.STATUS, _cast(2, 2), status=Status.IRRADIATE, ticks=75),
    T.EMP_Shockwave: SpellRule(
        Effect.EMP,
        _cast(2, 2, B.EMP_Missile, flight=Flight.STRAIGHT, linger_frames=9, **_ROCKET),
        _ANYTHING,
        area_px=64,
    ),
    T.Defensive_Matrix: SpellRule(Effect.STATUS, None, status=Status.MATRIX, ticks=168, range_px=320),
    T.Optical_Flare: SpellRule(Effect.BLIND, _cast(2, 8, B.Optical_Flare_Grenade, linger_frames=9, **_GLOB)),
    T.Restoration: SpellRule(Effect.RESTORE, _cast(2, 8)),
    T.Ensnare: SpellRule(Effect.STATUS, _QUEEN, area_px=64, status=Status.ENSNARE, ticks=75),
    T.Spawn_Broodlings: SpellRule(
        Effect.BROODLINGS,
        _QUEEN,
        _UNITS & ~UNITS.is_robotic & (UNITS.is_organic | UNITS.is_mechanical),
        hits_air=False,
        summons=U.Zerg_Broodling,
        lifetime_frames=1800,
    ),
    T.Parasite: SpellRule(Effect.PARASITE, _QUEEN),
    T.Dark_Swarm: SpellRule(Effect.FIELD, _cast(3, 3), summons=U.Spell_Dark_Swarm, lifetime_frames=900),
    T.Plague: SpellRule(
        Effect.STATUS,
        _cast(3, 3, B.Plague_Cloud, delay_frames=8, linger_frames=19),
        _ANYTHING,
        area_px=64,
        status=Status.PLAGUE,
        ticks=75,
    ),
    T.Consume: SpellRule(
        Effect.CONSUME,
        _cast(3, 3, B.Consume, delay_frames=32, linger_frames=3),
        _UNITS & (UNITS.race == Race.Zerg) & ~_IS_LARVA,
        Whose.OWN,
    ),
    # Each of these has an order of its own in rules/casting.py or rules/explosives.py, and no effect here.
    T.Recall: SpellRule(Effect.DAMAGE, None, _GROWN | type_mask(U.Zerg_Cocoon)),
    T.Scanner_Sweep: SpellRule(Effect.DAMAGE, None),
    T.Spider_Mines: SpellRule(Effect.DAMAGE, None),
    T.Nuclear_Strike: SpellRule(Effect.DAMAGE, None),
}
