"""Wender and Watson's three studies, and the same for the default learner. `studies` runs them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from broodcase.config.scenarios import load_scenario
from broodcase.config.studies import Variant
from broodcase.experiments import studies
from broodcase.game.names import Lookup
from broodcase.lab.training import lessons


class _Line(NamedTuple):
    """One row of the results."""

    scenario: str
    policy: str  # a preset or a baseline
    threshold: float | None = None

    def entrant(self) -> studies.Entrant:
        scenario = load_scenario(self.scenario)
        if self.policy in lessons.BASELINES:
            return studies.baseline(scenario, self.policy)
        name = self.policy if self.threshold is None else f"{self.policy} {self.threshold:.0%}"
        variant = Variant.model_validate({"preset": self.policy, "learner": {"threshold": self.threshold}})
        return studies.learner(name, scenario, variant)


def _study(scenario: str, percents: Sequence[int], *others: str) -> list[_Line]:
    sweep = [_Line(scenario, "paper", percent / 100) for percent in percents]
    return sweep + [_Line(scenario, policy) for policy in others]


_STUDIES = {
    "target-approximation": _study("target-approximation", (55, 65, 75, 85, 95), "random", "straight"),
    "damage-avoidance": _study("damage-avoidance", (35, 55, 75), "random"),
    "combined": _study("combined", (80,), "target-only", "random", "straight"),
    "default": [
        *_study("damage-avoidance", (), "default", "potential-field"),
        *_study("combined", (), "default", "potential-field"),
    ],
    "fights": [
        *_study("vulture-v-3-zealots", (), "default", "kite-script", "attack-move"),
        *_study("4-dragoons-v-6-zealots", (), "default", "kite-script", "attack-move"),
    ],
}


def tasks_for(
    names: Iterable[str], runs: int, games: int | None, score_games: int, seed: int
) -> list[studies.Task]:
    """What learns is run once for each seed. A script is run once, on twice the games."""
    lines = dict.fromkeys(line for study in map(Lookup("study", _STUDIES), names) for line in study)
    order = list(dict.fromkeys(line.scenario for line in lines))
    tasks = []
    for line in sorted(lines, key=lambda line: order.index(line.scenario)):
        learns = line.policy in ("paper", "default", "target-only")
        counts = (runs, games, score_games) if learns else (1, None, 2 * score_games)
        tasks += studies.tasks_for([line.entrant()], *counts, seed)
    return tasks
