"""Asking two build-order bases, or two tactical bases, about the situations of their own cases."""

import numpy as np

from broodcase.builds.cases import BuildCases, GameState
from broodcase.builds.explanation import legal_items
from broodcase.builds.selectors import Selector
from broodcase.errors import InputError
from broodcase.game.arrays import Ints, Records
from broodcase.game.clock import FRAMES_PER_MINUTE
from broodcase.game.ids import Race
from broodcase.game.map import Point
from broodcase.game.names import plain_name
from broodcase.lab.comparing.tally import Answers, ranges
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import FEATURES, Situation

_SITUATIONS = 1000  # at most, from each base


def ask_build_orders(first: BuildCases, second: BuildCases, seed: int) -> Answers:
    """What the default selector would make next. Only the races that both have cases for are asked about."""
    rng, bases = np.random.default_rng(seed), (first, second)
    races = [np.array([game.race for game in base.games], np.intp)[base.cases["game"]] for base in bases]
    if not len(shared := np.intersect1d(*races)):
        raise InputError("they have no race in common")
    drawn = [_sample(np.flatnonzero(np.isin(its, shared)), rng) for its in races]
    cases = np.concatenate([base.cases[rows] for base, rows in zip(bases, drawn, strict=True)])
    race_of = np.concatenate([its[rows] for its, rows in zip(races, drawn, strict=True)]).tolist()
    selectors = {race: [Selector(base, Race(race)) for base in bases] for race in shared.tolist()}
    made = np.array([_next_items(selectors[race], case) for race, case in zip(race_of, cases, strict=True)])
    traits = {
        "minute": ranges(cases["frame"] / FRAMES_PER_MINUTE, (2, 4, 6, 9)),
        "enemy": np.array([Race(race).name for race in cases["enemy_race"].tolist()]),
        "starts": ranges(cases["distance_px"], (3500, 4500), "px apart"),
    }
    return Answers(made[:, 0], made[:, 1], traits)


def _next_items(selectors: list[Selector], case: Records) -> list[str]:
    own, enemy = (case[side].astype(np.int32) for side in ("own", "enemy"))
    situation = GameState(
        own, enemy, Race(int(case["enemy_race"])), int(case["distance_px"]), bool(case["path_open"])
    )
    legal = legal_items(own)
    found = (selector.retrieve(situation, legal, np.random.default_rng(0)) for selector in selectors)
    return [plain_name(each[0].name) if each else "nothing" for each in found]


def ask_tactics(first: TacticalCases, second: TacticalCases, seed: int) -> Answers:
    """The stance that each would give a squad that has been holding."""
    rng, bases, nowhere = np.random.default_rng(seed), (first, second), Point(0, 0)
    features = np.concatenate([base.features[_sample(np.arange(len(base)), rng)] for base in bases])
    situations = [Situation(row, Stance.HOLD, nowhere, nowhere) for row in features]
    ours, theirs = (np.array([base.decide(each).name.lower() for each in situations]) for base in bases)
    traits = {
        name.replace("_", " "): ranges(column, np.linspace(low, high, 5)[1:-1].tolist())
        for (name, (low, high)), column in zip(FEATURES.items(), features.T, strict=True)
    }
    return Answers(ours, theirs, traits)


def _sample(rows: Ints, rng: np.random.Generator) -> Ints:
    return rng.choice(rows, min(len(rows), _SITUATIONS), replace=False)
