import struct

import numpy as np
import pytest

from broodcase.game.ids import UnitType
from broodcase.lab.maps import load_map
from broodcase.mapfiles.tilesets import shipped_flags
from scripts.make_tile_table import tile_table
from tests.mapfiles.making import (
    HUMAN,
    MINERALS,
    NEUTRAL,
    START,
    TWO_BASES,
    base,
    chk,
    sections,
    unit,
    write_map,
)

STARTS = (8, 7), (52, 36)


def sorted_neutrals(game_map):
    return np.array(sorted(game_map.neutrals[["type", "x", "y", "resources"]].tolist()))


def test_each_sscait_map_file_gives_what_bwapi_shows_of_it(shared):
    pairs = [
        (path, shared / f"bwapi/frames/{path.name}_frame0_buffer.bin") for path in (shared / "maps").iterdir()
    ]
    pairs = [pair for pair in pairs if pair[1].exists()]
    assert len(pairs) == 15
    for ours, dump in (map(load_map, pair) for pair in pairs):
        for field in "hash", "starts", "walkable", "buildable", "height":
            assert np.array_equal(getattr(ours, field), getattr(dump, field)), (dump.name, field)
        assert ours.name.startswith(dump.name)  # BWAPI cuts it at 32 bytes
        difference = np.abs(sorted_neutrals(ours) - sorted_neutrals(dump))
        flies = sorted_neutrals(dump)[:, 0] == UnitType.Critter_Kakaru  # it has set off by frame 0
        assert not difference[~flies].any()
        assert difference.max() <= 1


def test_the_shipped_table_is_what_its_script_makes(shared):
    assert np.array_equal(tile_table(shared / "maps", shared / "bwapi/frames"), shipped_flags())


def test_a_map_has_its_name_size_and_starts(tmp_path):
    game_map = load_map(write_map(tmp_path / "ground.SCM"))
    assert (game_map.name, game_map.size_tiles, game_map.starts) == ("Proving Ground", (64, 48), STARTS)


def test_a_map_without_a_name_takes_its_files(tmp_path):
    assert load_map(write_map(tmp_path / "plain.scx", chk(sections() | {"SPRP": bytes(4)}))).name == "plain"


def test_a_melee_map_keeps_the_units_that_the_game_would_make_neutral(tmp_path):
    geyser, temple = UnitType.Resource_Vespene_Geyser, UnitType.Special_Protoss_Temple
    units = [
        unit(MINERALS + 2, 0, 96, 48, 8),
        unit(geyser, NEUTRAL, 640, 640, 5000),
        unit(UnitType.Terran_Marine, 0, 300, 300),
        unit(UnitType.Special_Map_Revealer, NEUTRAL, 300, 300),
        unit(geyser, NEUTRAL, 10, 640, 5000),  # partly off the map
        unit(0xFFFF, 255, 0xFFFF, 0xFFFF),
    ]
    sprites = [(temple, 900, 900, NEUTRAL, 0), (temple, 500, 900, NEUTRAL, 0x1000), (temple, 700, 900, 0, 0)]
    parts = sections(units) | {"THG2": b"".join(struct.pack("<3HBxH", *sprite) for sprite in sprites)}
    neutrals = load_map(write_map(tmp_path / "units.scx", chk(parts))).neutrals
    assert neutrals.tolist() == [
        (0, temple, 900, 900, 0),
        (1, MINERALS, 96, 48, 8),
        (2, geyser, 640, 640, 5000),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        {"units": [*TWO_BASES, *base(2, 1024, 720)], "races": (5, 5, 1), "forces": (0, 0, 1)},
        {"units": [*TWO_BASES, *base(2, 1024, 720)], "slots": (HUMAN, HUMAN, 0)},
        {"units": [*TWO_BASES, *base(NEUTRAL, 1024, 720)]},
        {"units": [*TWO_BASES, unit(START, 2, 1024, 720)]},
    ],
    ids=["a fixed race in another force", "a closed slot", "no player's", "no minerals"],
)
def test_an_observers_start_is_left_out(tmp_path, layout):
    assert load_map(write_map(tmp_path / "observed.scx", **layout)).starts == STARTS


@pytest.mark.parametrize(
    "layout",
    [
        {"races": (1, 2), "forces": (0, 1)},
        {"races": (5, 2), "forces": (0, 1)},
        {"units": [unit(START, 1, 1728, 1200), unit(START, 0, 320, 272)]},
    ],
)
def test_players_with_fixed_races_or_without_minerals_keep_their_starts(tmp_path, layout):
    assert load_map(write_map(tmp_path / "fixed.scx", **layout)).starts == STARTS
