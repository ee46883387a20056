"""Remembers what has been seen, and works out where the enemy started."""

import numpy as np

from broodcase.bot.blackboard import Blackboard, Intel
from broodcase.bot.information.unseen import UnseenArmy
from broodcase.bot.manager import Manager
from broodcase.game.arrays import Bools, Ints
from broodcase.game.geometry import grown
from broodcase.game.ids import Order, Race, UnitType
from broodcase.game.map import TILE_PX
from broodcase.game.tables import IS_RESOURCE, RACES, UNITS
from broodcase.game.terrain import Base, Terrain
from broodcase.game.threats import IS_FIGHTER, upgraded_range_px
from broodcase.game.units import MAX_UNITS, UNIT_ROW, Units, put_rows
from broodcase.game.worth import WORTH
from broodcase.navigation.forecast import FightEstimator, upgrade_levels
from broodcase.navigation.matchups import Matchups

_STAYS_PUT = (UNITS.is_building & ~UNITS.can_lift) | IS_RESOURCE
_FOG_TILES = 6  # a fighter that has left its place is looked for in the fog this near to it
_AROUND = np.indices((2 * _FOG_TILES + 1,) * 2, np.int32).reshape(2, -1) - _FOG_TILES
_AROUND = _AROUND[:, np.hypot(*_AROUND).argsort(kind="stable")]  # [x or y, tile], the nearest first


