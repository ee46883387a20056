from broodcase.bot.manager import Manager
from broodcase.lab.match import run_bots
from tests.bot.staging import BOT, Stage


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
