"""A player's attempts to make things, less those that later clicks show to have failed.

The game greys out a button once its work has begun, and refuses a site that is taken. So the same research
ordered again, a larva picked again or a site built on again each prove that the earlier order failed.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from broodcase.builds.item_counts import PREREQUISITES, starting
from broodcase.game.ids import Order, Race, UnitType
from broodcase.game.items import ITEMS, TECH_ITEMS, UNIT_ITEMS, UPGRADE_ITEMS, Item
from broodcase.game.map import Tile
from broodcase.game.tables import UNITS
from broodcase.replays.actions import Op
from broodcase.replays.clicks import UNIT_ORDERS, WALK_FRAMES, Click

LATENCY_FRAMES = 24  # within this, a player has not yet seen the answer to a click
BURST_FRAMES = 72  # a key that is pressed again within this belongs to the same attempt
RETRY_FRAMES = 720  # how long after a building should have stood a failure may still be put right
RECENT_SITES = 32  # no more buildings than this are in doubt at once


@dataclass(slots=True, eq=False)
class Attempt:
    """One order to make something. Whether the game carried it out is still to be judged."""

    frame: int
    item: Item  # an upgrade's first level stands for whichever is next
    maker: int  # the tag of the building, larva or worker
    site: Tile | None = None
    is_repeated: bool = False  # a later click may have been the one that worked
    is_void: bool = False  # it failed, or was cancelled


@dataclass(frozen=True, slots=True)
class Unqueue:
    """The last unit in a building's queue is cancelled."""

    frame: int
    maker: int


def find_attempts(clicks: Iterable[Click], race: Race) -> list[Attempt | Unqueue]:
    """One player's attempts and cancellations in order, without those that later clicks prove failed."""
    sifter = _Sifter(race)
    for click in clicks:
        if handle := sifter.handlers.get(click.op):
            handle(click)
    _restore_prerequisites([step for step in sifter.steps if isinstance(step, Attempt)], race)
    return [step for step in sifter.steps if not (isinstance(step, Attempt) and step.is_void)]