class Intelligence(Manager):
    """Posts `board.intel`."""

    def start(self, board: Blackboard) -> None:
        match, self._tuning = board.frame.match, board.tuning.intelligence
        self.period_frames = self._tuning.period_frames
        self._enemy_upgrades = np.zeros_like(board.frame.enemy_upgrades)
        self._upgrades_seen = b""
        self._table = np.zeros(MAX_UNITS, UNIT_ROW)  # a unit's id is its row
        self._known = np.zeros(MAX_UNITS, np.bool_)
        self._located = np.zeros(MAX_UNITS, np.bool_)
        self._is_enemy = np.zeros(MAX_UNITS, np.bool_)
        self._resource_ids: Ints = np.zeros(0, np.intp)
        self._next_survey_frame = self._lost_worth = self._destroyed_worth = 0
        self._seen_frame = np.zeros(MAX_UNITS, np.int32)
        self._types_seen = np.zeros(len(UnitType), np.bool_)
        self._tile_seen_frame = np.full(match.map.size_tiles, -1, np.int32)
        self._enemy_race = match.enemy_race
        self._unseen = UnseenArmy(self._tuning)
        terrain = board.terrain
        self._home = home = terrain.base_at(match.start) if match.start else None
        self._bases = sorted(
            terrain.bases, key=lambda b: terrain.ground_distance(b.centre, home.centre) if home else 0
        )
        self._base_by_tile = np.full(match.map.size_tiles, -1, np.int32)
        for index, base in enumerate(self._bases):
            around = grown(UnitType.Protoss_Nexus, base.tile, self._tuning.base_margin_tiles)
            self._base_by_tile[around][terrain.area[around] == base.area] = index
        self._starts = [base for base in self._bases if base.is_start and base != home]
        self._blockers = self._find_blockers(terrain)

    def run(self, board: Blackboard) -> None:
        frame, seen = board.frame, board.frame.units
        put_rows(self._table, seen.id, seen.rows())
        self._known[seen.id] = self._located[seen.id] = True
        self._is_enemy[seen.id] = frame.match.is_enemy(seen) & ~UNITS.is_spell[seen.type]
        self._seen_frame[seen.id] = frame.number
        if dead := board.deaths.read(self):
            ids = np.array([unit for unit in dead if unit < MAX_UNITS], np.intp)
            destroyed, others = (Units(self._table, ids[self._is_enemy[ids] == its]) for its in (True, False))
            self._unseen.note_deaths(destroyed)
            self._destroyed_worth += int(WORTH[destroyed.type].sum())
            self._lost_worth += int(WORTH[others[others.player == frame.match.self_id].army.type].sum())
            self._known[ids] = False
            self._resource_ids = self._resource_ids[self._known[self._resource_ids]]
        is_survey_due = frame.number >= self._next_survey_frame
        self._note_the_missing(board, self._located if is_survey_due else self._located & self._is_enemy)

        enemy = Units(self._table, (self._known & self._is_enemy).nonzero()[0])
        self._types_seen[enemy.type] = True
        if self._enemy_race not in RACES and len(enemy):
            self._enemy_race = Race(int(UNITS.race[enemy.type[0]]))
        if is_survey_due:
            self._survey(board, enemy)
        board.intel = Intel(
            enemy=enemy,
            seen_frame=self._seen_frame[enemy.index],
            located=self._located[enemy.index],
            fresh_since_frame=frame.number - self._tuning.fresh_frames,
            types_seen=self._types_seen,
            enemy_race=self._enemy_race,
            home=self._home,
            bases=self._bases_near(frame.mine.where_type(UNITS.is_depot)),
            enemy_bases=self._enemy_bases,
            enemy_starts=tuple(self._starts),
            resources=Units(self._table, self._resource_ids),
            blockers=self._blockers,
            tile_seen_frame=self._tile_seen_frame,
            unseen_worth=self._unseen.worth,
            enemy_range_px=self._enemy_range_px,
            estimator=self._estimator,
            lost_worth=self._lost_worth,
            destroyed_worth=self._destroyed_worth,
        )

    def _survey(self, board: Blackboard, enemy: Units) -> None:
        """Bring up to date what changes slowly: ground seen, resources, enemy bases and upgrades."""
        frame = board.frame
        self._next_survey_frame = frame.number + self._tuning.survey_frames
        np.copyto(self._tile_seen_frame, frame.number, where=frame.visible)
        self._resource_ids = Units(self._table, self._known.nonzero()[0]).where_type(IS_RESOURCE).index
        self._enemy_bases = self._bases_near(enemy.buildings)
        self._narrow_starts(board, self._enemy_bases)
        if self._blockers and not self._known[list(self._blockers)].all():
            board.terrain = board.terrain.without([unit for unit in self._blockers if not self._known[unit]])
            self._blockers = self._find_blockers(board.terrain)
        self._note_upgrades(board)
        mined = self._bases_near(enemy.completed.where_type(UNITS.is_depot))
        is_watched = any(frame.visible[base.centre.tile] for base in self._enemy_bases)
        bases = len({*mined, *self._starts[:1]}) if len(self._starts) == 1 else len(mined)
        self._unseen.update(frame.number, enemy, self._enemy_race, bases, is_watched)

    def _note_upgrades(self, board: Blackboard) -> None:
        own, tuning = board.frame.player.upgrade_level, board.tuning.forecast
        np.maximum(self._enemy_upgrades, board.frame.enemy_upgrades, out=self._enemy_upgrades)
        if (upgrades := own.tobytes() + self._enemy_upgrades.tobytes()) != self._upgrades_seen:
            self._upgrades_seen = upgrades
            self._enemy_range_px = upgraded_range_px(self._enemy_upgrades)
            self._estimator = FightEstimator(
                Matchups.shipped(),
                tuning.steering_gain if board.config.micro.policy == "learned" else 0,
                upgrade_levels(own),
                upgrade_levels(self._enemy_upgrades),
                Matchups.shipped().corrected(board.config.tactics.skills),
            )

    def _note_the_missing(self, board: Blackboard, among: Bools) -> None:
        """A unit whose last place is in sight and empty has left it, or is dead if it cannot move."""
        frame, placed = board.frame, among.nonzero()[0]
        absent = Units(self._table, placed[self._seen_frame[placed] < frame.number])
        if not len(absent):
            return
        width, height = frame.visible.shape
        in_sight = frame.visible[
            np.minimum(absent.x // TILE_PX, width - 1), np.minimum(absent.y // TILE_PX, height - 1)
        ]
        missing = absent[in_sight]
        if not len(missing):
            return
        underground = missing.is_burrowed | (missing.order == int(Order.Burrowing))
        long_unseen = self._seen_frame[missing.index] < frame.number - self._tuning.burrowed_frames
        missing = missing[~underground | long_unseen]
        self._located[missing.index] = False
        self._known[missing.index[_STAYS_PUT[missing.type]]] = False
        is_fresh = self._seen_frame[missing.index] > frame.number - self._tuning.fresh_frames
        self._move_into_fog(
            board, missing[is_fresh & IS_FIGHTER[missing.type] & UNITS.can_move[missing.type]]
        )

    def _move_into_fog(self, board: Blackboard, fighters: Units) -> None:
        """A fighter that has only just stepped out of sight is taken to stand in the nearest fog.

        Otherwise the odds would swing with every step that an enemy takes back.
        """
        width, height = board.frame.visible.shape
        xs = np.clip(fighters.x[:, None] // TILE_PX + _AROUND[0], 0, width - 1)
        ys = np.clip(fighters.y[:, None] // TILE_PX + _AROUND[1], 0, height - 1)
        can_stand = board.terrain.passable[xs, ys] | UNITS.is_flyer[fighters.type, None]
        hides = can_stand & ~board.frame.visible[xs, ys]
        rows = np.flatnonzero(hides.any(axis=1))
        ids, nearest = fighters.index[rows], hides[rows].argmax(axis=1)
        self._table["x"][ids] = xs[rows, nearest] * TILE_PX + TILE_PX // 2
        self._table["y"][ids] = ys[rows, nearest] * TILE_PX + TILE_PX // 2
        self._located[ids] = True

    def _bases_near(self, buildings: Units) -> tuple[Base, ...]:
        near = {self._base_by_tile.item(x // TILE_PX, y // TILE_PX) for x, y in buildings.values("x", "y")}
        return tuple(self._bases[index] for index in sorted(near - {-1}))

    def _narrow_starts(self, board: Blackboard, enemy_bases: tuple[Base, ...]) -> None:
        if len(self._starts) < 2:
            return
        settled = [s for s in self._starts if s in enemy_bases or board.terrain.natural_of(s) in enemy_bases]
        unseen = [s for s in self._starts if not board.frame.explored[s.centre.tile]]
        self._starts = settled[:1] or unseen or self._starts[-1:]

    def _find_blockers(self, terrain: Terrain) -> tuple[int, ...]:
        if self._home is None:
            return ()
        ways = (terrain.blockers_between(self._home.centre, start.centre) for start in self._starts)
        return tuple(dict.fromkeys(unit for way in ways for unit in way))
