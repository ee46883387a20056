"""A replay's stream of commands, cut into single actions.

The stream is a run of blocks: a frame number, a length, and that many bytes of actions. An action is a
player id, an opcode, and a payload whose length the opcode gives.
"""

from array import array
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Ints

MAX_ACTIONS = 1_000_000


class Op(IntEnum):
    """The opcodes that are read, and not merely counted. A WIDE one is 1.21's form, with longer unit tags."""

    SAVE = 0x06
    LOAD = 0x07
    SELECT = 0x09
    SELECT_ADD = 0x0A
    SELECT_REMOVE = 0x0B
    BUILD = 0x0C
    HOTKEY = 0x13
    RIGHT_CLICK = 0x14
    TARGETED_ORDER = 0x15
    CANCEL_BUILD = 0x18
    CANCEL_MORPH = 0x19
    STOP = 0x1A
    TRAIN = 0x1F
    CANCEL_TRAIN = 0x20
    MORPH = 0x23
    MERGE_ARCHON = 0x2A
    RESEARCH = 0x30
    CANCEL_RESEARCH = 0x31
    UPGRADE = 0x32
    CANCEL_UPGRADE = 0x33
    CANCEL_ADDON = 0x34
    MORPH_BUILDING = 0x35
    LEAVE = 0x57
    MERGE_DARK_ARCHON = 0x5A
    CHAT = 0x5C
    WIDE_RIGHT_CLICK = 0x60
    WIDE_TARGETED_ORDER = 0x61
    WIDE_SELECT = 0x63
    WIDE_SELECT_ADD = 0x64
    WIDE_SELECT_REMOVE = 0x65


_OPCODES_BY_PAYLOAD_BYTES = {
    0: "05 08 10 11 18 19 1b 1c 1d 27 2a 2e 31 33 34 36 38 39 3c 54 5a 5b",
    1: "09 0a 0b 0f 1a 1e 21 22 25 26 28 2b 2c 2d 30 32 3a 3b 3d 42 43 55 57 63 64 65",
    2: "0d 13 1f 20 23 29 35 41 44 45",
    4: "06 07 0e 12 2f 58 62",
    5: "3e",
    6: "37",
    7: "0c 3f",
    9: "14 56",
    10: "15",
    11: "60",
    12: "48 61",
    17: "40",
    81: "5c",
}
PAYLOAD_BYTES = np.full(256, -1, np.int32)  # -1 for an unknown opcode
for _size, _opcodes in _OPCODES_BY_PAYLOAD_BYTES.items():
    PAYLOAD_BYTES[list(bytes.fromhex(_opcodes))] = _size

# Some payloads start with a count, and go on with that many entries of this size.
ENTRY_BYTES = np.zeros(256, np.int32)
ENTRY_BYTES[[Op.SAVE, Op.LOAD]] = 1
ENTRY_BYTES[[Op.SELECT, Op.SELECT_ADD, Op.SELECT_REMOVE]] = 2
ENTRY_BYTES[[Op.WIDE_SELECT, Op.WIDE_SELECT_ADD, Op.WIDE_SELECT_REMOVE]] = 4


@dataclass(frozen=True)
class Actions:
    """All the commands of a replay, as arrays with one entry for each, in the order of play."""

    data: bytes
    frame: Ints
    player: Ints  # the id that the header gives a player, which is not the slot
    op: Ints
    payload: Ints  # where in `data` it starts
    unread: Ints  # one entry per block that could not be read to its end: the opcode that stopped it

    def __len__(self) -> int:
        return len(self.frame)

    @cached_property
    def clock(self) -> Ints:
        """`frame`, except that a damaged frame number never turns time back."""
        return np.maximum.accumulate(self.frame.clip(0))

    @cached_property
    def makes(self) -> Bools:
        """Which actions order a unit or a building."""
        return np.isin(self.op, (Op.BUILD, Op.TRAIN, Op.MORPH, Op.MORPH_BUILDING))


def split_actions(data: bytes) -> Actions:
    """Takes the first action of every block at once, then the second, and so on."""
    data += bytes(1024)  # so that an action that overruns its block can still be read
    stream = np.frombuffer(data, np.uint8)
    blocks = _block_starts(data, len(data) - 1024)
    at, end = blocks + 5, blocks + 5 + stream[blocks + 4]
    is_start = np.zeros(len(stream), np.bool_)
    count, unread = 0, [np.zeros(0, np.uint8)]
    while len(at):
        op = stream[at + 1]
        goes_on = (at < end) & (PAYLOAD_BYTES[op] >= 0)  # an unknown opcode hides the rest of its block
        unread.append(op[(at < end) & ~goes_on])
        at, end, op = at[goes_on], end[goes_on], op[goes_on]
        is_start[at] = True
        count += len(at)
        if count > MAX_ACTIONS:
            raise InputError(f"holds more than {MAX_ACTIONS:,} commands")
        at = at + 2 + PAYLOAD_BYTES[op] + ENTRY_BYTES[op] * stream[at + 2]
        unread.append(op[at > end])  # its payload is not of the length that we know
    starts = np.flatnonzero(is_start).astype(np.int32)
    frames = np.ndarray(len(stream) - 3, "<i4", data, strides=(1,))[blocks]
    frame = frames[np.searchsorted(blocks, starts) - 1]
    return Actions(data, frame, stream[starts], stream[starts + 1], starts + 2, np.concatenate(unread))


def _block_starts(data: bytes, size: int) -> Ints:
    starts = array("i")
    at = 0
    while at < size:
        starts.append(at)
        at += 5 + data[at + 4]
    if at > size:
        raise InputError("the commands stop in the middle of a frame")
    return np.frombuffer(starts, np.intc)
