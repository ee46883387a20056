"""Remakes the shipped navigation case bases: all three, or those named on the command line.

Each is trained in NAME.partial.npz in the present folder, so a stopped run goes on where it was.
"""

import sys
from pathlib import Path

from broodcase.config.scenarios import load_scenario
from broodcase.lab.training import generalist, lessons
from broodcase.lab.training.checkpoints import checkpointed
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.preset import fighting
from broodcase.shipped import SHIPPED_BASES

SCENARIOS = {"navigating": "combined", "avoiding": "damage-avoidance"}
SEED = 0


def make(skill: str) -> None:
    scenario = None if skill == "fighting" else load_scenario(SCENARIOS[skill])
    partial = Path(f"{skill}.partial.npz")
    settings = scenario.settings() if scenario else fighting()
    base = NavigationCases.load(partial) if partial.exists() else NavigationCases(settings)
    if base.settings != settings:
        sys.exit(f"{partial} was begun with other settings; remove it to start again")
    if scenario:
        rounds = lessons.train(base, scenario, scenario.training_games, SEED)
    else:
        rounds = generalist.train_on_random_armies(base, SEED)
    for _ in checkpointed(rounds, base, partial):
        pass
    base.save(SHIPPED_BASES[skill])
    partial.unlink()
    print(f"{SHIPPED_BASES[skill]}: {len(base):,} cases")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("fighting", *SCENARIOS):
        make(name)
