import pytest

from broodcase.builds.item_counts import after, doubled_supply, missing_for, starting
from broodcase.config.builds import builds_in, load_build
from broodcase.config.loading import shipped_names
from broodcase.game.tables import RACES

WITH_SEQUELS = [name for name in shipped_names("builds") if load_build(name).then]


def supply_reached(build, enemy_race, sees_all):
    """With no money to spare and no losses, against an enemy of whom it sees everything or nothing."""
    steps = [
        step
        for step in build.steps
        if not (step.bank or (step.unless_seen if sees_all else step.seen))
        and (not step.against or enemy_race in step.against)
    ]
    counts, supply = starting(build.race), 4
    while supply < 100:
        open_steps = (
            step
            for step in steps
            if supply >= step.at
            and counts[step.make.index] < step.up_to
            and all(counts[item.index] >= count for item, count in step.having.items())
        )
        if (step := next(open_steps, None)) is None:
            break
        counts = after(counts, missing_for(step.make, counts) or step.make)
        supply = doubled_supply(counts) // 2
    return supply


@pytest.mark.parametrize("name", [name for name in WITH_SEQUELS if load_build(name).then.endswith("_game")])
def test_no_opening_stalls_before_its_sequel_takes_over(name):
    build = load_build(name)
    for race in filter(build.is_meant_for, RACES):
        assert supply_reached(build, race, sees_all=False) >= 100, race
        assert supply_reached(build, race, sees_all=True) >= 100, race


def test_each_matchup_has_several_openings():
    builds = [load_build(name) for name in builds_in("training")]
    for race in RACES:
        for enemy_race in RACES:
            assert sum(build.race == race and build.is_meant_for(enemy_race) for build in builds) >= 6


def test_the_validation_opponents_share_no_sequel_with_any_other_build():
    assert not [name for name in builds_in("validation") if load_build(name).then]
