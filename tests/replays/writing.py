"""Writes small .rep files, in each generation of the format."""

import struct
import zlib

from broodcase.game.ids import Order, Race
from broodcase.game.names import item_named
from broodcase.game.tables import RACES
from broodcase.replays.actions import Op

GENERATIONS = ("1.16", "1.18", "1.21")
NAMES = "[Secret]Bisu", "Secret이제동"


def implode(data):
    """A PKWARE DCL stream of literals alone."""
    bits = sum(byte << (9 * place + 1) for place, byte in enumerate(data)) | 0xFF01 << 9 * len(data)
    return b"\0\6" + bits.to_bytes((9 * len(data) + 23) // 8, "little")


def section(data, generation):
    if not data:
        return b""
    chunks = [data[at : at + 8192] for at in range(0, len(data), 8192)]
    out = struct.pack("<II", zlib.crc32(data) ^ 0xFFFFFFFF, len(chunks))
    for chunk in chunks:
        packed = implode(chunk) if generation == "1.16" else zlib.compress(chunk)
        packed = chunk if len(chunk) <= 4 or len(packed) == len(chunk) else packed
        out += struct.pack("<I", len(packed)) + packed
    return out


def rep(stream, races=(Race.Protoss, Race.Zerg), generation="1.21", size=(128, 96), game_map=b"no map"):
    """Player id 0 is in slot 3, id 1 in slot 4, and so on."""
    header = bytearray(0x279)
    struct.pack_into("<i", header, 1, -469761933)  # the frame count, as garbage
    struct.pack_into("<HH", header, 0x34, *size)
    for id_, race in enumerate(races):
        name = NAMES[id_ % 2].encode("utf-8" if generation == "1.21" else "cp949")
        struct.pack_into("<H2xB3xBBx25s", header, 0xA1 + 36 * (id_ + 3), id_ + 3, id_, 2, race, name)
    out = section(b"seRS", generation) + bytes(4) if generation == "1.21" else section(b"reRS", generation)
    out += section(bytes(header), generation)
    for data in (stream, game_map):
        out += section(struct.pack("<I", len(data)), generation) + section(data, generation)
    return out


class Script:
    """One player's commands. Each method takes the frame first; a tag is any number that names a unit."""

    def __init__(self, player=0):
        self.player, self.blocks = player, []

    def act(self, frame, op, payload=b"", tags=()):
        select = (
            struct.pack(f"<BBB{len(tags)}I", self.player, Op.WIDE_SELECT, len(tags), *tags) if tags else b""
        )
        body = select + bytes([self.player, op]) + payload
        self.blocks.append((frame, struct.pack("<iB", frame, len(body)) + body))
        return self

    def make(self, frame, name, *tags):
        item = item_named(name)
        if item.kind != "unit":
            return self.act(
                frame, Op.RESEARCH if item.kind == "tech" else Op.UPGRADE, bytes([item.type]), tags
            )
        op = Op.TRAIN if item.race != Race.Zerg else Op.MORPH_BUILDING if item.is_building else Op.MORPH
        return self.act(frame, op, struct.pack("<H", item.type), tags)

    def build(self, frame, name, tag, x, y=10, order=Order.PlaceBuilding):
        return self.act(frame, Op.BUILD, struct.pack("<BHHH", order, x, y, item_named(name).type), [tag])

    def workers(self, race, count=5):
        """One whenever the last is done, from the depot with tag 1, or from larvae with tags from 100."""
        for number in range(count):
            self.make(5 + 360 * number, RACES[race].worker.name, 100 + number if race == Race.Zerg else 1)
        return self


def stream_of(*scripts, end_frame=20_000):
    blocks = sorted((block for script in scripts for block in script.blocks), key=lambda block: block[0])
    return b"".join(data for _, data in blocks) + struct.pack("<iBBB", end_frame, 2, 0, 0x05)


def duel(generation="1.21"):
    """Protoss against Zerg, who says something and leaves."""
    protoss = Script(0).workers(Race.Protoss).build(1500, "pylon", 2, 10).build(2100, "gateway", 2, 14)
    protoss.make(3300, "zealot", 3)
    zerg = Script(1).workers(Race.Zerg).build(1900, "spawning pool", 100, 90)
    zerg.act(3900, Op.CHAT, b"\4SecretChat".ljust(81, b"\0")).act(4000, Op.LEAVE, b"\1")
    return rep(stream_of(protoss, zerg, end_frame=4000), generation=generation)
