"""What a league stores beside its cases, and how the bot uses it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from broodcase.bot.bot import Bot
from broodcase.builds.cases import KIND, BuildCases
from broodcase.builds.learned import RESULT_ROW, Learned, LineAgainst, stage_of
from broodcase.builds.revising import with_matches
from broodcase.builds.selectors import Selector
from broodcase.cbr.archive import reading
from broodcase.config.bot import BotConfig, load_config
from broodcase.engine.match import Match
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.places import Where
from broodcase.lab.maps import load_map
from tests.builds.lines import GATEWAYS, game, situation

FIXTURE = Path(__file__).parent / "cases-v2.npz"
OPENING = "probe probe probe probe gateway probe probe probe gateway zealot zealot"
ANYTHING = np.ones(len(ITEMS), np.bool_)


def sample():
    """Zealots do better on the whole, but cannons won the games in which a spire had been seen."""
    base = BuildCases.merge([game(OPENING + " zealot", "zealots"), game(OPENING + " forge", "cannons")])
    base.cases["where"][-1] = Where.NATURAL
    results = np.zeros(40, RESULT_ROW)
    results["stage"], results["line"] = stage_of(situation(OPENING).own), [0, 1] * 20
    results["enemy"][:20], results["enemy"][20:] = (
        situation(seen="spire").enemy,
        situation(seen="zergling").enemy,
    )
    results["surprise"] = [-0.4, 0.4] * 10 + [0.4, -0.4] * 10
    chances = {
        LineAgainst(Race.Protoss, Race.Zerg, "zealots"): 0.6,
        LineAgainst(Race.Protoss, Race.Zerg, "cannons"): 0.5,
    }
    settings = {"tactics.attack_odds": 2.0, "tactics.withdraw_odds": 0.5, "tuning.since.renamed": 1.0}
    return replace(base, learned=Learned(chances, results, {Race.Protoss: settings}))


def test_the_second_version_of_the_file_opens():
    base, expected = BuildCases.load(FIXTURE), sample()
    assert (base.games, base.learned.header()) == (expected.games, expected.learned.header())
    assert np.array_equal(base.cases, expected.cases)
    assert np.array_equal(base.learned.results, expected.learned.results)


@pytest.mark.parametrize("name", ["cns", "cfs", "nns"])
@pytest.mark.parametrize(
    ("seen", "expected"),
    [("", ("zealots", 0)), ("zergling", ("zealots", 0)), ("spire", ("cannons", Where.NATURAL))],
)
def test_the_bot_changes_course_by_the_results_that_followed_like_sightings(name, seen, expected):
    selector, rng = Selector(sample(), Race.Protoss, name), np.random.default_rng(0)
    found = selector.retrieve(situation(OPENING, seen), ANYTHING, rng, line="zealots")
    assert (found.game.line, found.where) == expected


def test_it_keeps_to_its_line_when_another_is_only_a_little_better():
    selector = Selector(sample(), Race.Protoss)
    assert (
        selector.retrieve(situation(OPENING), ANYTHING, np.random.default_rng(0), "cannons").game.line
        == "cannons"
    )


def test_merged_bases_keep_each_result_with_its_line():
    other = Learned({LineAgainst(Race.Zerg, Race.Zerg, "first"): 0.1}, np.zeros(1, RESULT_ROW))
    merged = Learned.merge([other, sample().learned])
    lines = [[*merged.chances][place].line for place in merged.results["line"]]
    assert lines == ["first", *["zealots", "cannons"] * 20]


def test_further_matches_move_a_lines_chance_and_only_wins_add_cases():
    base = sample()
    line = next(iter(base.learned.chances))
    won, lost, open_ = (
        game(GATEWAYS, line.line, won, enemy_race=line.enemy_race) for won in (True, False, None)
    )
    better, worse = with_matches(base, [won, open_]), with_matches(base, [lost])
    assert worse.learned.chances[line] < base.learned.chances[line] < better.learned.chances[line]
    assert (len(better), len(worse)) == (len(base) + len(won), len(base))
    assert len(better.games) == len(worse.games) == len(base.games) + 1


def settings_in_play(config):
    bot, match = Bot(config), Match(load_map("close"), (Race.Protoss, Race.Zerg))
    bot.step(match.frame(0))
    return bot.board.config


def test_the_bot_takes_the_tuned_settings_except_those_that_the_user_gave(tmp_path):
    (path := tmp_path / "bot.yaml").write_text("tactics: {attack_odds: 1.3}")
    tactics = settings_in_play(load_config(path, cases=FIXTURE)).tactics
    assert (tactics.attack_odds, tactics.withdraw_odds) == (1.3, 0.5)


def with_settings(path, settings):
    replace(base := sample(), learned=replace(base.learned, settings={Race.Protoss: settings})).save(path)
    return load_config(cases=path)


def test_a_case_base_can_set_only_numbers_of_play(tmp_path):
    config = with_settings(
        tmp_path / "a.npz", {"race": 0, "managers.add": 1, "tactics.cases": 1, "tactics": 1}
    )
    assert settings_in_play(config).model_dump(exclude={"strategy"}) == BotConfig().model_dump(
        exclude={"strategy"}
    )


def test_a_tuned_setting_that_is_out_of_range_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.npz: a learned setting is out of range: odds"):
        Bot(with_settings(tmp_path / "a.npz", {"tuning.militia.odds": 99}))


@pytest.mark.parametrize("name", ["where", "results_line", "results_surprise", "results_enemy"])
def test_a_damaged_column_is_refused(tmp_path, name):
    with reading(FIXTURE, KIND) as archive:
        replace(archive, arrays={**archive.arrays, name: archive.arrays[name].T + 9}).save(
            tmp_path / "bad.npz"
        )
    with pytest.raises(InputError, match=r"bad\.npz: damaged"):
        BuildCases.load(tmp_path / "bad.npz")


def test_each_recall_method_of_the_default_generalizes_only_its_own_subset(tmp_path):
    text = "strategy: {neighborhoods: {subsets: {Train Worker: [workers]}, costs: {enemy army: 4}}}"
    (path := tmp_path / "bot.yaml").write_text(text)
    selector = Selector(
        game("probe gateway", seen="zergling"), Race.Protoss, **load_config(path).strategy.selector_options()
    )
    probe, gateway = sorted(selector.explain(situation(), ANYTHING, 9, "line"), key=lambda case: case.case)
    assert probe.generalized == {}
    assert gateway.generalized["enemy army"] == 4 * 25


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("neighborhoods: {costs: {enemy armies: 1}}", "did you mean 'enemy army'"),
        ("neighborhoods: {surplus: {map: 1}}", "unknown concept of counts 'map'"),
        ("neighborhoods: {losing_cost: 1}, selector: nns", "do nothing with this `selector`"),
        ("neighborhoods: {losing_cost: 1}, build: four_pool", "does nothing beside `build`"),
    ],
)
def test_neighborhoods_that_would_do_nothing_are_refused(tmp_path, text, message):
    (path := tmp_path / "bot.yaml").write_text(f"strategy: {{{text}}}")
    with pytest.raises(InputError, match=message):
        load_config(path)
