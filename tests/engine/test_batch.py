import copy
import pickle

import numpy as np
import pytest

from broodcase.engine.batch import Batch
from broodcase.errors import InputError
from broodcase.game.commands import Command, attack, attack_move, move
from broodcase.game.ids import CommandType, Order, UnitType
from broodcase.game.names import item_named
from broodcase.lab.maps import flat_map, load_map
from tests.engine.scenes import Scene

DRAGOON, ZERGLING = UnitType.Protoss_Dragoon, UnitType.Zerg_Zergling


def fight(batch, games, seeds):
    """The two sides start in the two mains, and meet on the way."""
    first, second = (32 * np.array(start) for start in load_map("close").starts)
    batch.reset(games, [(DRAGOON, 0, *first)] * 3 + [(ZERGLING, 1, *second)] * 7, seeds)
    batch.command(
        [
            (game, *attack_move(unit, *(first if unit >= 3 else second)))
            for game in games
            for unit in range(10)
        ]
    )


def test_a_seed_gives_the_same_game_alone_in_a_batch_and_in_memory_used_before():
    many, one = Batch(load_map("close"), 6, 10), Batch(load_map("close"), 1, 10)
    fight(many, range(6), range(6))
    many.step(1500)
    assert many.over.all()
    assert len({tuple(hp) for hp in many.hp.tolist()}) > 1
    for seed in range(6):
        fight(one, [0], seed)
        for _ in range(15):
            one.step(100)
        assert (one.units[0].tolist(), one.number[0]) == (many.units[seed].tolist(), many.number[seed])


def test_each_player_has_its_own_latency_and_each_game_its_own_pace():
    batch = Batch(flat_map(), 2, 2, latency_frames=(3, 0))
    batch.reset([0, 1], [(DRAGOON, 0, 100, 100), (DRAGOON, 1, 900, 900)], 0)
    batch.command([(game, *move(unit, 500, 500)) for game in range(2) for unit in range(2)])
    batch.step(np.array([2, 3]))
    assert (batch.order == Order.Move).tolist() == [[False, True], [True, True]]


def test_research_is_kept_by_game():
    batch = Batch(flat_map(), 2, 2, (0, 0), research=([item_named("singularity_charge")], []))
    batch.set_research(1, 0, [])
    batch.reset([0, 1], [(DRAGOON, 0, 100, 100), (UnitType.Terran_Barracks, 1, 340, 100)], 0)
    batch.command([(game, *attack(0, 1)) for game in range(2)])
    batch.step(50)
    assert (batch.x[:, 0] == 100).tolist() == [True, False]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((UnitType.Hero_Gantrithor, 0, 100, 100), "does not model Hero_Gantrithor"),
        ((UnitType.Protoss_Scarab, 0, 100, 100), "give a Protoss_Reaver its ammo"),
        ((DRAGOON, 0, 100, 100, 0, 0, -1, -1, 1), "Protoss_Dragoon cannot burrow"),
        ((999, 0, 100, 100), "999 is not a unit type"),
        ((DRAGOON, 5, 100, 100), "players are 0 and 1"),
        ((DRAGOON, 0, 100, 9000), "no room for Protoss_Dragoon"),
        ((DRAGOON, 0), "rows of type, player, x, y"),
    ],
)
def test_a_unit_that_cannot_be_placed_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        Batch(flat_map(), 1, 1).reset(0, [row], 0)


def test_commands_that_are_not_modelled_are_counted_by_name():
    scene = Scene()
    dragoon = scene.put("dragoon", 0, 100, 100)
    flag = Command(CommandType.Place_COP, dragoon)
    scene.match.command(0, [flag, flag, *[move(dragoon, 900, 900)._replace(extra=1)] * 20])
    scene.step()
    assert scene.match.unmodelled == {"Place_COP": 2, "more than 16 queued orders for one unit": 3}


@pytest.mark.parametrize(
    "tables", [(), (2,), (4,)], ids=["one for all", "one for each masked", "one for every game"]
)
def test_a_mask_of_booleans_resets_the_masked_games(tables):
    batch = Batch(flat_map(), 4, 2)
    units = np.broadcast_to([(DRAGOON, 0, 100, 100), (DRAGOON, 1, 900, 900)], (*tables, 2, 4))
    batch.reset(np.array([False, False, True, True]), units, np.arange(*tables) if tables else 0)
    assert batch.exists.any(axis=1).tolist() == [False, False, True, True]


@pytest.mark.parametrize("games", [[True, False], [4], [0.5]])
def test_games_that_do_not_exist_are_refused(games):
    with pytest.raises(InputError, match="numbers below 4, or by a mask of 4 booleans"):
        Batch(flat_map(), 4, 1).reset(games, [(DRAGOON, 0, 100, 100)], 0)


def test_a_carrier_gets_room_for_its_interceptors_while_other_games_go_on():
    alone, batch = Batch(load_map("close"), 1, 10), Batch(load_map("close"), 2, 10)
    for games in alone, batch:
        fight(games, [0], 3)
        games.step(100)
    batch.reset(1, [(UnitType.Protoss_Carrier, 0, 500, 500), (ZERGLING, 1, 600, 500)], 0)
    for games in alone, batch:
        games.step(1500)
    assert (batch.winner[1], batch.ammo[1, 0], batch.exists[1].sum()) == (0, 4, 1)
    assert batch.units[0].tolist() == alone.units[0].tolist()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))]
)
def test_a_copy_made_in_mid_fight_goes_on_identically_and_apart(duplicate):
    batch = Batch(load_map("close"), 3, 10)
    fight(batch, range(2), range(2))
    batch.reset(2, [(UnitType.Protoss_Carrier, 0, 500, 500), (UnitType.Zerg_Ultralisk, 1, 600, 500)], 0)
    batch.step(200)
    other = duplicate(batch)
    batch.step(1500)
    assert other.number.tolist() == [200] * 3
    expected = batch.units.tolist(), batch.number.tolist()
    del batch
    other.step(1500)
    assert (other.units.tolist(), other.number.tolist()) == expected
