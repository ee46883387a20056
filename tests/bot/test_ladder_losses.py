"""The causes of losses against real bots, each staged on the embedded engine."""

import math

import pytest

from broodcase.bot.army import posts
from broodcase.bot.army.jobs.main_army import Attack
from broodcase.bot.army.squad import Activity
from broodcase.bot.strategy import parity
from broodcase.bot.strategy.scripted import ScriptedStrategy
from broodcase.config.bot import BotConfig, scripted
from broodcase.config.builds import Build
from broodcase.game import commands
from broodcase.game.ids import Order, Race
from broodcase.game.names import item_named
from broodcase.game.worth import WORTH
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.navigation.stance import Stance
from tests.bot.staging import BOT, ENEMY, Stage

STAYS_HOME = {"tactics": {"min_attack_supply": 200}}
LEARNED = {"micro": {"policy": "learned"}}


def guarding(army, settings=None, map_name="medium"):
    """A bot that makes nothing, with a natural and this army at its post; and the post."""
    stage = Stage(
        build_of(Race.Protoss), Race.Protoss, map_name, settings=STAYS_HOME | LEARNED | (settings or {})
    )
    for player in BOT, ENEMY:
        stage.match.grant(player, [item_named("singularity charge")])
    stage.put_building(BOT, "nexus", stage.natural.tile)
    stage.play(48)
    post = posts.rally_point(stage.bot.board, at_natural=True)
    for name, count in army.items():
        stage.spawn(BOT, name, post, count)
    stage.play(240)
    return stage, post


@pytest.fixture(autouse=True)
def builds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for race in Race.Protoss, Race.Zerg:
        (tmp_path / build_of(race)).write_text(f"race: {race.name}\n")


def build_of(race):
    return f"nothing_{race.name}.yaml"


def glimpse(stage, place):
    """Show the bot what is at a place, for a moment."""
    (eye,) = stage.spawn(BOT, "observer", place)
    stage.play(24)
    stage.match.kill(eye)


def outside(stage, post, px):
    return stage.terrain.waypoint(post, stage.enemy_home.centre, px)


def test_an_enemy_that_steps_back_into_the_fog_still_counts():
    stage, post = guarding({"dragoon": 4})
    seen = stage.spawn(ENEMY, "dragoon", outside(stage, post, 290), 3)
    stage.play(24)
    stage.match.command(ENEMY, [commands.move(unit, *outside(stage, post, 700)) for unit in seen])
    assert stage.play(200, lambda: not len(stage.bot.board.frame.enemy))
    stage.play(48)
    assert sorted(stage.bot.board.intel.threats.id.tolist()) == sorted(seen)


def test_guards_do_not_follow_a_bait_into_the_army_behind_it():
    stage, post = guarding({"dragoon": 6, "zealot": 4})
    army = stage.spawn(ENEMY, "dragoon", outside(stage, post, 640), 12)
    stage.match.command(ENEMY, [commands.hold_position(unit) for unit in army])
    glimpse(stage, outside(stage, post, 640))
    stage.play(400)  # by now they may be anywhere
    (bait,) = stage.spawn(ENEMY, "dragoon", outside(stage, post, 250))
    stage.play(24)
    stage.match.command(ENEMY, [commands.move(bait, *outside(stage, post, 640))])
    stage.play(600)
    own = stage.units(BOT).army
    assert len(own) == 10
    assert own.distance_to(*post).max() < 260


def test_guards_that_have_gone_ahead_are_called_back_and_not_left_to_fight_alone():
    stage, post = guarding({"dragoon": 8})
    enemies = stage.spawn(ENEMY, "dragoon", outside(stage, post, 560), 10)
    stage.match.command(ENEMY, [commands.hold_position(unit) for unit in enemies])
    glimpse(stage, outside(stage, post, 560))
    stage.play(96)
    stage.spawn(BOT, "dragoon", outside(stage, post, 320), 2)
    stage.play(420)
    assert len(stage.units(BOT).army) == 10
    assert stage.units(BOT).army.distance_to(*post).max() < 260


def test_melee_units_wait_behind_the_guns_once_the_enemy_is_known_to_have_guns():
    stage, post = guarding({"dragoon": 9, "zealot": 4})

    def lead_of_the_zealots_px():
        way_in = outside(stage, post, 200)
        dragoons, zealots = (
            stage.units(BOT, name).distance_to(*way_in).mean() for name in ("dragoon", "zealot")
        )
        return dragoons - zealots

    stage.play(300)
    before = lead_of_the_zealots_px()
    stage.spawn(ENEMY, "dragoon", stage.enemy_home.centre, 3)
    glimpse(stage, stage.enemy_home.centre)
    stage.spawn(BOT, "dragoon", post)
    stage.play(700)
    assert before > 0 > lead_of_the_zealots_px()


