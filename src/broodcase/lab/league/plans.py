"""The trials that plan: a survey of what an opponent makes, and the search for a line that beats some."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.item_counts import IS_FIGHTER_ITEM
from broodcase.config.builds import Build
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, Item
from broodcase.game.names import plain_name
from broodcase.lab.league.contest import Contest, Contestant
from broodcase.lab.planning.economy import BASES, STAGE_FRAMES, STAGES, Economy
from broodcase.lab.planning.fights import TYPES
from broodcase.lab.planning.prospects import Outlook, Prospects, Rival
from broodcase.lab.planning.search import Search
from broodcase.lab.planning.skills import Skills, own_values
from broodcase.lab.planning.steps import as_rows
from broodcase.lab.snapshot import Snapshot

_GUESS_SPREAD = 0.15  # of the log strength of each type, between one plan and the next
_CAUTIONS, _WINNING_RATES = (0.85, 1.3), (0.04, 0.3)
_NAMING_STAGE, _OPENING_STAGE = 13, 7  # a line is named for its army at the one, and its bases at the other
_NAMED_SHARE = 0.2


class Survey(NamedTuple):
    """A match at peace, to learn what the `opponent` has at each stage when it meets the `player`."""

    opponent: Contestant
    player: Contestant
    map: str
    seed: int


class Planning(NamedTuple):
    """A search for a line that beats the `rivals`, which are of `enemy_race`. It begins from `start`."""

    start: Build
    items: Sequence[Item]
    enemy_race: Race
    rivals: Sequence[Rival]
    skills: Skills
    steering_gain: float
    tries: int
    seed: int
    map: str = ""  # it needs none


def survey(files: Snapshot, trial: Survey) -> dict[str, Any]:
    """The opponent's `timeline`."""
    started = time.process_time()
    opponent, player = (one.at_peace().reading(files) for one in (trial.opponent, trial.player))
    contest, timeline = Contest(files.map(trial.map), opponent, player, trial.seed, adjudicates=False), []
    for stage in range(STAGES):
        contest.play_to((stage + 1) * STAGE_FRAMES)
        board = contest.boards[0]
        timeline.append([*board.stock.complete.tolist(), len(board.intel.bases)])
    return {"timeline": timeline, "errors": contest.errors, "cpu_seconds": time.process_time() - started}


def plan(trial: Planning) -> dict[str, Any]:
    """The `line` that was found, as JSON data; its `family`; and the `chance` that the model gives it."""
    started, rng = time.process_time(), np.random.default_rng(trial.seed)
    outlook = Outlook(
        own_values(trial.skills, trial.steering_gain, rng.normal(0, _GUESS_SPREAD, len(TYPES))),
        *(float(np.exp(rng.uniform(*np.log(bounds)))) for bounds in (_CAUTIONS, _WINNING_RATES)),
    )
    search = Search(Prospects(trial.rivals, outlook), trial.items, trial.seed)
    line, chance = search.run(trial.start, trial.enemy_race, trial.tries)
    return {
        "line": line.model_dump(mode="json", exclude_defaults=True),
        "family": _family(modelled_timeline(line, trial.enemy_race)),
        "chance": chance,
        "cpu_seconds": time.process_time() - started,
    }


def modelled_timeline(line: Build, enemy_race: Race) -> Ints:
    return Economy(line.race).timeline(as_rows(line.steps, enemy_race))


def plannable(builds: Iterable[Build]) -> list[Item]:
    """What these builds make, but for supply, and for units whose worth the forecast does not know."""
    made = dict.fromkeys(step.make for build in builds for step in build.steps)
    return [item for item in made if not item.is_supply and (not item.supply or item.type in TYPES)]


def _family(timeline: Ints) -> str:
    """Such as "2-base dragoon zealot"."""
    supplies = timeline[_NAMING_STAGE, :BASES] * IS_FIGHTER_ITEM * [item.supply for item in ITEMS]
    main = [index for index in np.argsort(-supplies)[:2] if supplies[index] > _NAMED_SHARE * supplies.sum()]
    return " ".join(
        [f"{timeline[_OPENING_STAGE, BASES]}-base", *(plain_name(ITEMS[i].name).lower() for i in main)]
    )
