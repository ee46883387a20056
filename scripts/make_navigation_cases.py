"""Remakes the shipped navigation case bases: all three, or those named on the command line."""

import sys

from broodcase.config.scenarios import load_scenario
from broodcase.lab.training.lessons import trained
from broodcase.navigation.cases import NavigationCases
from broodcase.shipped import SHIPPED_BASES

SCENARIOS = {"fighting": "skirmishes", "navigating": "combined", "avoiding": "damage-avoidance"}
SEED = 0

if __name__ == "__main__":
    for skill in sys.argv[1:] or SCENARIOS:
        scenario = load_scenario(SCENARIOS[skill])
        base = trained(NavigationCases(scenario.settings()), scenario, scenario.training_games, SEED)
        base.save(path := SHIPPED_BASES[scenario.skill])
        print(f"{path}: {len(base):,} cases")
