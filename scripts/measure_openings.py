"""Prints the tables of docs/openings.md: each standard opening alone, and against attacking builds.

It takes about 7 CPU-minutes. `python scripts/measure_openings.py zerg` does one race.
"""

import sys

from loguru import logger

from broodcase.config.bot import TacticsConfig, scripted, steered
from broodcase.config.builds import load_build
from broodcase.config.tuning import Tuning
from broodcase.engine.match import Match
from broodcase.game.tables import UNITS
from broodcase.lab.arena import draw
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.lab.sides import Sides

OPENINGS = {
    "protoss": "three_gate_range four_gate_range gate_robo dragoon_expand dark_templar_expand shuttle_reaver"
    " two_gate_speed_zealots forge_fast_expand",
    "terran": "bunker_expand two_barracks_academy tank_expand two_factory_mech",
    "zerg": "nine_pool_speed overpool_hydralisks three_hatch_hydralisks twelve_hatch_mutalisks"
    " two_hatch_lurkers",
}
FIRST_TEACHERS = ["gateway_expand", "zealots_then_dragoons", "one_gate_dragoons", "dark_templar_rush"]
ATTACKS = ["zealot_rush", "four_gate_dragoons", "dark_templar_rush", "tank_push", "four_pool"]
MAPS = ["close", "medium", "far"]
SAMPLE_FRAMES = 5040, 7440, 10_080, 15_120  # a match is watched every 240 frames
SEED, FRAME_LIMIT = 5000, 24_000


def growth(name: str) -> list[str]:
    """Workers, army supply and unspent money over time, with the army kept at home."""
    cells = []

    def sample(match: Match) -> None:
        if match.number in SAMPLE_FRAMES:
            frame = match.frame(0)
            army_supply = UNITS.supply[frame.mine.army.type].sum() // 2
            cells.append(
                f"{len(frame.mine.workers)}, {army_supply}, {frame.player.minerals + frame.player.gas}"
            )

    passive = {
        "tactics": TacticsConfig(keeps_timing=False, min_attack_supply=200),
        "tuning": Tuning.model_validate({"raids": {"dark_templar": 0}}),
    }
    at_home = steered(name).model_copy(update=passive)
    play_match(load_map("medium"), [at_home, scripted("idle")], frame_limit=SAMPLE_FRAMES[-1], watch=sample)
    return cells


def results(name: str, race: str) -> list[str]:
    """A letter for each match against each opponent whose race the opening is meant for."""
    names, play_as, each = (FIRST_TEACHERS, steered, 2) if race == "protoss" else (ATTACKS, scripted, 1)
    letters = dict.fromkeys(names, "")
    for opponent, map_name, seed in draw(names, MAPS, each * len(names), SEED):
        configs = steered(name), play_as(opponent)
        if load_build(name).is_meant_for(configs[1].race):
            result = play_match(
                load_map(map_name), configs, Sides.of_seed(seed), frame_limit=FRAME_LIMIT, adjudicate=True
            )
            letters[opponent] += {0: "W", 1: "L", None: "U"}[result.winner]
    return list(letters.values())


if __name__ == "__main__":
    logger.remove()
    for race in sys.argv[1:] or OPENINGS:
        header = [*map(str, SAMPLE_FRAMES), *(FIRST_TEACHERS if race == "protoss" else ATTACKS)]
        print("\n| Opening |", " | ".join(header), "|\n|" + " --- |" * (len(header) + 1))
        for name in OPENINGS[race].split():
            print(f"| `{name}` |", " | ".join([*growth(name), *results(name, race)]), "|", flush=True)
