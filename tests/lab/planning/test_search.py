"""Planning a line against known opponents."""

from broodcase.config.builds import Build, as_yaml, load_build, whole_build
from broodcase.game.ids import Race
from broodcase.game.names import item_named, unit_named
from broodcase.lab.league.plans import modelled_timeline, plannable
from broodcase.lab.planning.economy import BASES
from broodcase.lab.planning.prospects import Outlook, Prospects, Rival, army_supply
from broodcase.lab.planning.search import Search
from broodcase.lab.planning.skills import own_values

START = whole_build("gateway_expand")


def prospects_against(name, skills=None):
    build = whole_build(name)
    rival = Rival(modelled_timeline(build, Race.Protoss), build.attack_supply or 12)
    return Prospects([rival], Outlook(own_values(skills or {}, 0)))


def planned(name, skills=None, seed=1):
    search = Search(prospects_against(name, skills), plannable([START]), seed)
    return search.run(START, whole_build(name).race, tries=3000)


def test_the_plan_has_better_prospects_than_its_start_and_is_a_build_that_can_be_read(tmp_path):
    line, chance = planned("three_gate_range")
    assert (
        chance
        > prospects_against("three_gate_range").wins_by_stage(modelled_timeline(START, Race.Protoss)).sum()
        + 0.1
    )
    (tmp_path / "line.yaml").write_bytes(as_yaml(line))
    assert load_build(tmp_path / "line.yaml").steps == line.steps
    assert planned("three_gate_range")[0] == line


def test_it_arms_early_against_a_rush_and_expands_against_a_turtle():
    rush, turtle = (
        modelled_timeline(planned(name)[0], Race.Terran) for name in ("zealot_rush", "tank_turtle")
    )
    assert army_supply(rush)[5] > army_supply(turtle)[5]
    assert turtle[9, BASES] >= 2


def test_it_makes_less_of_a_unit_that_has_done_badly():
    def dragoons(factor):
        skills = {unit_named("dragoon"): dict.fromkeys(map(unit_named, ("zealot", "dragoon")), factor)}
        return modelled_timeline(planned("three_gate_range", skills)[0], Race.Protoss)[
            13, item_named("dragoon").index
        ]

    assert dragoons(0.3) < dragoons(2) / 2


def test_only_what_the_forecast_can_judge_is_planned():
    build = Build.model_validate(
        {"race": "protoss", "steps": ["pylon", "probe", "zealot", "observer", "forge"]}
    )
    assert plannable([build]) == [item_named(name) for name in ("probe", "zealot", "forge")]
