"""Remake the shipped build-order case base, from the winners of games between the training builds."""

from broodcase.cli.output import progress
from broodcase.config.builds import builds_in
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.lab.arena import MAPS
from broodcase.lab.case_generation import generate, pairings
from broodcase.lab.jobs import Pool

SEED = 0


def main() -> None:
    training = builds_in("training")
    matches = pairings(training, training, MAPS, 1, SEED)
    with Pool(resume=True) as pool, progress("Playing", len(matches)) as update:
        base = generate(matches, SEED, pool, lambda done, _: update(done, f"{done} of {len(matches)}"))
        base.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(base):,} cases")


if __name__ == "__main__":
    main()
