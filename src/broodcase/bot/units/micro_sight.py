"""Shows a frame to the navigation learner."""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.game.frame import Frame, MatchInfo
from broodcase.game.ids import UnitType, UpgradeType
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.terrain.passability import boxes_px, obstacles, passability
from broodcase.game.threats import IS_THREAT, THREATS, can_strike, upgraded_range_px
from broodcase.game.units import MAX_UNITS, UNIT_ROW, Units
from broodcase.navigation.sight import Side, Sight, Walkability
from broodcase.navigation.stance import Stance

KEYS = MAX_UNITS + 1  # the last is nobody's
STEERABLE = (UNITS.top_speed > 0) & (UNITS.ground_hits + UNITS.air_hits > 0)
STEERABLE[UnitType.Zerg_Lurker] = False  # it cannot attack while it can move
# What the learner is shown. It looks at only a few neighbours, so the rest would crowd them out.
_MATTERS = (
    (IS_THREAT | ~UNITS.is_building)
    & ~UNITS.is_spell
    & ~type_mask(
        UnitType.Zerg_Larva,
        UnitType.Zerg_Egg,
        UnitType.Zerg_Lurker_Egg,
        UnitType.Protoss_Interceptor,
        UnitType.Protoss_Scarab,
    )
)
_REFRESH_FRAMES = 48  # of the buildings and upgrades
_CLEARANCE_PX = np.array([-8, -8, 8, 8])  # round a building's left, top, right and bottom
_NOBODY = np.zeros(1, UNIT_ROW)  # stands in for a side with no units
_NOBODY["id"] = KEYS - 1


class Lookout:
    """Turns frames into the `Sight` that the learner reads, and keeps each unit's stance and goal for it."""

    def __init__(self, match: MatchInfo) -> None:
        self._ground = Walkability(passability(match.map.walkable, obstacles(match.map.neutrals)).fits)
        self._stance = np.zeros(KEYS, np.intp)
        self._goal_x, self._goal_y = np.zeros((2, KEYS), np.float32)
        self._range_px = self._enemy_range_px = THREATS.range_px
        self._enemy_upgrades = np.zeros(max(UpgradeType) + 1, np.int32)
        self._stale_frame = 0

    def assign(self, ids: Ints, stance: Stance, goal_x: Ints | int, goal_y: Ints | int) -> None:
        self._stance[ids], self._goal_x[ids], self._goal_y[ids] = stance, goal_x, goal_y

    def sight(self, frame: Frame, own: Units, dead: Sequence[int]) -> Sight:
        if frame.number >= self._stale_frame:
            self._stale_frame = frame.number + _REFRESH_FRAMES
            self._range_px = upgraded_range_px(frame.player.upgrade_level)
            standing = frame.units.buildings
            standing = standing[~standing.is_lifted & (standing.player != frame.match.neutral_id)]
            self._ground.build(boxes_px(standing.rows()) + _CLEARANCE_PX)
        if (frame.enemy_upgrades > self._enemy_upgrades).any():
            self._enemy_upgrades = np.maximum(self._enemy_upgrades, frame.enemy_upgrades)
            self._enemy_range_px = upgraded_range_px(self._enemy_upgrades)
        own_side = _side(own, self._range_px)
        ids = own_side.key
        return Sight(
            frame.number,
            own_side,
            _side(frame.enemy.where_type(_MATTERS), self._enemy_range_px),
            own_side.visible,
            self._stance[ids],
            self._goal_x[ids],
            self._goal_y[ids],
            np.array(dead, np.intp),
            self._ground,
            frame.match.latency_frames,
        )


def _side(units: Units, range_px: Ints) -> Side:
    present = np.full(max(len(units), 1), len(units) > 0)
    units = units if len(units) else Units(_NOBODY)
    types = units.type.astype(np.intp)
    columns = Side(
        units.id.astype(np.intp),
        types,
        units.x.astype(np.float32),
        units.y.astype(np.float32),
        np.maximum(units.hp + units.shields, present).astype(np.float32),  # an undetected unit shows none
        np.maximum(units.ground_cooldown, units.air_cooldown),
        units.order_target,
        range_px[types],
        present,
        can_strike(units) | ~units.is_detected & IS_THREAT[types],
        units.is_detected & ~units.is_invincible,
    )
    return Side._make(column[None] for column in columns)
