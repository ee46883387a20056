"""What is recorded of a real match, with the shipped case bases, is what the bot really did."""

import math
from collections import Counter

import numpy as np
import pytest

from broodcase.bot.bot import Bot
from broodcase.config.bot import load_config, scripted
from broodcase.game.decisions import Fate
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.viewer.page import write_page
from tests.viewer.driving import press, text

CONFIGS = load_config(None), scripted("zealot_rush")
FRAMES = 7000


@pytest.fixture(scope="module")
def played():
    """The result, its traces, and the first bot's commands by frame and unit."""
    commands, step = {}, Bot.step

    def overheard(bot, frame):
        given = step(bot, frame)
        commands.update({(frame.number, each.unit): each for each in given if frame.match.self_id == 0})
        return given

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bot, "step", overheard)
        result = play_match(load_map("close"), CONFIGS, frame_limit=FRAMES, record_as=("a", "b"))
    return result, [recorder.trace() for recorder in result.recorders], commands


def decisions_of(trace):
    """Each unit decision, with its candidates and the sum of each one's terms."""
    owners = np.arange(len(trace.candidates)).repeat(trace.candidates["terms"])
    sums = np.bincount(owners, trace.terms["share"], len(trace.candidates))
    ends = trace.unit_decisions["candidates"].cumsum(dtype=int)[:-1]
    return zip(trace.unit_decisions, np.split(trace.candidates, ends), np.split(sums, ends), strict=True)


def test_in_every_decision_the_cases_give_the_values_and_the_best_is_chosen(played):
    result, (trace, _), _ = played
    assert result.summary()["errors"] == 0
    assert len(trace.unit_decisions) > 50
    assert not trace.unit_decisions["exploring"].any()
    for decision, candidates, sums in decisions_of(trace):
        is_open = np.isfinite(candidates["value"])
        np.testing.assert_allclose(sums[is_open], candidates["value"][is_open], atol=1e-3)
        assert candidates["value"][decision["chosen"]] == candidates["value"].max()
    cases = trace.cases[trace.cases["number"] >= 0]
    assert all(trace.header.labels[label] for label in (*cases["facet"], *cases["contents"]))


def test_the_chosen_candidate_is_the_order_that_was_given(played):
    _, (trace, _), commands = played
    checked = Counter()
    for decision, candidates, _ in decisions_of(trace):
        chosen, order = candidates[decision["chosen"]], commands.get((decision["frame"], decision["id"]))
        if order and order.type == CommandType.Attack_Unit:
            assert order.target == chosen["target"]
            checked["attacks"] += 1
        elif order and math.isfinite(chosen["heading"]):
            sample = np.searchsorted(trace.samples["frame"], decision["frame"])
            (unit,) = trace.sightings[
                (trace.sightings["sample"] == sample) & (trace.sightings["id"] == order.unit)
            ]
            heading = math.atan2(order.y - int(unit["y"]), order.x - int(unit["x"]))
            checked["moves"] += 1
            checked["that way"] += (
                order.type == CommandType.Move and math.cos(heading - chosen["heading"]) > 0.9
            )
    assert checked["attacks"] > 3
    assert checked["that way"] >= 0.9 * checked["moves"] > 3  # the edge of the map bends a few


def test_on_the_page_too_the_cases_add_up_to_each_value(played, visit, tmp_path):
    _, traces, _ = played
    write_page(traces, tmp_path / "match.html")
    unit = np.bincount(traces[0].unit_decisions["id"]).argmax()
    first = traces[0].unit_decisions["frame"][traces[0].unit_decisions["id"] == unit][0]
    page = visit(tmp_path / "match.html", f"#unit={unit}&frame={first}")
    for keys in ["n", "n", "ArrowDown"] * 4:
        value = float(text(press(page, keys), ".candidates [aria-current=true] .value"))
        shares = [float(share) for share in page.locator(".term td:last-child").all_inner_texts()]
        assert len(shares) > 1
        assert sum(shares) == pytest.approx(value, abs=0.02)
        assert page.locator(".candidates .row").first.evaluate("(row) => row.matches('.chosen')")


@pytest.mark.parametrize(("player", "sources"), [(0, {"case", "rule"}), (1, {"script"})])
def test_the_orders_that_are_said_to_have_begun_are_the_things_that_were_made(played, player, sources):
    trace = played[1][player]
    labels, begun = trace.header.labels, trace.builds[trace.builds["fate"] == Fate.BEGUN]
    own = trace.sightings[trace.sightings["player"] == trace.header.player]
    firsts = own[np.unique(own["id"], return_index=True)[1]]
    made = Counter(UnitType(kind).name for kind in firsts["type"][firsts["sample"] > 0])
    said = Counter(name for label in begun["item"] if (name := labels[label]) in UnitType.__members__)
    assert said - made == Counter()
    assert (made - said).total() <= 2  # those that began in the last few frames
    assert said["Protoss_Pylon"] > 1
    assert {labels[label] for label in begun["source"]} >= sources
    assert all(labels[label] for label in trace.builds["reason"])
    assert (begun["frame"] <= begun["ordered_frame"]).all()
    assert (begun["ordered_frame"] <= begun["settled_frame"]).all()


def test_a_squad_that_meets_the_enemy_has_a_forecast_and_a_reason(played):
    trace = played[1][0]
    asked = trace.squads[trace.squads["stance_values"] > 0]
    assert len(asked) > 0
    assert not np.isnan(asked["odds"]).any()
    for squad, values in zip(asked, trace.stance_values.reshape(len(asked), -1), strict=True):
        is_overruled = "but its job" in trace.header.labels[squad["reason"]]
        assert (values["stance"][values["value"].argmax()] != squad["stance"]) == is_overruled


def test_the_deaths_are_those_of_the_match_and_both_sides_tell_them_alike(played):
    ours, theirs = (trace.deaths[UNITS.supply[trace.deaths["type"]] > 0] for trace in played[1])
    assert len(ours) > 3
    assert set(ours["id"][ours["player"] == 1]) <= set(theirs["id"][theirs["player"] == 1])
    assert (ours["killer"] != UnitType.NONE).all()


def test_recording_leaves_a_match_as_it_was(played):
    plain = play_match(load_map("close"), CONFIGS, frame_limit=FRAMES)
    assert plain.bots[0].board.frame.units.x.tolist() == played[0].bots[0].board.frame.units.x.tolist()
