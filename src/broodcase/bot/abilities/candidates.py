"""The uses of an ability that units have to choose from, described without naming a unit type."""

from typing import NamedTuple

import numpy as np

from broodcase.bot.abilities.table import Ability, Aim
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import UnitType
from broodcase.game.tables import TECHS
from broodcase.game.threats import MAX_LIFE, THREATS
from broodcase.game.worth import WORTH

NOTICE_PX = 160  # an ability is thought of when an enemy is at most this far beyond its reach
ATTRIBUTES = ("enemy_worth", "own_worth", "gap", "aim", "closing", "enemy_range", "health", "uses_left")
_WALK_PX = 64  # a caster goes this far to get in reach
_FERRY_PX = 160  # a shuttle comes this far for a passenger
_STIM_COST_HP = 10
_WORTH_PER_POINT = (WORTH / MAX_LIFE).astype(np.float32)
_RANGE_PX = THREATS.range_px.max(axis=1).astype(np.float32)


class AbilitySight(NamedTuple):
    """What one side sees, in one game or many. Every array is [game, unit]."""

    key: Ints  # names the unit from one decision to the next; in a match it is its id
    type: Ints
    x: Floats
    y: Floats
    velocity_x: Floats
    velocity_y: Floats
    life: Floats  # hit points and shields
    energy: Ints
    mines: Ints
    order: Ints
    is_firing: Bools
    is_stimmed: Bools
    is_burrowed: Bools
    is_own: Bools  # and out in the open, where it can take orders
    is_enemy: Bools  # and in sight, detected and open to harm
    is_retreating: Bools


class Uses(NamedTuple):
    """One row for each use that some unit could make now. Its other choice is always "not now"."""

    game: Ints  # a row of the sight
    user: Ints  # a column of the sight
    target: Ints  # a column; the user's own where the ability has no target
    key: Ints  # the user's
    is_under: Bools  # [candidate, unit]: under the effect, and not under an earlier use
    enemy_worth: Floats  # under the effect, in minerals; a hurt unit counts for less
    own_worth: Floats
    gap_px: Floats  # from the user to the nearest enemy that the ability affects
    aim_px: Floats  # from the user to the target
    closing: Floats  # pixels a frame towards the user, of the enemy aimed at or else the nearest
    enemy_range_px: Floats  # of that same enemy
    longest_range_px: Floats  # of any enemy in sight
    life: Floats  # the user's, like the rest
    health: Floats  # from 0 to 1
    uses_left: Floats  # that its energy or its mines would allow; for a lift, 1 if it could fire instead
    is_firing: Bools
    is_on: Bools  # sieged or burrowed
    has_prospect: Bools  # an enemy is in reach, or one that is near is moving

    def attributes(self, ability: Ability) -> Floats:
        """[candidate, attribute], in the order of `ATTRIBUTES`."""
        # Any enemy with the range can shoot a mine before it has dug in.
        range_px = self.longest_range_px if ability.aim == Aim.OWN_PLACE else self.enemy_range_px
        columns = (
            np.log1p(self.enemy_worth / 100),
            np.log1p(self.own_worth / 100),
            self.gap_px / ability.reach_px,
            self.aim_px / ability.reach_px,
            self.closing,
            range_px / ability.reach_px,
            self.health,
            self.uses_left,
        )
        return np.stack(columns, axis=1).astype(np.float32)


