import numpy as np
import pytest

from broodcase.bot.blackboard import Request
from broodcase.bot.macro.placement import Placement
from broodcase.game.geometry import footprint
from broodcase.game.ids import UnitType
from broodcase.game.names import item_named
from broodcase.lab.match import run_bots
from tests.bot.staging import BOT, Stage


def flood(open_tiles, start):
    reached = np.zeros_like(open_tiles)
    reached[start] = True
    while True:
        padded = np.pad(reached, 1)
        grown = open_tiles & (
            reached | padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]
        )
        if (grown == reached).all():
            return reached
        reached = grown


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("map_name", ["close", "four-corners"])
def test_a_base_built_full_walls_nothing_in(map_name, seed):
    stage, rng = Stage("idle", map_name=map_name), np.random.default_rng(seed)
    stage.play(24)
    placement = Placement(stage.bot.board)
    open_tiles = stage.terrain.passable.copy()
    open_tiles[footprint(UnitType.Protoss_Nexus, stage.home.tile)] = False
    outside = stage.natural.centre.x // 32, stage.natural.centre.y // 32
    reachable = flood(open_tiles, outside)
    placed = 0
    for name in rng.choice(["pylon", "gateway", "forge", "cannon"], 70):
        item = item_named(name)
        if tile := placement.find(stage.bot.board, Request(item, "script"), []).tile:
            assert open_tiles[footprint(item.type, tile)].all()
            open_tiles[footprint(item.type, tile)] = False
            stage.put_building(BOT, name, tile)
            run_bots(stage.match, [stage.bot], stage.match.number + 12)
            placed += 1
    assert placed > 30
    assert (flood(open_tiles, outside) == reachable & open_tiles).all()
