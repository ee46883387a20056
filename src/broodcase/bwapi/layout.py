"""BWAPI's shared memory as NumPy dtypes, under BWAPI's own names.

The layout is the same from 4.2.0 to 4.4.0, on 32-bit Windows and on 64-bit Linux. Fields that neither the
client nor the server touches are left as padding.
"""

import codecs
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from typing import Any

import numpy as np

from broodcase.bwapi.protocol import GAME_DATA_BYTES
from broodcase.game.frame import BULLET_ROW, EVENT_ROW, MAX_BULLETS, MAX_NUKE_DOTS
from broodcase.game.map import MAX_TILES
from broodcase.game.units import MAX_UNITS, UNIT_ROW

MAX_OUTGOING = 20_000  # of each of: unit commands, game commands, shapes and strings

# The fields of PlayerData behind the arrays of game.frame.Player, in their order there.
PLAYER_ARRAYS = "upgradeLevel", "isUpgrading", "hasResearched", "isResearching", "supplyUsed", "supplyTotal"


class GameCommand(IntEnum):
    """Those of BWAPI's commands to the game, as opposed to a unit, that are used here."""

    LeaveGame = 8
    SetLatCom = 11


def _struct(size: int, /, **fields: tuple[Any, int]) -> np.dtype[np.void]:
    formats, offsets = zip(*fields.values(), strict=True)
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size})


PLAYER_DATA = _struct(
    5788,
    name=("S25", 0),
    race=("i4", 28),
    type=("i4", 32),
    isAlly=(("?", 12), 40),
    isEnemy=(("?", 12), 52),
    isNeutral=("?", 64),
    startLocationX=("i4", 68),
    startLocationY=("i4", 72),
    isVictorious=("?", 76),
    isDefeated=("?", 77),
    isParticipating=("?", 79),
    minerals=("i4", 80),
    gas=("i4", 84),
    supplyTotal=(("i4", 3), 112),
    supplyUsed=(("i4", 3), 124),
    allUnitCount=(("i4", 234), 136),
    visibleUnitCount=(("i4", 234), 1072),
    completedUnitCount=(("i4", 234), 2008),
    upgradeLevel=(("i4", 63), 4816),
    hasResearched=(("?", 47), 5068),
    isResearching=(("?", 47), 5115),
    isUpgrading=(("?", 63), 5162),
    maxUpgradeLevel=(("i4", 63), 5252),
    isResearchAvailable=(("?", 47), 5504),
    isUnitAvailable=(("?", 234), 5551),
)

REGION_DATA = _struct(
    1068,
    id=("i4", 0),
    islandID=("i4", 4),
    center_x=("i4", 8),
    center_y=("i4", 12),
    neighborCount=("i4", 36),
    neighbors=(("i4", 256), 40),
    isAccessible=("?", 1064),
)

_TILES = (MAX_TILES, MAX_TILES)
GAME_DATA = _struct(
    GAME_DATA_BYTES,
    client_version=("i4", 0),
    forceCount=("i4", 24),
    playerCount=("i4", 188),
    players=((PLAYER_DATA, 12), 192),
    initialUnitCount=("i4", 69648),
    units=((UNIT_ROW, MAX_UNITS), 69656),
    bullets=((BULLET_ROW, MAX_BULLETS), 3436456),
    nukeDotCount=("i4", 3444456),
    nukeDots=(("i4", (MAX_NUKE_DOTS, 2)), 3444460),
    gameType=("i4", 3446060),
    latencyFrames=("i4", 3446068),
    remainingLatencyFrames=("i4", 3446076),
    frameCount=("i4", 3446096),
    mapWidth=("i4", 3446400),
    mapHeight=("i4", 3446404),
    mapFileName=("S261", 3446408),
    mapName=("S33", 3446930),
    mapHash=("S41", 3446963),
    getGroundHeight=(("i4", _TILES), 3447004),
    isWalkable=(("?", (4 * MAX_TILES, 4 * MAX_TILES)), 3709148),
    isBuildable=(("?", _TILES), 4757724),
    isVisible=(("?", _TILES), 4823260),
    isExplored=(("?", _TILES), 4888796),
    hasCreep=(("?", _TILES), 4954332),
    mapTileRegionId=(("u2", _TILES), 5085404),
    regionCount=("i4", 5246476),
    regions=((REGION_DATA, 5000), 5246480),
    startLocationCount=("i4", 10586480),
    startLocations=(("i4", (8, 2)), 10586484),
    isInGame=("?", 10586548),
    isReplay=("?", 10586552),
    self=("i4", 10586608),
    enemy=("i4", 10586612),
    neutral=("i4", 10586616),
    eventCount=("i4", 10586620),
    events=((EVENT_ROW, 10_000), 10586624),
    stringCount=("i4", 10962628),
    strings=(("S1024", MAX_OUTGOING), 10962632),
    shapeCount=("i4", 31442632),
    shapes=(("i4", (MAX_OUTGOING, 10)), 31442636),
    commandCount=("i4", 32242636),
    commands=(("i4", (MAX_OUTGOING, 3)), 32242640),
    unitCommandCount=("i4", 32482640),
    unitCommands=(("i4", (MAX_OUTGOING, 6)), 32482644),  # the fields of game.commands.Command
)

GameData = Mapping[str, Any]  # each field of GAME_DATA as an array; a scalar is an array of no dimensions


def map_fields(memory: Any) -> GameData:
    """View a buffer that holds a GameData. Nothing is copied."""
    whole = np.frombuffer(memory, GAME_DATA, 1).reshape(())
    return {name: whole[name] for name in GAME_DATA.names or ()}


def decode_text(raw: bytes) -> str:
    r"""A name as players read it, without colour codes or what was left behind its end.

    OpenBW sends names as UTF-8 and the retail game as CP949, and nothing says which server this is.

    >>> decode_text(b"\x07Python \x051.1\x00junk")
    'Python 1.1'
    """
    name = bytes(byte for byte in raw.partition(b"\0")[0] if byte >= 32)
    with suppress(UnicodeDecodeError):
        text = codecs.getincrementaldecoder("utf-8")().decode(name)  # the field may end inside a character
        if not text.isascii():
            return text
    return name.decode("cp949", "replace")
