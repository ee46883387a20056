"""Whole games under random orders, most of them illegal, on the checked build."""

import copy
import pickle
import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from broodcase.engine.catalog import IS_MODELLED
from broodcase.engine.kernel import CHECKED_VARIABLE
from broodcase.engine.match import Match
from broodcase.game.commands import Command, make
from broodcase.game.ids import CommandType, EventType, Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.tables import CAN_USE, RACES, UNITS
from broodcase.lab.maps import load_map

ODD = [-(2**31), -1, 0, 1, 233, 255, 256, 9999, 10_000, 32_000, 2**31 - 1]
ON_TARGET = [
    CommandType[name]
    for name in ("Attack_Unit", "Right_Click_Unit", "Gather", "Repair", "Load", "Unload", "Follow")
]
ON_POINT = [
    CommandType[name]
    for name in ("Move", "Attack_Move", "Attack_Move", "Patrol", "Unload_All_Position", "Set_Rally_Position")
]
SPECIAL_BUILDINGS = {
    Race.Terran: [
        UnitType.Terran_Bunker,
        UnitType.Terran_Nuclear_Silo,
        UnitType.Terran_Comsat_Station,
        UnitType.Terran_Factory,
    ],
    Race.Zerg: [
        UnitType.Zerg_Nydus_Canal,
        UnitType.Zerg_Nydus_Canal,
        UnitType.Zerg_Greater_Spire,
        UnitType.Zerg_Hydralisk_Den,
    ],
    Race.Protoss: [UnitType.Protoss_Pylon, UnitType.Protoss_Shield_Battery, UnitType.Protoss_Photon_Cannon],
}


@pytest.fixture(autouse=True)
def checked_build(monkeypatch):
    monkeypatch.setenv(CHECKED_VARIABLE, "1")


def random_command(rng, frame):
    own = rng.randrange(len(frame.mine))
    unit, kind, x, y = (
        int(column[own]) for column in (frame.mine.id, frame.mine.type, frame.mine.x, frame.mine.y)
    )
    target = int(rng.choice(frame.units.id))
    tile_x, tile_y = x // 32 + rng.randint(-6, 6), y // 32 + rng.randint(-6, 6)
    items = [item for item in ITEMS if item.maker == kind]
    chance = rng.random()
    if chance < 0.1:
        return Command(rng.randint(-1, 47), *(rng.choice([*ODD, unit, unit, target]) for _ in range(5)))
    if chance < 0.3:
        return Command(
            rng.randrange(44), unit, target, tile_x, tile_y, rng.choice([0, 0, 0, 4, 5, rng.randrange(234)])
        )
    abilities = np.flatnonzero(CAN_USE[kind]).tolist()
    if chance < 0.6 and abilities:
        how = rng.choice(
            [CommandType.Use_Tech, CommandType.Use_Tech_Position, *[CommandType.Use_Tech_Unit] * 2]
        )
        return Command(
            how, unit, target, x + rng.randint(-200, 200), y + rng.randint(-200, 200), rng.choice(abilities)
        )
    if chance < 0.7 and items:
        item = rng.choice(items)
        return (
            Command(CommandType.Build, unit, -1, tile_x, tile_y, item.type)
            if item.is_placed
            else make(unit, item)
        )
    if chance < 0.85:
        return Command(rng.choice(ON_TARGET), unit, target, extra=rng.random() < 0.2)
    width, height = frame.match.map.size_px
    return Command(
        rng.choice(ON_POINT), unit, -1, rng.randrange(width), rng.randrange(height), rng.random() < 0.2
    )


def boxes(units):
    kinds = units.type
    return (
        units.x - UNITS.left[kinds],
        units.y - UNITS.up[kinds],
        units.x + UNITS.right[kinds],
        units.y + UNITS.down[kinds],
    )