class _Sifter:
    """Turns clicks into attempts, and marks an earlier attempt void when a click proves that it failed."""

    def __init__(self, race: Race) -> None:
        self.steps: list[Attempt | Unqueue] = []
        self.handlers: dict[int, Callable[[Click], None]] = {
            Op.TRAIN: self._train,
            Op.MORPH: self._morph,
            Op.MORPH_BUILDING: self._morph,
            Op.MERGE_ARCHON: lambda click: self._merge(click, UnitType.Protoss_Archon),
            Op.MERGE_DARK_ARCHON: lambda click: self._merge(click, UnitType.Protoss_Dark_Archon),
            Op.BUILD: self._build,
            Op.RESEARCH: self._research,
            Op.UPGRADE: self._research,
            Op.CANCEL_TRAIN: lambda click: self.steps.append(Unqueue(click.frame, click.selected[0])),
            Op.CANCEL_BUILD: self._cancel_building,
            Op.CANCEL_MORPH: self._cancel_building,
            Op.CANCEL_ADDON: self._cancel_work,
            Op.CANCEL_RESEARCH: self._cancel_work,
            Op.CANCEL_UPGRADE: self._cancel_work,
        }
        if race == Race.Terran:
            self.handlers |= dict.fromkeys(UNIT_ORDERS, self._call_off_builder)
        self._race = race
        self._trained: dict[tuple[int, Item], Attempt] = {}  # the latest, by building
        self._researched: dict[Item, Attempt] = {}
        self._morphs: dict[tuple[int, int], list[Attempt]] = defaultdict(list)  # by tag and its type then
        self._work: dict[int, Attempt] = {}  # by tag: the latest attempt, other than to train
        self._sites: list[Attempt] = []
        self._cancelled: set[int] = set()
        self._merged: set[int] = set()

    def _add(self, click: Click, item: Item, maker: int, site: Tile | None = None) -> Attempt:
        self.steps.append(attempt := Attempt(click.frame, item, maker, site))
        return attempt

    def _own(self, item: Item | None) -> Item | None:
        return item if item and item.race == self._race else None

    def _train(self, click: Click) -> None:
        item = self._own(UNIT_ITEMS.get(int.from_bytes(click.payload, "little")))
        if item and not item.is_building and UNITS.is_building[item.maker]:
            key = (click.selected[0], item)
            if (last := self._trained.get(key)) and click.frame - last.frame < BURST_FRAMES:
                last.is_repeated = True
            self._trained[key] = self._add(click, item, click.selected[0])

    def _morph(self, click: Click) -> None:
        item = self._own(UNIT_ITEMS.get(int.from_bytes(click.payload, "little")))
        if not item or item.race != Race.Zerg or item.is_placed:
            return
        for tag in click.selected:
            earlier = self._morphs[tag, item.maker]
            if earlier:
                earlier[-1].is_repeated = True
                if click.picked_frame > earlier[-1].frame + LATENCY_FRAMES:
                    _void(earlier)
            self._work[tag] = self._add(click, item, tag)
            earlier.append(self._work[tag])

    def _merge(self, click: Click, archon: UnitType) -> None:
        """The selected templar pair off, and an odd one is left."""
        if item := self._own(UNIT_ITEMS[archon]):
            tags = [tag for tag in click.selected if tag not in self._merged]
            for pair in zip(tags[::2], tags[1::2], strict=False):
                self._merged.update(pair)
                self._add(click, item, pair[0])

    def _research(self, click: Click) -> None:
        type_id = click.payload[0]
        item = self._own(
            TECH_ITEMS.get(type_id) if click.op == Op.RESEARCH else UPGRADE_ITEMS.get((type_id, 1))
        )
        if item:
            has_levels = item.kind == "upgrade" and (type_id, 2) in UPGRADE_ITEMS
            if (last := self._researched.get(item)) and (not has_levels or _is_under_way(last, click)):
                last.is_void = True
            self._researched[item] = self._work[click.selected[0]] = self._add(click, item, click.selected[0])

    def _build(self, click: Click) -> None:
        order, x, y, type_id = struct.unpack("<BHHH", click.payload)
        item = self._own(UNIT_ITEMS.get(type_id))
        if not item or order == Order.BuildingLand or not (item.is_placed or UNITS.is_addon[type_id]):
            return
        builder = click.selected[0]
        attempt = self._add(click, item, builder, Tile(x, y))
        if (last := self._work.get(builder)) and last.site:
            # A drone becomes its building, an SCV stays with it, and a probe is free at once.
            busy_frames = {Race.Zerg: click.frame + 1, Race.Terran: last.item.frames * 3 // 4}
            last.is_void |= click.frame - last.frame < busy_frames.get(self._race, LATENCY_FRAMES)
        for other in self._sites[-RECENT_SITES:]:
            if _is_under_way(other, click, RETRY_FRAMES) and _overlap(other, attempt):
                other.is_void = True
        self._work[builder] = attempt
        self._sites.append(attempt)

    def _call_off_builder(self, click: Click) -> None:
        last = self._work.get(click.selected[0])
        is_queued = click.payload[-1]
        if last and click.frame - last.frame < WALK_FRAMES and not is_queued and len(click.selected) == 1:
            last.is_void |= last.item.is_placed

    def _cancel_work(self, click: Click) -> None:
        for tag in click.selected:
            if (last := self._work.get(tag)) and _is_under_way(last, click, WALK_FRAMES):
                last.is_void = True
                _void(self._morphs[tag, last.item.maker])

    def _cancel_building(self, click: Click) -> None:
        """What a Zerg unit morphs into keeps its tag. Any other new building has a tag that is never told."""
        tag = click.selected[0]
        if tag in self._work:
            self._cancel_work(click)
        elif tag not in self._cancelled:
            self._cancelled.add(tag)
            for site in reversed(self._sites[-RECENT_SITES:]):
                has_new_tag = self._race != Race.Zerg or site.item.type == UnitType.Zerg_Extractor
                is_old_enough = click.picked_frame > site.frame
                if (
                    has_new_tag
                    and is_old_enough
                    and not site.is_void
                    and _is_under_way(site, click, WALK_FRAMES)
                ):
                    site.is_void = True
                    break


def _void(attempts: list[Attempt]) -> None:
    while attempts:
        attempts.pop().is_void = True


def _is_under_way(attempt: Attempt, click: Click, grace_frames: int = 0) -> bool:
    return click.frame < attempt.frame + attempt.item.frames + grace_frames


def _overlap(a: Attempt, b: Attempt) -> bool:
    assert a.site
    assert b.site
    across, down = b.site.x - a.site.x, b.site.y - a.site.y
    return bool(
        -UNITS.tile_width[b.item.type] < across < UNITS.tile_width[a.item.type]
        and -UNITS.tile_height[b.item.type] < down < UNITS.tile_height[a.item.type]
    )


def _restore_prerequisites(attempts: list[Attempt], race: Race) -> None:
    """Put back a void attempt that a later order needed: the game offers no button without prerequisites."""
    ready_frames = {ITEMS[index]: 0 for index in starting(race).nonzero()[0]}
    doubted: dict[Item, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        frame = attempt.frame
        for needed in PREREQUISITES[attempt.item]:
            if ready_frames.get(needed, math.inf) > frame:
                in_time = [old for old in doubted.pop(needed, ()) if old.frame + needed.frames <= frame]
                if in_time:
                    in_time[-1].is_void = False
                    ready_frames[needed] = frame
        if attempt.is_void:
            doubted[attempt.item].append(attempt)
        else:
            ready_frames.setdefault(attempt.item, frame + attempt.item.frames)
