"""The rules that guard against what scouting implies: detection, and static defence in the mineral lines.

Cases answer what the enemy is seen to have. These dangers must be answered before they are seen, and each
rule waits until the last moment at which its answer is still in time.
"""

from typing import NamedTuple

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Blackboard, Request
from broodcase.bot.information.dangers import AIR_RAIDERS, EnemyTech
from broodcase.builds.item_counts import after, missing_for
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.names import item_named
from broodcase.game.places import Where
from broodcase.game.tables import type_mask


class _Danger(NamedTuple):
    takes: tuple[Item, ...]  # what the enemy needs for it
    signs: tuple[Item, ...]  # without one of these it is not reckoned with


def _danger(takes: str, signs: str) -> _Danger:
    return _Danger(*(tuple(map(item_named, names.split(", "))) for names in (takes, signs)))


_HIDDEN_ATTACKERS = (
    _danger("dark templar", signs="cybernetics core"),
    _danger("lurker", signs="hydralisk den, lair"),
    _danger("wraith, cloaking field", signs="wraith"),
)
_MINES = _danger("vulture, spider mines", signs="vulture")
_MUTALISKS = _danger("mutalisk", signs="lair, extractor")
_ALWAYS_HIDDEN = type_mask(UnitType.Protoss_Dark_Templar, UnitType.Zerg_Lurker)
_DROPS = type_mask(UnitType.Protoss_Shuttle, UnitType.Terran_Dropship)

# A detector that stands, one that goes with the army, and the building that makes the second the cheaper.
_DETECTORS = {
    Race.Protoss: (item_named("cannon"), item_named("observer"), item_named("robotics facility")),
    Race.Terran: (item_named("turret"), item_named("comsat"), item_named("academy")),
}
_LAIR, _OVERLORD_SPEED = item_named("lair"), item_named("pneumatized carapace")
_COLONY = item_named("creep colony")
_AGAINST_AIR = {
    Race.Protoss: item_named("cannon"),
    Race.Terran: item_named("turret"),
    Race.Zerg: item_named("spore"),
}
_AGAINST_RAIDS = _AGAINST_AIR | {Race.Zerg: item_named("sunken")}


def precautions(board: Blackboard) -> list[Request]:
    """What these rules ask for now, the most urgent first."""
    if not board.intel.bases:
        return []
    tech = EnemyTech(board)
    total = board.stock.total
    requests = [
        Request(missing_for(item, total) or item, "rule")
        for item in _detectors(board, tech)
        if not total[item.index]
    ]
    return list(dict.fromkeys(requests + _line_defence(board, tech)))


def _detectors(board: Blackboard, tech: EnemyTech) -> list[Item]:
    """One detector in time for what may come, and one of each kind once a hidden attacker has been seen."""
    race, total, seen = board.frame.match.race, board.stock.total, board.intel.types_seen
    is_seen, has_seen_mines = (seen & _ALWAYS_HIDDEN).any(), seen[UnitType.Terran_Vulture_Spider_Mine]
    if race == Race.Zerg:  # overlords detect, but cannot keep up with an army
        return [_OVERLORD_SPEED] if (is_seen or has_seen_mines) and total[_LAIR.index] else []
    standing, moving, moving_needs = _DETECTORS[race]
    if is_seen:
        return [standing, moving]
    if has_seen_mines or (race == Race.Protoss and _is_due(board, tech, _MINES, moving)):
        return [moving]
    if total[standing.index] or total[moving.index]:
        return []
    cheapest = moving if total[moving_needs.index] else standing
    return [cheapest] if any(_is_due(board, tech, danger, cheapest) for danger in _HIDDEN_ATTACKERS) else []


def _line_defence(board: Blackboard, tech: EnemyTech) -> list[Request]:
    """The next step to a defence for the mineral line that has fewest, while that has too few."""
    race, tuning, intel, mine = (
        board.frame.match.race,
        board.tuning.precautions,
        board.intel,
        board.frame.mine,
    )
    if len(mine.workers) < tuning.least_workers:
        return []
    defence, wanted = _AGAINST_AIR[race], 0
    flyers = int(AIR_RAIDERS[intel.enemy.type].sum())
    if flyers >= tuning.least_flyers or _is_due(board, tech, _MUTALISKS, defence):
        wanted = min(1 + flyers // tuning.flyers_per_defence, tuning.most_per_line)
    elif (intel.types_seen & _DROPS).any() or (
        race != Race.Terran  # which has no building that stops vultures by itself
        and len(intel.bases) > 1
        and len(intel.enemy.of_type(UnitType.Terran_Vulture)) >= tuning.least_vultures
    ):
        defence, wanted = _AGAINST_RAIDS[race], min(1, tuning.most_per_line)
    if not wanted:
        return []
    if race == Race.Zerg and len(posts.in_mineral_lines(board, mine.of_type(_COLONY.type))):
        item = missing_for(defence, board.stock.total) or defence
    elif any(count < wanted for _, count in posts.line_defences(board, defence.type)):
        item = missing_for(defence, board.stock.total) or (_COLONY if race == Race.Zerg else defence)
    else:
        return []
    return [Request(item, "rule", Where.MINERAL_LINE if item in (defence, _COLONY) else Where.NOT_SAID)]


def _is_due(board: Blackboard, tech: EnemyTech, danger: _Danger, answer: Item) -> bool:
    """Whether the next step to the answer must be begun now, to be ready when the danger could arrive."""
    if not any(map(tech.has, danger.signs)):
        return False
    step_frames, counts = board.tuning.precautions.step_frames, board.stock.total
    ready_frame = board.frame.number + board.tuning.precautions.review_frames + answer.frames + step_frames
    while step := missing_for(answer, counts):
        ready_frame, counts = ready_frame + step.frames + step_frames, after(counts, step)
    return ready_frame >= tech.arrival_frame(*danger.takes)