def test_outmatched_defenders_of_the_natural_fall_back_to_the_mains_choke():
    stage, post = guarding({"dragoon": 4})
    enemies = stage.spawn(ENEMY, "dragoon", outside(stage, post, 420), 14)
    stage.match.command(ENEMY, [commands.attack_move(unit, *post) for unit in enemies])

    def retreats():
        return [squad for squad in stage.bot.board.squads if squad.stance == Stance.RETREAT]

    assert stage.play(240, retreats)
    assert retreats()[0].goal == posts.inside_choke(stage.bot.board, stage.home)


def test_workers_run_from_a_mass_of_zealots_while_dragoons_kite_them():
    def most_workers_fighting(hopeless_odds):
        stage = Stage(
            build_of(Race.Protoss),
            Race.Protoss,
            settings=LEARNED | {"tuning": {"militia": {"hopeless_odds": hopeless_odds}}},
        )
        stage.spawn(BOT, "probe", stage.home.centre, 12)
        stage.spawn(BOT, "dragoon", stage.home.centre, 2)
        stage.play(240)
        zealots = stage.spawn(
            ENEMY, "zealot", stage.terrain.waypoint(stage.home.centre, stage.natural.centre, 300), 10
        )
        fighting = []
        for _ in range(8):
            stage.raid(zealots)
            stage.play(24)
            fighting.append((stage.units(BOT).workers.order == Order.AttackUnit).sum())
        return max(fighting)

    assert most_workers_fighting(0.75) + 6 <= most_workers_fighting(0)


def test_the_unseen_army_of_a_one_base_enemy_is_reckoned_with():
    blind = BotConfig.model_validate({"scouting": {"at_workers": 200}} | STAYS_HOME)
    enemy = scripted("three_gate_range").model_copy(update={"scouting": blind.scouting})
    ours, theirs = play_match(load_map("far"), (blind, enemy), frame_limit=8400).bots
    army = WORTH[theirs.board.frame.mine.army.type].sum()
    assert not len(ours.board.intel.enemy.army)
    assert 0.7 * army < ours.board.intel.unseen_worth < 1.4 * army


@pytest.mark.parametrize(("enemy_army", "expands"), [(3, True), (14, False)])
def test_an_expansion_waits_only_while_the_army_is_the_smaller(enemy_army, expands):
    wants_a_lead = {"tuning": {"intelligence": {"army_share": 0}, "parity": {"share": 1.5}}} | STAYS_HOME
    line = ScriptedStrategy(
        Build.model_validate({"race": "protoss", "steps": ["nexus"]}), "greed", all_rules=True
    )
    stage = Stage(enemy_race=Race.Protoss, map_name="far", settings=wants_a_lead, strategy=line)
    stage.match.set_money(BOT, 0)
    stage.spawn(BOT, "dragoon", stage.home.centre, 3)
    stage.spawn(ENEMY, "dragoon", stage.enemy_home.centre, enemy_army)
    glimpse(stage, stage.enemy_home.centre)
    stage.match.set_money(BOT, 1000)
    assert stage.play(900, lambda: len(stage.units(BOT, "nexus")) > 1) == expands


def test_zerg_makes_sunken_colonies_against_an_army_that_it_has_seen():
    stage = Stage(enemy_race=Race.Protoss, map_name="far", settings={"race": "zerg"} | STAYS_HOME)
    stage.play(4800)
    stage.spawn(ENEMY, "zealot", stage.enemy_home.centre, 16)
    stage.spawn(BOT, "overlord", stage.enemy_home.centre)
    assert stage.play(2000, lambda: len(stage.units(BOT, "sunken")) >= 3)


@pytest.mark.parametrize(
    ("seen", "is_behind"),
    [
        ({"zealot": 2, "gateway": 2}, True),
        ({"zealot": 2, "gateway": 2, "assimilator": 1}, False),
        ({"zealot": 3, "assimilator": 1}, True),
        ({"zealot": 3, "dragoon": 1}, False),
    ],
)
def test_an_all_in_of_zealots_calls_for_a_whole_army(seen, is_behind):
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "far")
    for name, count in seen.items():
        stage.spawn(ENEMY, name, stage.enemy_home.centre, count)
    stage.spawn(BOT, "zealot", stage.home.centre, seen["zealot"])
    glimpse(stage, stage.enemy_home.centre)
    assert (parity.army_deficit(stage.bot.board) > 0) == is_behind


def test_a_line_that_has_no_pool_gets_one_when_zerglings_come():
    stage = Stage(strategy=ScriptedStrategy(Build(race=Race.Zerg), "greedy", True), settings={"race": "zerg"})
    stage.spawn(ENEMY, "zergling", outside(stage, stage.home.centre, 900), 8)
    stage.spawn(BOT, "overlord", outside(stage, stage.home.centre, 900))
    stage.match.set_money(BOT, 200)
    assert stage.play(480, lambda: len(stage.units(BOT, "spawning pool")))


