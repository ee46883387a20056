"""From a map file to the `GameMap` that BWAPI would show on frame 0."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from broodcase.errors import blaming
from broodcase.files import read_bounded
from broodcase.game.arrays import Bools, Records
from broodcase.game.ids import UnitType
from broodcase.game.map import NEUTRAL_ROW, TILE_PX, GameMap, Tile
from broodcase.game.tables import UNITS
from broodcase.mapfiles.chk import NEUTRAL_OWNER, SLOTS, Chk, parse_chk
from broodcase.mapfiles.tilesets import terrain_of

MAP_FILE_SUFFIXES = ".scm", ".scx"
CHK_MEMBER = r"staredit\scenario.chk"
MAX_MAP_BYTES = 16 * 2**20
MAX_CHK_BYTES = 32 * 2**20  # ladder maps with many triggers reach 4 MB
_DEPOT_CENTRE_PX = 64, 48  # from its top-left corner
_NEAR_MINERALS_PX = 12 * TILE_PX


@dataclass(frozen=True, eq=False)
class MapFile:
    """An .scm or .scx file, unpacked.

    file = read_map_file(Path("(2)Benzene.scx"))
    game_map = melee_map(file)
    """

    path: Path
    hash: str  # the file's SHA-1, which is BWAPI's map hash
    chk: Chk

    def game_map(self, neutrals: Records, game_data: Path | None = None) -> GameMap:
        """Its terrain and starts, with these of its placed units as the neutral ones."""
        with blaming(self.path):
            grids = terrain_of(self.chk.tiles, self.chk.tileset, game_data)
        rows = np.zeros(len(neutrals), NEUTRAL_ROW)
        kind = neutrals["type"]
        rows["id"], rows["x"], rows["y"] = np.arange(len(rows)), neutrals["x"], neutrals["y"]
        rows["type"] = np.where(
            UNITS.is_mineral[kind], UnitType.Resource_Mineral_Field, kind
        )  # as BWAPI does
        rows["resources"] = neutrals["resources"] * _is_resource(neutrals)
        return GameMap(self.chk.name or self.path.stem, self.hash, *grids, player_starts(self.chk), rows)


def is_map_file(path: str | Path) -> bool:
    return Path(path).suffix.lower() in MAP_FILE_SUFFIXES


def read_map_file(path: Path) -> MapFile:
    return _unpacked(path, read_bounded(path, MAX_MAP_BYTES))


@lru_cache(maxsize=32)  # an arena comes back to each of its maps many times
def _unpacked(path: Path, raw: bytes) -> MapFile:
    from broodcase.mapfiles.archives import Mpq  # chklib takes 30 ms to import, and most runs never need it

    with blaming(path):
        chk = parse_chk(Mpq(raw, MAX_CHK_BYTES).read_file(CHK_MEMBER))
    return MapFile(path, hashlib.sha1(raw).hexdigest(), chk)


@lru_cache(maxsize=32)
def melee_map(file: MapFile, game_data: Path | None = None) -> GameMap:
    """A melee game keeps resources, critters and the neutral player's units, and drops players' own."""
    units = file.chk.units
    return file.game_map(units[is_always_neutral(units) & is_in_play(units)], game_data)


def is_always_neutral(units: Records) -> Bools:
    return np.asarray(
        (units["owner"] == NEUTRAL_OWNER) | _is_resource(units) | UNITS.is_critter[units["type"]]
    )


def is_in_play(units: Records) -> Bools:
    """Start locations and map revealers are only marks on the map."""
    return ~np.isin(units["type"], (UnitType.Special_Start_Location, UnitType.Special_Map_Revealer))


def player_starts(chk: Chk) -> tuple[Tile, ...]:
    """The depots' top-left tiles, by slot, without the start locations that only aim an observer's screen.

    A map with seats for observers lets its players pick their race, and gives each observer a fixed race in
    another force, so that the game makes no workers for them. Where a map does not mark them like that, an
    observer's start is one with no minerals near.
    """
    marks = chk.units[chk.units["type"] == UnitType.Special_Start_Location]
    seated = chk.is_human | chk.is_computer
    places = {int(m["owner"]): (int(m["x"]), int(m["y"])) for m in marks if m["owner"] < SLOTS}
    slots = [slot for slot in sorted(places) if seated[slot]]

    playing_forces = {chk.force[slot] for slot in slots if chk.picks_race[slot]}
    slots = _if_enough([slot for slot in slots if chk.force[slot] in playing_forces], slots)

    minerals = chk.units[UNITS.is_mineral[chk.units["type"]]]
    distances_px = {slot: np.hypot(minerals["x"] - x, minerals["y"] - y) for slot, (x, y) in places.items()}
    slots = _if_enough([slot for slot in slots if (distances_px[slot] < _NEAR_MINERALS_PX).any()], slots)

    corners_px = (np.subtract(places[slot], _DEPOT_CENTRE_PX).clip(0) for slot in slots)
    return tuple(dict.fromkeys(Tile(*(corner // TILE_PX).tolist()) for corner in corners_px))


def _if_enough(chosen: list[int], slots: list[int]) -> list[int]:
    """A sign of observers counts only if it leaves two players."""
    return chosen if len(chosen) >= 2 else slots


def _is_resource(units: Records) -> Bools:
    return np.asarray(UNITS.is_mineral[units["type"]] | (units["type"] == UnitType.Resource_Vespene_Geyser))
