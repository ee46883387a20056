"""One player's clicks that bear on production, each with the units that were selected for it."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from broodcase.replays.actions import ENTRY_BYTES, PAYLOAD_BYTES, Actions, Op

MAX_SELECTED = 12
WALK_FRAMES = 100  # a builder that is sent elsewhere within this had not reached its site
UNIT_ORDERS = (Op.RIGHT_CLICK, Op.TARGETED_ORDER, Op.STOP, Op.WIDE_RIGHT_CLICK, Op.WIDE_TARGETED_ORDER)

_ASSIGN, _RECALL = 0, 1  # what a hotkey action does; otherwise it adds to the group
_SELECTS: dict[int, Op] = {
    Op.SELECT: Op.SELECT,
    Op.SELECT_ADD: Op.SELECT_ADD,
    Op.SELECT_REMOVE: Op.SELECT_REMOVE,
    Op.WIDE_SELECT: Op.SELECT,
    Op.WIDE_SELECT_ADD: Op.SELECT_ADD,
    Op.WIDE_SELECT_REMOVE: Op.SELECT_REMOVE,
}
_TAGS = {
    (op, count): struct.Struct("<" + f"H{ENTRY_BYTES[op] - 2}x" * count)
    for op in _SELECTS
    for count in range(MAX_SELECTED + 1)
}
_IS_FOLLOWED = np.isin(np.arange(256), list(set(Op) - {Op.SAVE, Op.LOAD, Op.LEAVE, Op.CHAT}))
_PAYLOAD_BYTES = PAYLOAD_BYTES.tolist()


class Click(NamedTuple):
    """One command, with the units that were selected when it was given."""

    frame: int
    op: int
    payload: bytes
    selected: tuple[int, ...]  # tags, which a unit keeps for life, also when it morphs
    picked_frame: int  # when they were picked on screen; a hotkey recalls an old pick


def follow_clicks(actions: Actions, player_id: int, end_frame: int) -> Iterator[Click]:
    """One player's commands before `end_frame`. Selections and hotkeys are followed, not yielded."""
    data, hotkey = actions.data, int(Op.HOTKEY)
    selected: tuple[int, ...] = ()
    picked_frame = 0
    groups: dict[int, tuple[tuple[int, ...], int]] = {}
    for frame, op, at in _worth_following(actions, player_id, end_frame):
        if op == hotkey:
            action, group = data[at], data[at + 1]
            if action == _RECALL:
                selected, picked_frame = groups.get(group, ((), 0))
            else:
                before = () if action == _ASSIGN else groups.get(group, ((), 0))[0]
                groups[group] = (_joined(before, selected), picked_frame)
        elif op in _SELECTS:
            tags = _TAGS[op, min(data[at], MAX_SELECTED)].unpack_from(data, at + 1)
            if _SELECTS[op] is Op.SELECT:
                selected, picked_frame = tags, frame
            elif _SELECTS[op] is Op.SELECT_ADD:
                selected = _joined(selected, tags)
            else:
                selected = tuple(tag for tag in selected if tag not in tags)
        elif selected:
            yield Click(frame, op, data[at : at + _PAYLOAD_BYTES[op]], selected, picked_frame)


def _worth_following(actions: Actions, player_id: int, end_frame: int) -> Iterator[tuple[int, int, int]]:
    """The frame, opcode and payload of each. Most actions only move the army, and are left out here."""
    frames = actions.clock
    kept = np.flatnonzero((actions.player == player_id) & _IS_FOLLOWED[actions.op] & (frames < end_frame))
    frame, op = frames[kept], actions.op[kept]
    last_build = np.maximum.accumulate(np.where(op == Op.BUILD, frame, -WALK_FRAMES))
    kept = kept[~np.isin(op, UNIT_ORDERS) | (frame - last_build < WALK_FRAMES)]

    op, first_byte = actions.op[kept], np.frombuffer(actions.data, np.uint8)[actions.payload[kept]]
    selects_anew = np.isin(op, (Op.SELECT, Op.WIDE_SELECT)) | ((op == Op.HOTKEY) & (first_byte == _RECALL))
    kept = np.delete(kept, np.flatnonzero(selects_anew[:-1] & selects_anew[1:]))
    return zip(frames[kept].tolist(), actions.op[kept].tolist(), actions.payload[kept].tolist(), strict=True)


def _joined(tags: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(tags + more))[:MAX_SELECTED]
