"""The whole bot uses each ability, by cases and by rule."""

import numpy as np
import pytest

from broodcase.bot.abilities.cases import AbilityCases
from broodcase.bot.abilities.table import ABILITIES
from broodcase.game.ids import Race
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.lab.abilities.fights import research_for
from tests.bot.staging import BOT, ENEMY, Stage

POLICIES = pytest.mark.parametrize("policy", ["learned", "attack-move"])
# The user, its escort, the enemy, and what shows that the ability was used.
SCENES = {
    "stim": ("marine", "marine", "hydralisk", lambda own, enemy: own.stim_timer.any()),
    "siege": (
        "tank",
        "goliath",
        "dragoon",
        lambda own, enemy: len(own.of_type(unit_named("Terran_Siege_Tank_Siege_Mode"))),
    ),
    "burrow": ("lurker", "hydralisk", "marine", lambda own, enemy: own.is_burrowed.any()),
    "mines": (
        "vulture",
        "goliath",
        "zealot",
        lambda own, enemy: len(own.of_type(unit_named("Terran_Vulture_Spider_Mine"))),
    ),
    "storm": (
        "high templar",
        "dragoon",
        "hydralisk",
        lambda own, enemy: (own.of_type(unit_named("high templar")).energy < 150).any(),
    ),
    "irradiate": ("science vessel", "goliath", "mutalisk", lambda own, enemy: enemy.irradiate_timer.any()),
    "swarm": (
        "defiler",
        "hydralisk",
        "dragoon",
        lambda own, enemy: own.is_under_dark_swarm.any() or enemy.is_under_dark_swarm.any(),
    ),
    "plague": ("defiler", "hydralisk", "mutalisk", lambda own, enemy: enemy.plague_timer.any()),
    "stasis": ("arbiter", "dragoon", "goliath", lambda own, enemy: enemy.stasis_timer.any()),
}
# The cases keep these back against an attack: steered tanks and vultures do better to kite.
KEPT_BACK = "siege", "mines"


def uses(*names):
    pairs = [(name, policy) for name in names for policy in ("learned", "attack-move")]
    return pytest.mark.parametrize(
        ("name", "policy"), [(n, p) for n, p in pairs if p != "learned" or n not in KEPT_BACK]
    )


def staged(name, policy, tmp_path):
    """Two users and their escort wait at their post. Returns the stage, and a place a little way off."""
    user, escort, *_ = SCENES[name]
    race = Race(UNITS.race[unit_named(user)])
    (build := tmp_path / "idle.yaml").write_text(f"race: {race.name}")
    in_the_open = {"entrenchment": {"line_px": 0, "mine_rows": 0}}  # nothing digs in before the enemy comes
    tuning = in_the_open | {"drops": {"transports": 0}}
    stage = Stage(str(build), map_name="far", settings={"micro": {"policy": policy}, "tuning": tuning})
    stage.match.grant(BOT, research_for(ABILITIES[name]))
    stage.spawn(BOT, escort, stage.home.centre, 6)
    for _ in range(2):
        stage.match.spawn(
            unit_named(user), BOT, *stage.home.centre, energy=200 if ABILITIES[name].is_spell else -1
        )
    stage.play(240)
    return stage, stage.terrain.waypoint(stage.units(BOT).army.centre(), stage.enemy_home.centre, 600)


@uses(*SCENES)
def test_an_ability_is_used_against_an_attack_and_not_before(name, policy, tmp_path):
    stage, outside = staged(name, policy, tmp_path)
    *_, attacker, shows = SCENES[name]
    assert not shows(stage.units(BOT), stage.units(ENEMY))
    attackers = stage.spawn(ENEMY, attacker, outside, 10)
    assert stage.play(600, lambda: shows(stage.units(BOT), stage.units(ENEMY)), lambda: stage.raid(attackers))


@uses("siege", "burrow")
def test_a_unit_that_has_dug_in_packs_up_when_the_enemy_is_gone(name, policy, tmp_path):
    stage, outside = staged(name, policy, tmp_path)
    *_, attacker, shows = SCENES[name]
    attackers = stage.spawn(ENEMY, attacker, outside, 10)
    assert stage.play(600, lambda: shows(stage.units(BOT), None), lambda: stage.raid(attackers))
    for unit in stage.units(ENEMY).army.id.tolist():
        stage.match.kill(unit)
    assert stage.play(300, lambda: not shows(stage.units(BOT), None))


@pytest.mark.parametrize(("policy", "sieges"), [("learned", False), ("attack-move", True)])
def test_only_unsteered_tanks_siege_against_a_charge(policy, sieges, tmp_path):
    stage, outside = staged("siege", policy, tmp_path)
    zealots = stage.spawn(ENEMY, "zealot", outside, 6)
    is_sieged = SCENES["siege"][-1]
    assert (
        bool(stage.play(168, lambda: is_sieged(stage.units(BOT), None), lambda: stage.raid(zealots)))
        == sieges
    )


def test_steered_tanks_siege_against_static_defence(tmp_path):
    (build := tmp_path / "all-in.yaml").write_text("{race: terran, attack_supply: 2}")
    in_the_open = {"entrenchment": {"line_px": 0, "mine_rows": 0}}
    stage = Stage(str(build), enemy_race=Race.Zerg, settings={"tuning": in_the_open})
    stage.match.grant(BOT, research_for(ABILITIES["siege"]))
    stage.spawn(ENEMY, "sunken", stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 200), 2)
    stage.spawn(BOT, "tank", stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 1000), 6)
    assert stage.play(1200, lambda: SCENES["siege"][-1](stage.units(BOT), None))


def test_a_dropped_reaver_that_is_lifted_is_set_down_again_some_way_off(monkeypatch, tmp_path):
    monkeypatch.setattr(
        AbilityCases, "values", lambda cases, ability, uses: np.ones(len(uses.key), np.float32)
    )
    (build := tmp_path / "idle.yaml").write_text("race: protoss")
    stage = Stage(str(build), map_name="far", settings={"micro": {"policy": "learned"}})
    stage.match.grant(BOT, research_for(ABILITIES["lift"]))
    for name in "reaver", "shuttle":
        stage.spawn(BOT, name, stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 600))

    def is_aboard():
        return stage.units(BOT, "reaver").transport[0] >= 0

    assert stage.play(96, is_aboard)
    assert stage.play(600, lambda: not is_aboard())  # the drop has landed
    assert stage.play(96, is_aboard)
    lifted_at = stage.units(BOT, "shuttle").centre()
    assert stage.play(160, lambda: not is_aboard())
    assert stage.units(BOT, "reaver").distance_to(*lifted_at)[0] > 100


@POLICIES
def test_lurkers_alone_burrow_to_destroy_the_enemys_base(policy, tmp_path):
    (build := tmp_path / "all-in.yaml").write_text("{race: zerg, attack_supply: 2}")
    stage = Stage(str(build), enemy_race=Race.Terran, settings={"micro": {"policy": policy}})
    stage.spawn(BOT, "lurker", stage.natural.centre, 6)
    stage.play(4000)
    assert stage.match.winner == BOT
