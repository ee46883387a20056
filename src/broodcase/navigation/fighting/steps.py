"""The eight steps that a unit can take, and the influence maps at the spots where they end."""

from functools import cached_property

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.tables import UNITS
from broodcase.game.threats import RADIUS_PX
from broodcase.navigation.fighting.contact import Contact
from broodcase.navigation.surroundings import compass, length

STEPS = 8
STEP_FRAMES = 10  # a step's spot is where the unit would be after this long
_COS, _SIN = compass(STEPS)
# How many eighths of a turn each step is from straight away. Left and right are alike.
EIGHTHS = np.minimum(np.arange(STEPS), STEPS - np.arange(STEPS)).astype(np.float32)[:, None]
CLEARANCE_AHEAD_PX = 192
_LOOK_PX = np.array([24, 56, 104, CLEARANCE_AHEAD_PX], np.float32)[:, None, None]
_ORDER_PX = np.array(
    [32, 32, 56, 112], np.float32
)  # by room; an order into a wall would go the long way round
_STEADINESS = 0.6  # the share of its present velocity that an enemy is expected to keep
_MARGIN_PX = 40  # influence fades over this far beyond a range


def influence(safety_px: Floats) -> Floats:
    """The share of an enemy's damage that counts at this distance outside its range."""
    share: Floats = np.minimum(np.maximum(1 - safety_px * np.float32(1 / _MARGIN_PX), 0), 1)
    return share


class Steps:
    """Step 0 leads straight away from the threats, and the others follow it clockwise.

    So nothing about a step says north or south, and all fights share its cases. Arrays are [step, unit].
    """

    def __init__(self, contact: Contact) -> None:
        self.contact, enemies = contact, contact.enemies
        nearness = 1 / (np.maximum(np.minimum(enemies.safety_px, 1000) - enemies.least_safety_px, 0) + 32)
        push = (enemies.threat + np.float32(1e-4)) * enemies.seen * nearness * nearness / enemies.distance_px
        # With no enemy in sight, they are taken to be at the goal.
        x = (enemies.dx * push).sum(axis=0) + (contact.goal_dx + np.float32(0.1)) * np.float32(1e-16)
        y = (enemies.dy * push).sum(axis=0) + contact.goal_dy * np.float32(1e-16)
        scale = -1 / length(x, y)
        self.away_x, self.away_y = x * scale, y * scale
        self.east: Floats = _COS * self.away_x - _SIN * self.away_y
        self.south: Floats = _COS * self.away_y + _SIN * self.away_x
        self.length_px = contact.speed * STEP_FRAMES
        ground = contact.sight.ground
        self._cells = ground.cells(contact.x + self.east * _LOOK_PX, contact.y + self.south * _LOOK_PX)
        free = (ground.is_free(self._cells[:3]) | contact.flies).view(np.uint8)
        self.room = free[0] * (1 + free[1] * (1 + free[2]))  # how many of the three nearer spots are open

    @property
    def order_px(self) -> Floats:
        """How far ahead each is ordered: far enough that the unit does not brake, if there is room."""
        ahead: Floats = _ORDER_PX.take(self.room)
        return ahead

    @property
    def clearance_px(self) -> Floats:
        """From the nearest wall, well along each step."""
        return self.contact.sight.ground.clearance_px(self._cells[3])

    def along(self, x: Floats, y: Floats) -> Floats:
        """The cosine of each step's angle to a vector; 0 if it has no length."""
        scale = 1 / (length(x, y) + np.float32(1e-3))
        cosine: Floats = self.east * (x * scale) + self.south * (y * scale)
        return cosine

    def _distances_px(self, dx: Floats, dy: Floats, step_px: Floats) -> Floats:
        """[point, step, unit]: from points, [point, unit], to the spots this far along each step."""
        squared = self.east * (dx * (-2 * step_px))[:, None]
        squared += self.south * (dy * (-2 * step_px))[:, None]
        squared += (dx * dx + dy * dy + (step_px * step_px + 1))[:, None]  # the 1 outweighs any rounding
        distances: Floats = np.sqrt(squared, out=squared)
        return distances

    @cached_property
    def _closer_px(self) -> Floats:
        """[enemy, step, unit]: how much nearer the enemy will be at the step's end than at its start."""
        enemies, frames = self.contact.enemies, _STEADINESS * STEP_FRAMES
        dx, dy = enemies.dx + enemies.velocity_x * frames, enemies.dy + enemies.velocity_y * frames
        closer: Floats = enemies.distance_px[:, None] - self._distances_px(dx, dy, self.length_px)
        return closer

    @cached_property
    def _safety_px(self) -> Floats:
        safety: Floats = self.contact.enemies.safety_px[:, None] - self._closer_px
        return safety

    @property
    def safety_px(self) -> Floats:
        """How far each spot is outside the range of all enemies."""
        least: Floats = self._safety_px.min(axis=0)
        return least

    @property
    def shortfall_px(self) -> Floats:
        """How far each spot is from having a target in range."""
        least: Floats = (self.contact.enemies.shortfall_px[:, None] - self._closer_px).min(axis=0)
        return least

    @cached_property
    def danger(self) -> Floats:
        """The enemy influence map: the damage per frame that could reach each spot."""
        danger: Floats = np.einsum("esu,eu->su", influence(self._safety_px), self.contact.enemies.threat)
        return danger

    @cached_property
    def danger_here(self) -> Floats:
        enemies = self.contact.enemies
        danger: Floats = (influence(enemies.safety_px) * enemies.threat).sum(axis=0)
        return danger

    @cached_property
    def elbow_room_px(self) -> Floats:
        """The ally influence map: the gap to the nearest ally that could be in the way, one body along."""
        contact, allies = self.contact, self.contact.allies
        radius_px = RADIUS_PX.take(contact.type)
        gap_px = self._distances_px(allies.dx, allies.dy, 2 * radius_px)
        in_the_way = allies.seen & (UNITS.is_flyer.take(allies.type) == contact.flies)
        gap_px -= np.where(in_the_way, RADIUS_PX.take(allies.type) + radius_px, -1000)[:, None]
        least: Floats = gap_px.min(axis=0)
        return least
