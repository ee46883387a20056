import pytest

from broodcase.config.maps import MapConfig, generate
from broodcase.engine.match import Match
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race, UnitType
from broodcase.game.names import unit_named
from broodcase.lab.adjudication import adjudicate

PLAIN = {"symmetry": "half_turn", "bases": [{"at": [7, 7], "start": True}]}
ISLANDS = PLAIN | {"ground": [{"paint": "wall", "rect": [28, 0, 8, 64]}]}


def verdict(first, second, ground=PLAIN, starts=(1, 1)):
    """`starts` says at which start each side's units stand."""
    game_map = generate(MapConfig.model_validate(ground))
    match = Match(game_map, (Race.Protoss, Race.Protoss), starts=game_map.starts)
    for player, units in enumerate((first, second)):
        for name, count in units.items():
            for _ in range(count):
                match.spawn(
                    unit_named(name),
                    player,
                    *centre_of(UnitType.Protoss_Nexus, game_map.starts[starts[player]]),
                )
    return adjudicate([match.frame(0), match.frame(1)])


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ({"zealot": 20}, {"zealot": 5}, 0),
        ({"zealot": 2}, {"zealot": 20}, 1),
        ({"zealot": 20}, {"zealot": 15}, None),
        ({"probe": 40}, {}, None),
        ({"probe": 60, "zealot": 5}, {"zealot": 8}, None),
        ({"zealot": 20}, {"mutalisk": 1}, None),
        ({"zealot": 20, "dragoon": 2}, {"mutalisk": 1}, 0),
        ({"zealot": 20}, {"dark templar": 1}, None),
        ({"zealot": 20, "observer": 1}, {"dark templar": 1}, 0),
    ],
)
def test_a_side_has_won_with_a_wide_lead_and_the_means_to_finish(first, second, winner):
    assert verdict(first, second) == winner


def test_a_side_that_is_behind_has_not_lost_while_the_leader_stays_at_home():
    assert verdict({"zealot": 20}, {"zealot": 5}, starts=(0, 1)) is None


def test_no_lead_wins_on_islands():
    assert verdict({"zealot": 40}, {}, ISLANDS) is None
