"""Reading a .rep file of any generation: who played, on how large a map, and what they clicked."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from broodcase.bwapi.layout import decode_text
from broodcase.errors import InputError, blaming
from broodcase.files import read_bounded
from broodcase.game.ids import Race
from broodcase.game.map import MAX_TILES, Tile
from broodcase.game.tables import RACES
from broodcase.replays.actions import Actions, Op, split_actions
from broodcase.replays.sections import Section, SectionReader

MAX_FILE_BYTES = 8 * 2**20
MAX_COMMAND_BYTES = 4 * 2**20
MAX_MAP_BYTES = 256 * 2**20
MIN_PRODUCTION_ORDERS = 5  # an observer gives fewer

HEADER_BYTES = 0x279
MAP_SIZE_AT = 0x34
SLOTS_AT = 0xA1
SLOT = struct.Struct("<H2xB3xBBx25s")  # slot, id, kind, race, name
_COMPUTER = 1
_DEFEAT, _VICTORY, _FINISHED, _DRAW = 2, 3, 4, 5  # reasons for leaving; 1 is to quit, and 6 to be dropped
_MAP_SIZE_MARK = b"DIM \x04\0\0\0"


class Participant(NamedTuple):
    """Someone in the game's lobby: a player, an observer or a computer."""

    slot: int
    id: int
    race: Race
    is_computer: bool  # a replay holds none of its commands
    name: str = ""  # only to choose players by: it is never stored or shown


@dataclass(frozen=True)
class Replay:
    """What a .rep file holds: the map's size, the players, and their commands.

    `read_replay(path)` makes one, and `recovery.recover(replay, replay.winner)` gives a build order.
    Chat is left out. So is the header's frame count, which is often garbage.
    """

    players: tuple[Participant, ...]
    actions: Actions
    _stated_size: Tile
    _map: Section = field(repr=False)

    @cached_property
    def map_size(self) -> Tile:
        """The header understates a size that is not standard. A damaged map takes nothing from a replay."""
        with suppress(InputError, struct.error):
            stated = next(self._map.chunks(), b"").partition(_MAP_SIZE_MARK)[2]
            true_size = struct.unpack_from("<HH", stated)
            if max(true_size) <= MAX_TILES:
                return Tile(*map(max, self._stated_size, true_size))
        return self._stated_size

    @property
    def last_command_frame(self) -> int:
        return int(self.actions.frame[-1]) if len(self.actions) else 0

    @property
    def warning(self) -> str | None:
        """What the user must be told if some of the commands could not be read."""
        if not len(unread := self.actions.unread):
            return None
        opcodes = ", ".join(f"0x{op:02x}" for op in np.unique(unread)[:8].tolist())
        return (
            f"commands are missing from {len(unread):,} of its frames, after an opcode that is unknown or has"
            f" changed ({opcodes}); it may be from a newer patch"
        )

    @cached_property
    def contestants(self) -> tuple[Participant, ...]:
        """Those who played rather than watched. Neither the game type nor the teams tell that."""
        orders = np.bincount(self.actions.player[self.actions.makes], minlength=256)
        return tuple(
            player
            for player in self.players
            if player.race in RACES and (player.is_computer or orders[player.id] >= MIN_PRODUCTION_ORDERS)
        )

    @property
    def is_duel(self) -> bool:
        return len(self.contestants) == 2 and not any(player.is_computer for player in self.contestants)

    @cached_property
    def winner(self) -> Participant | None:
        """The winner of a duel, or None where that cannot be told.

        A player who leaves with the reason Victory or Defeat settles it. Otherwise the first to leave lost.
        """
        if not self.is_duel:
            return None
        actions = self.actions
        first, second = self.contestants
        rival = {first.id: second, second.id: first}
        leaving = (actions.op == Op.LEAVE) & np.isin(actions.player, list(rival))
        leavers = actions.player[leaving].tolist()
        reasons = [actions.data[at] for at in actions.payload[leaving].tolist()]
        for leaver, reason in zip(leavers, reasons, strict=True):
            if reason in (_VICTORY, _DEFEAT):
                return rival[leaver] if reason == _DEFEAT else rival[rival[leaver].id]
        if reasons and reasons[0] in (_FINISHED, _DRAW):  # the game was over before anyone left
            return None
        # Whoever saved the replay leaves without a command for it, but all chat is filed under their id.
        leavers += actions.player[actions.op == Op.CHAT][:1].tolist()
        return rival.get(leavers[0]) if leavers else None


def find_replays(paths: Sequence[Path]) -> list[Path]:
    """The files that are named, and the .rep files anywhere under the folders that are named, once each."""
    found: dict[Path, Path] = {}
    for path in paths:
        under = (file for file in sorted(path.rglob("*.[rR][eE][pP]")) if file.is_file())
        for file in under if path.is_dir() else [path]:
            found.setdefault(file.absolute(), file)
    if not found:
        raise InputError(f"{', '.join(map(str, paths))}: no .rep files")
    return list(found.values())


def read_replay(path: Path) -> Replay:
    data = read_bounded(path, MAX_FILE_BYTES)
    with blaming(path):
        return parse_replay(data)


def read_players(path: Path) -> tuple[Participant, ...]:
    """Who was in a replay's lobby. This is far quicker than `read_replay`, as it unpacks only the header."""
    data = read_bounded(path, MAX_FILE_BYTES)
    with blaming(path):
        return _players(_open(data)[0])


def parse_replay(data: bytes) -> Replay:
    header, reader = _open(data)
    commands = reader.sized("command", MAX_COMMAND_BYTES)
    game_map = reader.sized("map", MAX_MAP_BYTES)
    stated_size = Tile(*struct.unpack_from("<HH", header, MAP_SIZE_AT))
    return Replay(_players(header), split_actions(commands.unpack()), stated_size, game_map)


def _open(data: bytes) -> tuple[bytes, SectionReader]:
    """The header, and a reader of the sections after it."""
    if data[12:16] not in (b"reRS", b"seRS"):
        raise InputError("not a Brood War replay")
    reader = SectionReader(data)
    if reader.fixed("first", 4).unpack() == b"seRS":
        reader.take(4)  # from 1.21 on: where the sections that it added begin
    return reader.fixed("header", HEADER_BYTES).unpack(), reader


def _players(header: bytes) -> tuple[Participant, ...]:
    return tuple(
        Participant(
            slot, id_, Race(race) if race in RACES else Race.Unknown, kind == _COMPUTER, decode_text(name)
        )
        for slot, id_, kind, race, name in SLOT.iter_unpack(header[SLOTS_AT:][: 12 * SLOT.size])
        if name[0]
    )
