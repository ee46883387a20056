"""Works out from what has been scouted where it is unsafe, and when a kind of enemy could first arrive."""

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.builds.item_counts import PREREQUISITES, of_units, with_inferred
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, RACES, UNITS, type_mask
from broodcase.game.threats import IS_FIGHTER

AIR_RAIDERS = type_mask(UnitType.Zerg_Mutalisk, UnitType.Terran_Wraith, UnitType.Protoss_Scout)
_PROMISES_AIR_RAIDERS = AIR_RAIDERS | type_mask(UnitType.Zerg_Spire)
_TO_DARK_TEMPLAR = UnitType.Protoss_Citadel_of_Adun, UnitType.Protoss_Templar_Archives
_GAS_PER_FRAME = 0.2  # from one refinery with three workers
_PX_PER_FRAME = 5  # about what a dark templar, a lurker or a mutalisk makes good across a map


def air_raiders_are_known(board: Blackboard) -> bool:
    """Whether flyers that kill workers have been seen, or the spire that makes them."""
    return bool((board.intel.types_seen & _PROMISES_AIR_RAIDERS).any())


def is_overrun(board: Blackboard, place: Point, radius_px: int) -> bool:
    """Whether enemy fighters were lately this near to a place, and would not easily be beaten there."""
    intel, mine, tuning = board.intel, board.frame.mine, board.tuning.production
    lately = intel.seen_since(board.frame.number - tuning.danger_frames)
    if not len(enemy := lately.army.within(radius_px, *place)):
        return False
    guards = mine[IS_FIGHTER[mine.type] & mine.is_completed].within(tuning.danger_px, *place)
    return board.forecast(guards, enemy).odds < tuning.safe_odds


class EnemyTech:
    """What the enemy is known to have, and how soon it could have more.

        tech = EnemyTech(board)
        if tech.has(item_named("citadel")):
            deadline = tech.arrival_frame(item_named("dark templar"))

    The enemy is taken to make each step as soon as it can. Three things put that off: a building that was
    seen unfinished, each step that has not been seen at all, and the gas that it has spent on other things.
    """

    def __init__(self, board: Blackboard) -> None:
        self._board, self._tuning = board, board.tuning.precautions
        self._known = with_inferred(of_units(board.intel.types_seen.astype(np.int32))) > 0

    def has(self, item: Item) -> bool:
        """Whether it has been seen, or is proved by what has."""
        return bool(self._known[item.index])

    def arrival_frame(self, *items: Item) -> int:
        """The first frame on which a unit that takes all these items could be at the player's base."""
        if all(map(self.has, items)):
            return 0
        steps: dict[Item, int] = {}
        ready = max(self._ready_frame(item, steps) for item in items)
        intel = self._board.intel
        others = intel.enemy[~np.isin(intel.enemy.type, [s.type for s in steps if s.kind == "unit"])]
        refineries = max(int(UNITS.is_refinery[others.type].sum()), 1)
        gas_frames = UNITS.gas[others.type].sum() / (_GAS_PER_FRAME * refineries)
        home = intel.home.centre if intel.home else self._board.frame.mine.centre()
        walks_px = (self._board.terrain.ground_distance(home, start.centre) for start in intel.enemy_starts)
        walk_px = min((px for px in walks_px if np.isfinite(px)), default=0)
        is_on_its_way = all(self.has(step) for step in steps if step.is_building)
        return int(ready + walk_px / _PX_PER_FRAME + (0 if is_on_its_way else gas_frames))

    def _ready_frame(self, item: Item, steps: dict[Item, int]) -> int:
        """When it could be done. `steps` gathers that for all that it needs."""
        tuning = self._tuning
        if item.kind == "unit" and item.type in RACES[item.race][:2]:
            return tuning.opening_frames
        if item not in steps:
            ready = item.frames + max(self._ready_frame(needed, steps) for needed in PREREQUISITES[item])
            if not self.has(item):
                is_for_templar = item.type in _TO_DARK_TEMPLAR and item.is_building
                delay = tuning.templar_step_frames if is_for_templar else tuning.unseen_step_frames
                ready += delay * (item.is_building or item.kind != "unit")
            elif item.is_building:
                ready = self._as_last_seen(item) or min(ready, self._board.frame.number)
            steps[item] = ready
        return steps[item]

    def _as_last_seen(self, building: Item) -> int | None:
        """When a building that was last seen unfinished is done, judged by its health."""
        intel = self._board.intel
        is_alike = intel.enemy.type == building.type
        alike = intel.enemy[is_alike]
        if not len(alike) or alike.is_completed.any():
            return None
        share_left = 1 - (alike.hp + alike.shields) / FULL_HEALTH[building.type]
        return int((intel.seen_frame[is_alike] + share_left * building.frames).min())
