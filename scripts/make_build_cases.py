"""Remake the shipped build-order case base, from the winners of games between the training builds.

Every build meets every other. Then the Protoss lines that the ladder bot may follow meet each kind of danger
again, played as the bot would play them, so that their records say what it can expect of them.
"""

from itertools import product

from broodcase.cli.output import counting
from broodcase.config.arena import MAPS
from broodcase.config.builds import builds_in
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.lab.arena import match_seeds
from broodcase.lab.case_generation import Pairing, generate, pairings
from broodcase.lab.jobs import Pool

SEED = 0
LINES = (
    "balanced_attack",
    "four_gate_dragoons",
    "gateway_expand",
    "one_gate_dragoons",
    "two_gate_zealots",
    "zealots_then_dragoons",
)
DANGERS = {
    "close": (
        *("four_pool", "speed_zerglings", "marine_rush", "marines_and_medics"),
        *("zealot_rush", "balanced_attack", "dark_templar_rush"),
    ),
    "medium": ("fast_mutalisks", "tank_push", "zealot_rush", "four_gate_dragoons", "dark_templar_rush"),
    "far": ("hydralisk_bust", "gateway_expand"),
}


def schedule() -> list[Pairing]:
    training = builds_in("training")
    trials = list(product(LINES, [(danger, name) for name, dangers in DANGERS.items() for danger in dangers]))
    seeds = match_seeds(SEED, "steered cases", len(trials))
    return pairings(training, training, MAPS, 1, SEED) + [
        Pairing((line, danger), name, seed, steered=True)
        for (line, (danger, name)), seed in zip(trials, seeds, strict=True)
    ]


def main() -> None:
    matches = schedule()
    with Pool(resume=True) as pool, counting("Playing", len(matches)) as count:
        base = generate(matches, SEED, pool, count)
        base.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(base):,} cases")


if __name__ == "__main__":
    main()
