import pytest

from broodcase.bot.manager import Manager
from broodcase.builds.history import History
from broodcase.config.bot import BotConfig, scripted
from broodcase.game import terrain
from broodcase.game.ids import Race, UnitType
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match, run_bots
from tests.bot.staging import BOT, Stage
from tests.builds.lines import CANNONS, GATEWAYS, game


class Faulty(Manager):
    def run(self, board):
        raise ZeroDivisionError


class Patient(Manager):
    can_wait = True

    def __init__(self):
        self.frames = []

    def run(self, board):
        self.frames.append(board.frame.number)


def test_a_failing_manager_is_counted_and_the_others_play_on():
    after = Patient()
    stage = Stage(extra_managers=[Faulty(), after])
    run_bots(stage.match, [stage.bot], 600)
    assert stage.bot.summary()["errors"] == len(after.frames) == 50
    assert len(stage.units(BOT).workers) > 4


def test_a_frame_over_budget_puts_off_only_what_can_wait():
    patient = Patient()
    stage = Stage(extra_managers=[patient], budget_ms=0)
    stage.play(600)
    assert len(stage.units(BOT).workers) > 4
    assert patient.frames[:3] == [6, 18, 30]


@pytest.mark.parametrize("step", ["find_areas", "find_bases"])
def test_the_bot_plays_on_when_the_map_cannot_be_analysed(monkeypatch, step):
    stage = Stage("zealot_rush")
    monkeypatch.setattr(terrain, "_analysed", {})
    monkeypatch.setattr(terrain, step, lambda *_: 1 / 0)
    run_bots(stage.match, [stage.bot], 9000)
    assert stage.bot.summary()["errors"] == 1
    assert stage.match.winner == BOT


@pytest.mark.parametrize("junk", [22043, -1, UnitType.NONE])
def test_a_queue_slot_that_holds_no_unit_type_is_passed_over(junk):
    stage = Stage()
    for _ in range(10):
        frame = stage.match.frame(BOT)
        nexus = frame.mine.buildings.index[0]
        frame.units.table["queue"][nexus, :2] = UnitType.Protoss_Probe, junk
        frame.units.table["queue_length"][nexus] = 2
        stage.bot.step(frame)
        stage.match.step(12)
    assert stage.bot.summary()["errors"] == 0
    assert stage.bot.board.stock.supply_used == 2 * 5


@pytest.mark.parametrize("period_frames", [6, 7, 30])
def test_nothing_is_ordered_twice_whatever_the_cadence_of_the_stock(tmp_path, period_frames):
    (build := tmp_path / "one.yaml").write_text(
        "race: protoss\nsteps: [{make: probe, up_to: 8}, {make: gateway}, {make: zealot, up_to: 2}]"
    )
    stage = Stage(str(build), settings={"tuning": {"strategy": {"period_frames": period_frames}}})
    stage.match.set_money(BOT, 2000)
    stage.play(3600)
    assert [len(stage.units(BOT, name)) for name in ("probe", "gateway", "zealot")] == [8, 1, 2]


def test_a_recorded_bot_explains_cases_that_come_from_its_history(tmp_path):
    (base := game(CANNONS, "cannons", enemy_race=Race.Terran)).save(cases := tmp_path / "cases.npz")
    History("idle", None, tmp_path).retain(game(GATEWAYS, "gateways", enemy_race=Race.Terran))
    config = BotConfig.model_validate({"strategy": {"cases": cases, "history": {"read": tmp_path}}})
    configs = config, scripted("idle")
    result = play_match(load_map("close"), configs, frame_limit=1500, record_as=("bot", "idle"))
    assert result.summary()["errors"] == 0
    assert result.recorders[0].trace().recalls["case"].max() >= len(base)
