"""Whole games under random orders, most of them illegal."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from broodcase.engine.catalog import IS_MODELLED, is_modelled
from broodcase.engine.match import Match
from broodcase.game.clock import LAST_FRAME
from broodcase.game.commands import Command, make
from broodcase.game.ids import CommandType, EventType, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.tables import RACES, UNITS
from broodcase.lab.maps import load_map

MAKEABLE = [item for item in ITEMS if is_modelled(item)]
ODD = [-(2**31), -1, 0, 1, 233, 255, 256, 9999, 10_000, 32_000, 2**31 - 1]
ON_TARGET = [CommandType[name] for name in ("Attack_Unit", "Right_Click_Unit", "Gather", "Repair", "Load")]
ON_POINT = [CommandType[name] for name in ("Move", "Attack_Move", "Attack_Move", "Set_Rally_Position")]


def random_command(rng, frame):
    own = rng.randrange(len(frame.mine))
    unit, kind, x, y = (
        int(column[own]) for column in (frame.mine.id, frame.mine.type, frame.mine.x, frame.mine.y)
    )
    target = int(rng.choice(frame.units.id))
    tile_x, tile_y = x // 32 + rng.randint(-6, 6), y // 32 + rng.randint(-6, 6)
    items = [item for item in MAKEABLE if item.maker == kind]
    luck = rng.random()
    if luck < 0.1:
        return Command(rng.randint(-1, 47), *(rng.choice([*ODD, unit, unit, target]) for _ in range(5)))
    if luck < 0.3:
        return Command(
            rng.randrange(44), unit, target, tile_x, tile_y, rng.choice([0, 0, 0, 4, 5, rng.randrange(234)])
        )
    if luck < 0.7 and items:
        item = rng.choice(items)
        return (
            Command(CommandType.Build, unit, -1, tile_x, tile_y, item.type)
            if item.is_placed
            else make(unit, item)
        )
    if luck < 0.85:
        return Command(rng.choice(ON_TARGET), unit, target)
    width, height = frame.match.map.size_px
    return Command(rng.choice(ON_POINT), unit, -1, rng.randrange(width), rng.randrange(height))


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
        ~UNITS.is_flyer[mine.type] & ~UNITS.is_building[mine.type] & mine.is_completed & (mine.transport < 0)
    ]
    for left, top, right, bottom in zip(*boxes(on_foot), strict=True):
        assert min(left, top) >= 0
        assert right < frame.match.map.size_px.x
        assert bottom < frame.match.map.size_px.y
        assert frame.match.map.walkable[left // 8 : right // 8 + 1, top // 8 : bottom // 8 + 1].all()

    others = frame.units[frame.units.player != frame.match.self_id]
    for left, top, right, bottom in zip(*boxes(others), strict=True):
        assert frame.visible[max(0, left) // 32 : right // 32 + 1, max(0, top) // 32 : bottom // 32 + 1].any()
    assert not others.energy.any()
    assert not others.queue_length.any()
    assert not others.hp[~others.is_detected].any()
    assert np.isin(frame.units.order_target, [-1, *frame.units.id]).all()
    assert not (frame.creep & ~frame.visible).any()

    for event, unit, _ in frame.events.tolist():
        if event == EventType.UnitDiscover:
            known.add(unit)
        elif event == EventType.UnitEvade:
            known.remove(unit)
    assert known == set(frame.units.id.tolist())


def play(game_map, races, seed, frames):
    """Both sides start rich and with one of most things, so that the orders have something to work on."""
    rng = random.Random(seed)
    match = Match(game_map, races, seed, latency_frames=rng.randrange(4))
    known = [set(match.frame(player).units.id.tolist()) for player in range(2)]
    for player, race in enumerate(races):
        start = match.frame(player).match.start
        match.set_money(player, rng.choice([0, 300, 20_000]), 5000)
        match.grant(player, [item for item in MAKEABLE if item.kind == "tech"])
        for kind in np.flatnonzero(IS_MODELLED & (UNITS.race == race) & ~UNITS.is_building).tolist() * 2:
            match.spawn(UnitType(kind), player, 32 * start.x + 64, 32 * start.y + 48)
    trace = []
    while match.number < frames and not match.over:
        match.step(rng.randint(1, 40 + match.number // 50))  # looked at closely at first
        for player in range(2):
            frame = match.frame(player)
            check(frame, known[player])
            trace.append((frame.player.minerals, frame.units.x.sum(), frame.units.hp.sum()))
            if len(frame.mine):
                match.command(player, [random_command(rng, frame) for _ in range(6)])
    return trace


races = st.tuples(*[st.sampled_from(list(RACES))] * 2)


@settings(max_examples=3)
@given(st.sampled_from(["close", "blocked"]), races, st.integers(0, 2**31 - 1))
def test_no_order_breaks_the_game_or_shows_through_fog(name, races, seed):
    play(load_map(name), races, seed, LAST_FRAME)


@pytest.mark.parametrize("name", ["(2)Destination.scx", "(4)Electric Circuit.scx"])
def test_nor_on_a_ladder_map(shared, name):
    play(load_map(shared / "bwapi" / "frames" / f"{name}_frame0_buffer.bin"), tuple(RACES)[:2], 1, 2000)


def test_a_seed_repeats_a_game():
    first, again, other = (play(load_map("close"), tuple(RACES)[1:], seed, 1500) for seed in (5, 5, 6))
    assert first == again != other