def check(frame, known):
    assert min(frame.player.minerals, frame.player.gas, frame.player.supply_used) >= 0
    mine = frame.mine
    assert (mine.hp[mine.type != UnitType.Spell_Scanner_Sweep] > 0).all()
    on_foot = mine[
        ~(UNITS.is_flyer | UNITS.is_building)[mine.type] & mine.is_completed & (mine.transport < 0)
    ]
    for left, top, right, bottom in zip(*boxes(on_foot), strict=True):
        assert min(left, top) >= 0
        assert right < frame.match.map.size_px.x
        assert bottom < frame.match.map.size_px.y
        assert frame.match.map.walkable[left // 8 : right // 8 + 1, top // 8 : bottom // 8 + 1].all()

    others = frame.units[
        (frame.units.player != frame.match.self_id) & (frame.units.type != UnitType.Spell_Scanner_Sweep)
    ]
    for kind, x, y in others.values("type", "x", "y"):  # the game counts a unit's tiles from its top left
        width, height = (max(1, int(size[kind])) for size in (UNITS.tile_width, UNITS.tile_height))
        left, up = (
            (16 * width, 16 * height) if UNITS.is_building[kind] else (UNITS.left[kind], UNITS.up[kind])
        )
        column, row = max(0, x - left) // 32, max(0, y - up) // 32
        assert frame.visible[column : column + width, row : row + height].any()
    assert not others.energy.any()
    assert not others.queue_length.any()
    assert not others.is_hallucination.any()
    assert np.isin(frame.bullets["source"], [-1, *frame.units.id]).all()
    assert not others.hp[~others.is_detected].any()
    assert np.isin(frame.units.order_target, [-1, *frame.units.id]).all()
    assert not (frame.creep & ~frame.visible).any()

    for event, unit, _ in frame.events.tolist():
        if event == EventType.UnitDiscover:
            known.add(unit)
        elif event == EventType.UnitEvade:
            known.remove(unit)
    assert known == set(frame.units.id.tolist())


def start(game_map, races, seed):
    """Both sides start rich and with two of every unit. A third of each waits at the other's door."""
    rng = random.Random(seed)
    match = Match(game_map, races, seed, latency_frames=rng.randrange(4))
    known = [set(match.frame(player).units.id.tolist()) for player in range(2)]
    for player, race in enumerate(races):
        match.set_money(player, rng.choice([0, 300, 20_000]), 5000)
        match.grant(player, [item for item in ITEMS if item.kind != "unit" and rng.random() < 0.9])
        mobile = np.flatnonzero(IS_MODELLED & (UNITS.race == race) & ~UNITS.is_building).tolist()
        for owner_of_base in player, player, 1 - player:
            tile = match.info(owner_of_base).start
            for kind in mobile:
                energy = min(200, UNITS.max_energy[kind])
                match.spawn(
                    UnitType(kind),
                    player,
                    32 * tile.x + 64,
                    32 * tile.y + 48,
                    hp=rng.choice([0, 3000]),
                    energy=energy,
                )
        for place, kind in enumerate(SPECIAL_BUILDINGS[race]):
            match.spawn(kind, player, 100 + 120 * place, 100 + 100 * player)
    return match, known, rng


def play(match, known, rng, frames):
    trace = []
    while match.number < frames and not match.over:
        match.step(rng.randint(1, 10 + match.number // 30))  # looked at closely at first
        for player in range(2):
            frame = match.frame(player)
            check(frame, known[player])
            trace.append((frame.player.minerals, frame.units.table.tobytes(), frame.events.tolist()))
            if len(frame.mine):
                match.command(player, [random_command(rng, frame) for _ in range(6)])
    return trace


@pytest.mark.parametrize(("seed", "races"), list(enumerate(combinations_with_replacement(RACES, 2))))
def test_no_order_breaks_the_game_or_shows_through_fog(seed, races):
    play(*start(load_map(["close", "blocked"][seed % 2]), races, seed), 12_000)


@pytest.mark.parametrize("name", ["(2)Destination.scx", "(4)Electric Circuit.scx"])
def test_nor_on_a_ladder_map(shared, name):
    play(
        *start(load_map(shared / "bwapi" / "frames" / f"{name}_frame0_buffer.bin"), tuple(RACES)[:2], 1), 1000
    )


def test_a_seed_repeats_a_game_on_either_build(monkeypatch):
    first, other = (play(*start(load_map("close"), tuple(RACES)[1:], seed), 500) for seed in (5, 6))
    monkeypatch.delenv(CHECKED_VARIABLE)
    assert first == play(*start(load_map("close"), tuple(RACES)[1:], 5), 500) != other


@pytest.mark.parametrize("duplicate", [copy.copy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_made_in_mid_game_goes_on_identically(duplicate):
    match, known, rng = start(load_map("close"), (Race.Zerg, Race.Protoss), 7)
    play(match, known, rng, 200)
    other = duplicate(match), copy.deepcopy(known), copy.copy(rng)
    expected = play(match, known, rng, 600)
    del match
    assert play(*other, 600) == expected
