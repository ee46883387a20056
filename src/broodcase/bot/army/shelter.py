"""Defenders stay behind their static defence, so that the enemy has to fight both at once."""

import math

from broodcase.bot.army import posts
from broodcase.bot.army.engagement import Engagement, in_reach
from broodcase.bot.army.squad import Activity, Directive
from broodcase.bot.blackboard import Blackboard
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.worth import WORTH
from broodcase.navigation.stance import Stance

_AT_STAKE = UNITS.is_worker | UNITS.is_depot | posts.HOLDS_GROUND  # an attack on these is answered at once


def sheltered(board: Blackboard, contact: Engagement, directive: Directive) -> Directive:
    """The directive, or else one to wait behind the static defence until the enemy comes into its range.

    Without this, defenders go out to meet the few enemies that they see, and meet the rest alone.
    """
    if directive.activity != Activity.FIGHTING or directive.stance == Stance.RETREAT:
        return directive
    tuning, mine, enemy = board.tuning.defence, board.frame.mine, contact.enemy
    defences = mine.where_type(posts.HOLDS_GROUND).completed.within(tuning.shelter_px, *contact.centre)
    if WORTH[defences.type].sum() <= tuning.shelter_share * WORTH[mine.army.type].sum():
        return directive
    must_walk_in = (~UNITS.is_flyer[enemy.type] & UNITS.can_move[enemy.type]).all()
    at_stake = mine.where_type(_AT_STAKE)
    is_on = in_reach(defences, enemy).any() or in_reach(enemy, at_stake, board.intel.enemy_range_px).any()
    if is_on or not must_walk_in:
        return directive
    post = board.terrain.nearest_passable(_behind(defences.centre(), enemy.centre(), tuning.behind_px))
    stance = Stance.HOLD if math.dist(contact.centre, post) < tuning.sheltered_px else Stance.RETREAT
    reason = "It waits for the enemy to come into the range of its static defence."
    return Directive(
        Activity.FIGHTING, stance, post, fights=not contact.has_guns, odds=directive.odds, reason=reason
    )


def _behind(cover: Point, threat: Point, by_px: int) -> Point:
    share = by_px / max(math.dist(cover, threat), 1)
    return Point(int(cover.x + share * (cover.x - threat.x)), int(cover.y + share * (cover.y - threat.y)))
