from typing import get_args

import numpy as np
import pytest

from broodcase.builds.cases import REPLAY_LINE, BuildCases
from broodcase.builds.item_counts import missing_for
from broodcase.builds.selectors import Selector, SelectorName
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from tests.builds.lines import CANNONS, GATEWAYS, game, situation

ANYTHING = np.ones(len(ITEMS), np.bool_)
BOTH = BuildCases.merge([game(GATEWAYS, "gateways"), game(CANNONS, "cannons")])


def follow(selector, made="", orders=9, seed=0, **enemy):
    rng, names = np.random.default_rng(seed), made.split()
    for _ in range(orders):
        state = situation(" ".join(names), **enemy)
        legal = np.array([missing_for(item, state.own) is None for item in ITEMS])
        names.append(selector.retrieve(state, legal, rng)[0].name)
    return " ".join(name.split("_")[-1].lower() for name in names[len(made.split()) :])


def distances(name, made, **enemy):
    selector = Selector(game("probe gateway zealot probe forge"), Race.Protoss, name, "paper")
    return {case.case: case.distance for case in selector.explain(situation(made, **enemy), ANYTHING, 9)}


def test_the_default_follows_one_winner_or_another_and_never_a_blend():
    assert {follow(Selector(BOTH, Race.Protoss), seed=seed) for seed in range(12)} == {GATEWAYS, CANNONS}


def test_the_default_replaces_what_is_lost_and_trains_on_past_the_end_of_its_cases():
    selector = Selector(game(GATEWAYS), Race.Protoss)
    assert (
        follow(selector, "probe probe probe probe gateway zealot zealot zealot", 3) == "gateway zealot zealot"
    )


@pytest.mark.parametrize(("seen", "line"), [("zergling", GATEWAYS), ("mutalisk", CANNONS)])
def test_the_default_follows_the_winner_who_saw_what_it_sees(seen, line):
    base = BuildCases.merge([game(GATEWAYS, seen="zergling"), game(CANNONS, seen="mutalisk")])
    assert follow(Selector(base, Race.Protoss), seen=seen) == line


@pytest.mark.parametrize(
    ("race", "line"), [(Race.Zerg, CANNONS), (Race.Terran, GATEWAYS), (Race.Unknown, CANNONS)]
)
def test_the_default_prefers_the_line_with_the_better_record_against_the_race(race, line):
    terran = [
        game(GATEWAYS, "gateways", enemy_race=Race.Terran),
        game(CANNONS, "cannons", enemy_race=Race.Terran),
    ]
    losses = [game("", "gateways", won=False), game("", "cannons", won=False, enemy_race=Race.Terran)]
    selector = Selector(BuildCases.merge([BOTH, *terran, *losses]), Race.Protoss)
    assert {follow(selector, seed=seed, enemy_race=race) for seed in range(5)} == {line}


@pytest.mark.parametrize(
    "other",
    [
        [game(CANNONS, REPLAY_LINE + "forge")] * 3,  # a better record, but less spent on probes and zealots
        [
            game(
                "probe probe probe gateway zealot zealot zealot zealot zealot",
                REPLAY_LINE + "lost",
                won=False,
            )
        ],
    ],
    ids=["slower", "faster but beaten"],
)
def test_among_replays_the_default_follows_the_winner_with_the_best_pace(other):
    selector = Selector(BuildCases.merge([game(GATEWAYS, REPLAY_LINE + "gateways"), *other]), Race.Protoss)
    assert {follow(selector, seed=seed) for seed in range(8)} == {GATEWAYS}


def test_a_loss_to_this_opponent_moves_the_default_on_to_a_slower_replay():
    best = REPLAY_LINE + "gateways"
    base = BuildCases.merge([game(GATEWAYS, best), game(CANNONS, REPLAY_LINE + "forge")])
    assert follow(Selector(base, Race.Protoss, history=game(GATEWAYS, best, won=False))) == CANNONS


def test_a_loss_to_this_opponent_outweighs_a_good_record_and_its_orders_are_not_reused():
    base = BuildCases.merge([BOTH, game(GATEWAYS, "gateways"), game(GATEWAYS, "gateways")])
    assert follow(Selector(base, Race.Protoss)) == GATEWAYS
    selector = Selector(base, Race.Protoss, history=game(GATEWAYS, "gateways", won=False))
    assert (follow(selector), len(selector)) == (CANNONS, len(base))


def test_a_loss_counts_against_the_lines_that_open_alike():
    twin = GATEWAYS + " zealot"
    wins = [game(GATEWAYS, "gateways")] * 3 + [game(twin, "twin")] * 3 + [game(CANNONS, "cannons")]
    selector = Selector(BuildCases.merge(wins), Race.Protoss, history=game(GATEWAYS, "gateways", won=False))
    assert follow(selector) == CANNONS


def test_a_win_against_this_opponent_is_followed_again():
    won = "probe gateway zealot zealot zealot probe probe forge cannon"
    assert follow(Selector(BOTH, Race.Protoss, history=game(won, "its own"))) == won


@pytest.mark.parametrize("name", get_args(SelectorName))
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_every_selector_retrieves_only_what_is_legal_even_in_a_state_that_no_case_has(name, preset):
    selector, rng = Selector(BOTH, Race.Protoss, name, preset), np.random.default_rng(0)
    strange = situation("gateway cybernetics_core citadel", "lurker")
    legal = np.arange(len(ITEMS)) == item_named("zealot").index
    assert {selector.retrieve(strange, legal, rng)[0].name for _ in range(20)} == {"Protoss_Zealot"}
    assert selector.retrieve(strange, ~ANYTHING, rng) is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rand", {0: 0, 1: 0, 2: 0, 3: 0, 4: 0}),
        ("nns", {0: 2, 1: 1, 2: 0, 3: 1, 4: 2}),
        ("cfs", {0: 200, 1: 150, 2: 0, 3: 100, 4: 150}),
        ("gms", {0: 200, 1: 150, 2: 0, 3: 100, 4: 150}),
        # A worker's case ignores production, a tech building's the army too; a spare worker is free.
        ("rms", {0: 0, 1: 150, 2: 0, 3: 100, 4: 50}),
        ("cns", {0: 0, 1: 150, 2: 0, 3: 100, 4: 50}),
    ],
)
def test_the_papers_distances(name, expected):
    assert distances(name, "probe gateway") == expected


def test_the_papers_cns_never_generalizes_player_tech_unless_nothing_else_is_recalled():
    selector = Selector(game("forge cannon"), Race.Protoss, "cns", "paper")
    assert [case.case for case in selector.explain(situation("forge"), ANYTHING, 9)] == [1]
    assert distances("cns", "probe gateway forge")[2] == 150


def test_cases_of_other_races_and_of_things_that_rules_make_are_left_out():
    assert len(Selector(BOTH, Race.Zerg)) == 0
    assert len(Selector(game("probe reaver scarab pylon"), Race.Protoss)) == 2
