"""From attempts to what was really made, by playing one player's production against the game's limits."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from broodcase.builds.item_counts import PREREQUISITES
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import UNIT_ITEMS, UPGRADE_ITEMS, Item
from broodcase.game.map import Tile
from broodcase.game.tables import MAX_SUPPLY, RACES, UNITS
from broodcase.game.units import QUEUE_SLOTS
from broodcase.replays.attempts import Attempt, Unqueue, find_attempts
from broodcase.replays.clicks import follow_clicks
from broodcase.replays.economy import Larvae, Purse
from broodcase.replays.rep import Participant, Replay

HORIZON_FRAMES = 21_600  # 15 minutes; by then, unseen deaths have made any count meaningless
MAX_ORDERS = 10_000
FIRST_LOSS_FRAME = 4_300  # before this, a unit that the supply does not allow was refused, not a replacement
PATIENCE_FRAMES = 360  # an order that would have to wait longer than this did not work
NEW_BASE_TILES = 18  # a depot nearer than this to another mines the same patches

# How far the estimates may be off: so much, plus this share of all that has been earned or made.
SHORTFALL = (20, 0.03)  # for one order
OVERDRAFT = (300, 0.25)  # for all orders together
UNSPENT = (1000, 0.25)
LOST_SUPPLY = (12, 0.2)


class Made(NamedTuple):
    """One thing that a player made."""

    frame: int  # when it was started; for a building, when its builder was sent
    item: Item


class BuildOrder(NamedTuple):
    """What one player of a replay made, in order, for as long as that can be told."""

    made: list[Made]
    home: Tile | None  # a tile in or near the main base
    end_frame: int  # nothing is known from here on
    end_cause: str


def recover(replay: Replay, player: Participant) -> BuildOrder:
    """The build order of one player: `recover(replay, replay.contestants[0]).made`."""
    if player not in replay.contestants or player.is_computer:
        return BuildOrder([], None, 0, "no production commands")
    actions = replay.actions
    end = min((int(actions.clock[-1]) + 1, "the game ends"), (HORIZON_FRAMES, "15 minutes have passed"))
    if len(excess := actions.clock[actions.makes & (actions.player == player.id)][MAX_ORDERS:]):
        end = min(end, (int(excess[0]), f"{MAX_ORDERS:,} orders have been given"))
    steps = find_attempts(follow_clicks(actions, player.id, end[0]), player.race)
    home = _home(steps)
    production = _Production(player.race, home)
    for step in steps:
        if isinstance(step, Unqueue):
            production.unqueue(step)
        elif cause := production.attempt(step):
            end = (step.frame, cause)
            break
    made = [
        Made(job.start, job.item) for job in production.jobs if not job.is_cancelled and job.start < end[0]
    ]
    return BuildOrder(sorted(made, key=lambda entry: entry.frame), home, *end)


def _home(steps: list[Attempt | Unqueue]) -> Tile | None:
    """The first refinery, or else the first building."""
    placed = [step for step in steps if isinstance(step, Attempt) and step.site]
    return min(placed, key=lambda step: not UNITS.is_refinery[step.item.type]).site if placed else None


@dataclass(slots=True, eq=False)
class _Job:
    item: Item
    start: int
    site: Tile | None = None
    is_cancelled: bool = False

    @property
    def end(self) -> int:
        return self.start + self.item.frames


@dataclass(slots=True, eq=False)
class _Maker:
    """A building that trains or researches."""

    ready_frame: int
    tag: int | None = None
    queue: list[_Job] = field(default_factory=list)

    @property
    def free_frame(self) -> int:
        return self.queue[-1].end if self.queue else self.ready_frame


class _Production:
    """A simulation of one player's queues, larvae, supply and money, which judges each attempt in turn."""

    def __init__(self, race: Race, home: Tile | None) -> None:
        types = RACES[race]
        self.jobs: list[_Job] = []
        self._purse = Purse()
        self._larvae = Larvae()
        self._bases = [home] if home else []
        self._pending: list[tuple[int, int]] = []  # a heap of the frame when a job ends, and its number
        self._ready_frames = {UNIT_ITEMS[types.worker]: 0, UNIT_ITEMS[types.depot]: 0}  # of the first of each
        self._makers: dict[int, list[_Maker]] = defaultdict(list, {types.depot: [_Maker(0)]})
        self._morphable: dict[int, list[int]] = defaultdict(list, {types.depot: [0]})  # heaps of ready frames
        self._morphed: set[tuple[int, int]] = set()  # tags, with the type that they were
        self._supply_used, self._supply_lost = 8, 0
        overlords = [types.supply] if race == Race.Zerg else []
        self._supply_total = int(UNITS.supply_provided[[types.depot, *overlords]].sum())

    def attempt(self, attempt: Attempt) -> str | None:
        """Start the item if the game would have. Returns the cause if nothing can be trusted from here on."""
        self._advance(attempt.frame)
        item = self._next_level(attempt.item)
        if item is None or (attempt.maker, item.maker) in self._morphed:
            return None
        if missing := [needed for needed in PREREQUISITES[item] if needed not in self._ready_frames]:
            is_first_level_again = item.level > 1
            return None if is_first_level_again else f"{item.name} is ordered with no {missing[0].name}"
        start = max([attempt.frame, *(self._ready_frames[needed] for needed in PREREQUISITES[item])])
        if item.is_placed:
            self._start(_Job(item, start, attempt.site))
        elif item.kind == "unit" and item.race == Race.Zerg:
            self._morph(attempt, start)
        elif _is_merged(item):
            self._merge(item, start)
        else:
            self._enqueue(attempt, item, start)
        return self._doubt()

    def unqueue(self, step: Unqueue) -> None:
        self._advance(step.frame)
        for maker in (maker for makers in self._makers.values() for maker in makers):
            if maker.tag == step.maker and maker.queue and maker.free_frame > step.frame:
                if (job := maker.queue[-1]).item.supply:
                    job.is_cancelled = True
                    maker.queue.pop()
                    self._purse.refund(job.item)
                    self._supply_used -= job.item.supply
                return

    def _next_level(self, item: Item) -> Item | None:
        following: Item | None = item
        while following and following.kind != "unit" and following in self._ready_frames:
            following = (
                UPGRADE_ITEMS.get((item.type, following.level + 1)) if item.kind == "upgrade" else None
            )
        return following

    def _morph(self, attempt: Attempt, start: int) -> None:
        item = attempt.item
        from_larva = item.maker == UnitType.Zerg_Larva
        if not (from_larva or self._morphable[item.maker]):
            return
        start = max(start, self._larvae.next_frame if from_larva else self._morphable[item.maker][0])
        is_sure = not attempt.is_repeated
        if start > attempt.frame + PATIENCE_FRAMES or not (item.is_building or self._affords(item, is_sure)):
            return
        if (begin := self._find_supply(item, start, is_sure, may_replace=is_sure)) is None:
            return
        if from_larva:
            self._larvae.take(begin)
        else:
            heappop(self._morphable[item.maker])
        self._morphed.add((attempt.maker, item.maker))
        self._start(_Job(item, begin))

    def _merge(self, item: Item, start: int) -> None:
        templar = self._morphable[item.maker]
        if len(templar) >= 2 and sorted(templar)[1] <= start + PATIENCE_FRAMES:
            self._start(_Job(item, max(start, heappop(templar), heappop(templar))))

    def _enqueue(self, attempt: Attempt, item: Item, start: int) -> None:
        makers = self._makers[item.maker]
        if not makers:
            return
        maker = next((known for known in makers if known.tag == attempt.maker), None)
        # An unknown tag belongs to a building that has no tag yet or, failing that, replaces a lost one.
        maker = maker or min(makers, key=lambda other: (other.tag is not None, other.free_frame))
        maker.tag = attempt.maker
        maker.queue = [job for job in maker.queue if job.end > attempt.frame]
        if max(start, maker.ready_frame) > attempt.frame + PATIENCE_FRAMES:
            return
        begin: int | None = max(start, maker.free_frame)
        if item.kind == "unit" and not item.is_building:
            # Only money tells how many presses of a held key worked, so allow a shortfall for the last alone.
            is_sure = not attempt.is_repeated and len(maker.queue) < 2
            if len(maker.queue) == QUEUE_SLOTS or not self._affords(item, is_sure):
                return
            may_replace = is_sure and attempt.frame > FIRST_LOSS_FRAME
            begin = self._find_supply(item, max(start, maker.free_frame), is_sure, may_replace)
        if begin is not None:
            maker.queue.append(_Job(item, begin))
            self._start(maker.queue[-1])

    def _affords(self, item: Item, is_sure: bool) -> bool:
        return self._purse.shortfall(item) <= (_allowance(SHORTFALL, self._purse.earned) if is_sure else 0)

    def _find_supply(self, item: Item, start: int, may_wait: bool, may_replace: bool) -> int | None:
        """When there is supply for the item: now, once more has been built, or because units have died."""
        lacking = self._supply_used + _supply_taken(item) - self._supply_total
        if lacking <= 0 or _supply_taken(item) <= 0:
            return start
        coming = 0
        for end, number in sorted(self._pending):
            coming += _supply_given(self.jobs[number].item)
            is_enough = min(coming, MAX_SUPPLY - self._supply_total) >= lacking
            if is_enough and end <= start + PATIENCE_FRAMES * may_wait:
                return max(start, end)
        if not may_replace:
            return None
        self._supply_lost += lacking
        self._supply_used -= lacking
        return start

    def _start(self, job: _Job) -> None:
        item = job.item
        heappush(self._pending, (job.end, len(self.jobs)))
        self.jobs.append(job)
        self._purse.pay(item)
        self._supply_used += _supply_taken(item)
        self._ready_frames[item] = min(job.end, self._ready_frames.get(item, job.end))
        if item.kind == "unit":
            heappush(self._morphable[item.type], job.end)
        if item.is_building:
            self._makers[item.type].append(_Maker(job.end))
            if item.type == UnitType.Zerg_Hatchery:
                self._larvae.add_hatchery(job.end)
        if item.is_placed and item.race != Race.Protoss:
            self._purse.workers -= 1

    def _advance(self, frame: int) -> None:
        while self._pending and self._pending[0][0] <= frame:
            job = self.jobs[heappop(self._pending)[1]]
            self._purse.advance(job.end)
            if job.item.kind == "unit" and not job.is_cancelled:
                self._finish(job)
        self._purse.advance(frame)

    def _finish(self, job: _Job) -> None:
        item, purse = job.item, self._purse
        self._supply_total = min(MAX_SUPPLY, self._supply_total + _supply_given(item))
        purse.workers += bool(UNITS.is_worker[item.type]) or item.maker == UnitType.Terran_SCV
        purse.refineries += bool(UNITS.is_refinery[item.type])
        is_depot = job.site and UNITS.is_depot[item.type]
        if job.site and is_depot and all(math.dist(job.site, base) > NEW_BASE_TILES for base in self._bases):
            self._bases.append(job.site)
            purse.bases += 1

    def _doubt(self) -> str | None:
        purse = self._purse
        if purse.overdrawn > _allowance(OVERDRAFT, purse.earned):
            return "more is spent than the workers can have mined"
        if purse.minerals > _allowance(UNSPENT, purse.earned):
            return "far less is spent than the workers would have mined"
        if self._supply_lost > _allowance(LOST_SUPPLY, self._supply_used):
            return "the supply shows that many units have died"
        return None


def _allowance(limit: tuple[int, float], total: float) -> float:
    return limit[0] + limit[1] * total


def _supply_taken(item: Item) -> int:
    is_morph = item.kind == "unit" and item.race == Race.Zerg
    return 0 if _is_merged(item) else item.supply - int(UNITS.supply[item.maker]) * is_morph


def _is_merged(item: Item) -> bool:
    return item.kind == "unit" and item.type in (UnitType.Protoss_Archon, UnitType.Protoss_Dark_Archon)


def _supply_given(item: Item) -> int:
    if item.kind != "unit":
        return 0
    return int(UNITS.supply_provided[item.type]) * (
        item.maker not in (UnitType.Zerg_Hatchery, UnitType.Zerg_Lair)
    )