@pytest.mark.parametrize(
    ("settings", "attacks"), [({}, True), ({"tactics": {"min_attack_supply": 36}}, False)]
)
def test_a_line_says_when_its_army_is_ready_unless_the_settings_do(tmp_path, settings, attacks):
    (tmp_path / "early.yaml").write_text("race: protoss\nready_supply: 8\n")
    stage = Stage("early.yaml", settings=settings)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 4)
    stage.play(120)
    assert isinstance(stage.squad("main army").job, Attack) == attacks


def test_an_attack_goes_for_an_outlying_base_before_the_natural():
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "medium")
    natural = stage.terrain.natural_of(stage.enemy_home)
    taken = stage.home, stage.natural, stage.enemy_home, natural
    here = stage.terrain.waypoint(natural.centre, stage.home.centre, 700)
    outpost = min(
        (b for b in stage.terrain.bases if b not in taken), key=lambda b: math.dist(b.centre, natural.centre)
    )
    for base in natural, outpost:
        stage.put_building(ENEMY, "nexus", base.tile)
        stage.spawn(BOT, "observer", base.centre)
    stage.spawn(BOT, "dragoon", here, 20)
    assert math.dist(here, natural.centre) < math.dist(here, outpost.centre)
    stage.play(144)
    assert stage.squad("main army").job.target == outpost.centre


def marching(settings=None):
    """A bot whose twenty dragoons have set out across the far map."""
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "far", settings=LEARNED | (settings or {}))
    stage.put_building(ENEMY, "nexus", stage.terrain.natural_of(stage.enemy_home).tile)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 20)
    return stage


def test_an_army_that_crosses_the_map_in_a_line_is_never_strung_out():
    def greatest_depth_px(settings):
        stage, depths_px = marching({"tuning": {"squads": settings}}), []
        for _ in range(10):
            stage.play(96)
            depths_px.append(stage.units(BOT, "dragoon").distance_to(*stage.enemy_home.centre).std())
        return max(depths_px)

    assert greatest_depth_px({}) < 0.75 * greatest_depth_px({"line_from_units": 100})


def test_a_column_that_meets_an_army_forms_up_before_it_attacks():
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "far", settings=LEARNED)
    enemies = stage.spawn(ENEMY, "dragoon", outside(stage, stage.natural.centre, 1250), 10)
    stage.match.command(ENEMY, [commands.hold_position(unit) for unit in enemies])
    for px in range(300, 900, 30):
        stage.spawn(BOT, "dragoon", outside(stage, stage.natural.centre, px))
    stage.spawn(BOT, "observer", outside(stage, stage.natural.centre, 1250))

    def forms_up():
        main = stage.squad("main army")
        return main and (main.activity, main.stance) == (Activity.REGROUPING, Stance.RETREAT)

    stage.play(24)
    assert stage.play(240, forms_up)


def test_reinforcements_make_for_the_main_army_and_not_for_its_target():
    stage = marching()
    stage.play(500)
    stage.spawn(BOT, "dragoon", stage.home.centre, 3)
    stage.play(72)
    main, late = stage.squad("main army"), stage.squad("reinforcements 1")
    army = stage.units(BOT)
    assert math.dist(late.goal, army[army.has_id(main.ids)].centre()) < 250
    assert math.dist(late.goal, main.job.target) > 800


@pytest.mark.parametrize(("minerals_per_worker", "expands"), [(130, False), (400, True)])
def test_a_base_that_will_soon_be_mined_out_calls_for_a_fresh_one(minerals_per_worker, expands):
    line = ScriptedStrategy(Build.model_validate({"race": "protoss"}), "nothing", all_rules=True)
    tuning = {"strategy": {"minerals_per_worker": minerals_per_worker}}
    stage = Stage(map_name="far", settings={"tuning": tuning}, strategy=line)
    stage.spawn(BOT, "probe", stage.home.centre, 36)
    stage.match.set_money(BOT, 1000)
    assert stage.play(900, lambda: len(stage.units(BOT, "nexus")) > 1) == expands


def test_attacking_lurkers_dig_out_when_the_enemy_stays_beyond_their_reach():
    stage = Stage(
        build_of(Race.Zerg), Race.Terran, "far", settings=LEARNED | {"tactics": {"min_attack_supply": 8}}
    )
    place = outside(stage, stage.natural.centre, 900)
    lurkers = stage.spawn(BOT, "lurker", place, 12)
    stage.spawn(BOT, "overlord", place)
    stage.match.command(BOT, [commands.burrow(unit) for unit in lurkers])
    marines = stage.spawn(ENEMY, "marine", outside(stage, place, 290), 2)
    stage.match.command(ENEMY, [commands.hold_position(unit) for unit in marines])
    assert stage.play(600, lambda: not len(stage.units(ENEMY, "marine")))