def candidates(ability: Ability, sight: AbilitySight, is_free: Bools, is_covered: Bools) -> Uses | None:
    """The uses open to the units that are free. `is_covered` marks those under an earlier use."""
    game, user = np.nonzero(is_free & ability.users[sight.type] & _is_ready(ability, sight))
    if not len(game):
        return None
    is_affected = ability.affects[sight.type] & (WORTH[sight.type] > 0)
    is_open = is_affected & ~is_covered & (sight.is_own | sight.is_enemy)
    distance_px = _distances_px(sight, game, user)
    enemy_px = np.where((sight.is_enemy & is_affected)[game], distance_px, np.float32(1e5))
    nearest, gap_px = enemy_px.argmin(axis=1), enemy_px.min(axis=1)
    is_near = enemy_px <= ability.reach_px + NOTICE_PX
    is_moving = (sight.velocity_x != 0) | (sight.velocity_y != 0)
    has_prospect = (gap_px <= ability.reach_px) | (is_near & is_moving[game]).any(axis=1)
    is_on = sight.is_burrowed[game, user] | (sight.type[game, user] == UnitType.Terran_Siege_Tank_Siege_Mode)

    if ability.is_spell:
        can_aim = is_open if ability.aim == Aim.ANYONE else is_open & sight.is_enemy
        in_reach = can_aim[game] & (distance_px <= ability.reach_px + _WALK_PX) & (distance_px > 0)
        row, target = np.nonzero(in_reach & is_near.any(axis=1, keepdims=True))
        from_aim_px = _distances_px(sight, game[row], target)
    elif ability.aim == Aim.FERRY:
        is_ferry = sight.is_own & is_free & (sight.type == UnitType.Protoss_Shuttle)
        row, target = np.nonzero(
            is_ferry[game] & (distance_px <= _FERRY_PX) & is_near.any(axis=1, keepdims=True)
        )
        from_aim_px = distance_px[row]
    else:
        row = np.flatnonzero(is_near.any(axis=1) | is_on)
        target, from_aim_px = user[row], distance_px[row]
    if not len(row):
        return None

    game, user = game[row], user[row]
    is_under = is_open[game] & (from_aim_px <= ability.area_px)
    worth = (sight.life * _WORTH_PER_POINT[sight.type])[game] * is_under
    focus = game, np.where(sight.is_enemy[game, target], target, nearest[row])
    dx, dy = sight.x[game, user] - sight.x[focus], sight.y[game, user] - sight.y[focus]
    life = sight.life[game, user]
    return Uses(
        game=game,
        user=user,
        target=target,
        key=sight.key[game, user],
        is_under=is_under,
        enemy_worth=(worth * sight.is_enemy[game]).sum(axis=1),
        own_worth=(worth * sight.is_own[game]).sum(axis=1),
        gap_px=np.minimum(gap_px[row], 2 * (ability.reach_px + NOTICE_PX)),
        aim_px=distance_px[row, target],
        closing=(dx * sight.velocity_x[focus] + dy * sight.velocity_y[focus]) / np.hypot(dx, dy).clip(1),
        enemy_range_px=_RANGE_PX[sight.type[focus]],
        longest_range_px=(_RANGE_PX[sight.type] * sight.is_enemy).max(axis=1)[game],
        life=life,
        health=life / MAX_LIFE[sight.type[game, user]],
        uses_left=_uses_left(ability, sight)[game, user].astype(np.float32),
        is_firing=sight.is_firing[game, user],
        is_on=is_on[row],
        has_prospect=has_prospect[row],
    )


def _uses_left(ability: Ability, sight: AbilitySight) -> Floats | Ints | Bools:
    if ability.aim == Aim.FERRY:
        return ~sight.is_firing
    cost = int(TECHS.energy[ability.tech])
    return sight.energy / cost if cost else sight.mines


def _is_ready(ability: Ability, sight: AbilitySight) -> Bools:
    if ability.aim == Aim.SWITCH:
        return sight.is_own
    if ability.aim == Aim.FERRY:
        return sight.is_own & ~sight.is_retreating
    if ability.aim == Aim.SELF:
        return sight.is_own & ~sight.is_stimmed & (sight.life > _STIM_COST_HP)
    can_pay = sight.energy >= TECHS.energy[ability.tech] if ability.is_spell else sight.mines > 0
    is_ready: Bools = sight.is_own & ~sight.is_burrowed & can_pay
    return is_ready


def _distances_px(sight: AbilitySight, game: Ints, unit: Ints) -> Floats:
    """From each of these units to every unit of its game."""
    dx, dy = sight.x[game] - sight.x[game, unit, None], sight.y[game] - sight.y[game, unit, None]
    distances: Floats = np.sqrt(dx * dx + dy * dy)
    return distances
