"""The bot makes the later units of each race, and keeps them fit to fight."""

from pathlib import Path

import pytest
import yaml

from broodcase.config.builds import load_build
from broodcase.game.names import item_named
from tests.bot.staging import BOT, ENEMY, Stage

OPENINGS = Path(__file__).parents[3] / "shared" / "faults"


def rich_stage(build):
    stage = Stage(str(build), map_name="far", settings={"tuning": {"drops": {"transports": 0}}})
    stage.match.set_money(BOT, 20_000, 20_000)
    return stage


@pytest.fixture
def idle_protoss(tmp_path):
    (build := tmp_path / "idle.yaml").write_text("race: protoss")
    return Stage(str(build))


def has(stage, item, count=1):
    return stage.match.number > 0 and stage.bot.board.stock.complete[item.index] >= count


@pytest.mark.parametrize(
    ("race", "names"),
    [
        ("zerg", ["lurker"]),
        ("terran", ["siege mode", "spider mines", "science vessel"]),
        ("protoss", ["shuttle", "reaver", "archon"]),
    ],
)
def test_a_build_gets_a_late_item_with_all_that_it_needs(race, names, tmp_path):
    (build := tmp_path / "late.yaml").write_text(yaml.safe_dump({"race": race, "steps": names}))
    stage = rich_stage(build)
    assert stage.play(14_000, lambda: all(has(stage, item_named(name)) for name in names))


@pytest.mark.skipif(not OPENINGS.is_dir(), reason="the reference openings are not beside the repository")
@pytest.mark.parametrize("name", ["mutalisks_into_lurkers", "siege_expand", "reaver_drop", "reaver_build"])
def test_every_item_of_a_standard_opening_is_made(name):
    opening = load_build(OPENINGS / f"{name}.yaml")
    stage, unmade = rich_stage(OPENINGS / f"{name}.yaml"), {step.make for step in opening.steps}
    stage.match.set_vitals(int(stage.units(ENEMY).buildings.id[0]), hp=100_000)  # to outlast the opening
    stage.play(
        20_000, lambda: not unmade, lambda: unmade.difference_update([i for i in unmade if has(stage, i)])
    )
    assert not unmade


@pytest.mark.parametrize(
    ("name", "column", "full"), [("reaver", "scarab_count", 5), ("carrier", "interceptor_count", 4)]
)
def test_ammunition_is_built_up_to_the_capacity_and_no_further(name, column, full, idle_protoss):
    stage = idle_protoss
    stage.match.set_money(BOT, 1000)
    stage.match.spawn(item_named(name).type, BOT, *stage.natural.centre, ammo=0)
    assert stage.play(
        1500, lambda: stage.match.number and getattr(stage.bot.board.frame.mine, column).max() == full
    )
    stage.play(48)
    assert stage.bot.board.frame.mine.queue_length.max() == 0


@pytest.mark.parametrize(
    ("has_storm", "energy", "archons"), [(True, 5, 1), (True, 100, 0), (False, 50, 0), (False, 100, 1)]
)
def test_templar_merge_only_when_their_energy_is_spent_or_useless(has_storm, energy, archons, idle_protoss):
    stage = idle_protoss
    stage.match.grant(BOT, [item_named("psionic storm")] * has_storm)
    for templar in stage.spawn(BOT, "high templar", stage.natural.centre, 3):
        stage.match.set_vitals(templar, energy=energy)
    stage.play(400)
    assert len(stage.units(BOT, "archon")) == archons
