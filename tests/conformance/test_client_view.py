"""One set of rules, held against games recorded on OpenBW and against the embedded engine."""

from collections import defaultdict

from broodcase.bwapi.client import play_games
from broodcase.game.commands import Command
from tests.captures import CAPTURES, CaptureLink
from tests.conformance.inspector import Inspector
from tests.conformance.rules import RULES
from tests.conformance.scenes import play_all


def inspect_capture(shared, name):
    link, orders = CaptureLink(shared, name), defaultdict(list)
    for frame, *fields in link.unit_commands.tolist():
        orders[frame].append(Command(*fields))
    inspector = Inspector(RULES, dict(orders), link.facts["latency_compensation"])
    return next(play_games(link, lambda match: inspector)).agent


def assert_conform(inspectors):
    breaches = {rule.__name__: found[:3] for each in inspectors for rule, found in each.breaches.items()}
    assert breaches == {}
    assert [rule.__name__ for rule in RULES if not any(each.cases[rule] for each in inspectors)] == []


def test_the_captures_keep_and_exercise_every_rule(shared):
    assert_conform([inspect_capture(shared, name) for name in CAPTURES])


def test_the_embedded_engine_keeps_and_exercises_every_rule():
    assert_conform(play_all())
