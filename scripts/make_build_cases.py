"""Remake the shipped build-order case base, from the winners of games between the training builds.

Every build meets every other. The Protoss builds, which the ladder bot learns from, meet the rushes, the
mutalisks and the dragoon attacks again on a near map, since a line that falls to those is of no use whatever
else it beats.
"""

from broodcase.cli.output import counting
from broodcase.config.builds import builds_in, load_build
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.game.ids import Race
from broodcase.lab.arena import MAPS
from broodcase.lab.case_generation import Pairing, generate, pairings
from broodcase.lab.jobs import Pool

SEED = 0
DANGERS = (
    "four_pool",
    "zealot_rush",
    "marine_rush",
    "two_hatch_mutalisks",
    "four_gate_dragoons",
    "zealots_then_dragoons",
)


def schedule() -> list[Pairing]:
    training = builds_in("training")
    protoss = [name for name in training if load_build(name).race == Race.Protoss]
    near_maps = MAPS[:2]
    return pairings(training, training, MAPS, 1, SEED) + pairings(protoss, DANGERS, near_maps, 1, SEED + 1)


def main() -> None:
    matches = schedule()
    with Pool(resume=True) as pool, counting("Playing", len(matches)) as count:
        base = generate(matches, SEED, pool, count)
        base.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(base):,} cases")


if __name__ == "__main__":
    main()
