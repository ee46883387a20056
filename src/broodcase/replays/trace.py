"""Traces: what a player saw and decided in a match, sampled every few frames. See docs/viewer.md."""

import io
import math
from dataclasses import dataclass, replace
from enum import IntFlag
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import MAX_TILES, NEUTRAL_ROW, GameMap, Tile
from broodcase.game.terrain.passability import CELLS

KIND, VERSION = "trace", 1
MAX_SAMPLES = 4096
CASES_KEPT = 8  # of each decision
_USUAL_PACKING = 3  # how many times smaller its largest tables are in the file

SAMPLE_ROW = np.dtype(
    [("frame", "i4"), ("minerals", "i4"), ("gas", "i4"), ("supply_used", "i2"), ("supply_total", "i2")]
)
SIGHTING_ROW = np.dtype(
    [
        ("sample", "u2"),
        ("id", "u2"),
        ("player", "u1"),
        ("type", "u1"),
        ("x", "u2"),
        ("y", "u2"),
        ("heading", "u1"),  # 256ths of a turn, clockwise from east
        ("flags", "u1"),
        ("hp", "u2"),
        ("shields", "u2"),
        ("target", "i2"),  # the unit that it is firing at, or -1
    ]
)
GONE_ROW = np.dtype([("frame", "i4"), ("id", "i4")])
# A row for each recalled case of a build decision. The last three index `Header.labels`.
RECALL_ROW = np.dtype(
    [
        ("frame", "i4"),
        ("decision", "i4"),
        ("case", "i4"),
        ("distance", "f4"),
        ("weight", "f4"),
        ("chosen", "i4"),
        ("action", "i4"),
        ("generalized", "i4"),
    ]
)


class Flag(IntFlag):
    UNFINISHED = 1
    HIDDEN = 2  # cloaked or burrowed
    LIFTED = 4


def move_row(cells: int, actions: int) -> np.dtype[np.void]:
    """One unit's decision, on influence maps of `cells` a side. Each is stored in 255ths of its peak."""
    return np.dtype(
        [
            ("frame", "i4"),
            ("id", "u2"),
            ("chosen", "u1"),
            ("influence", "u1", (3, cells, cells)),
            ("peaks", "f4", (3,)),
            ("cases", "i4", (CASES_KEPT,)),
            ("similarities", "f4", (CASES_KEPT,)),
            ("q_values", "f4", (actions,)),
        ]
    )


class Header(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str
    enemy_name: str
    race: Race
    enemy_race: Race
    player: int
    enemy: int
    won: bool | None
    cell_px: int = Field(ge=1, le=1024)
    cells: int = Field(ge=0, le=31)
    actions: tuple[str, ...] = Field(max_length=255)
    headings: tuple[float | None, ...]
    labels: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Trace:
    """One player's record of one match."""

    header: Header
    map: GameMap
    samples: Records  # of SAMPLE_ROW
    visible: Ints  # [sample, byte]: the tiles in sight, [x, y] packed into bits
    sightings: Records  # of SIGHTING_ROW: every unit in view at each sample, but for the map's own
    gone: Records  # of GONE_ROW: the map's neutrals that were seen to go
    moves: Records  # of move_row
    recalls: Records  # of RECALL_ROW

    def save(self, path: Path) -> None:
        self._archive().save(path)

    def packed(self, max_bytes: int | None = None) -> bytes | None:
        """The bytes of its file, thinned until they fit. None if not even one sample does."""
        step = 1
        if max_bytes:  # a first guess, which spares packing all of a long trace
            step += (self.sightings.nbytes + self.moves.nbytes) // (_USUAL_PACKING * max_bytes)
        while True:
            self.thinned(step)._archive().write(stream := io.BytesIO())
            if max_bytes is None or stream.tell() <= max_bytes:
                return stream.getvalue()
            if step >= len(self.samples):
                return None
            step = math.ceil(1.1 * step * stream.tell() / max_bytes)

    def thinned(self, step: int) -> "Trace":
        """With one in every `step` of its samples, of its frames of moves, and of its build decisions."""
        sightings = self.sightings[self.sightings["sample"].astype(np.int32) % step == 0]
        sightings["sample"] = sightings["sample"].astype(np.int32) // step
        return replace(
            self,
            samples=self.samples[::step],
            visible=self.visible[::step],
            sightings=sightings,
            moves=self.moves[np.unique(self.moves["frame"], return_inverse=True)[1] % step == 0],
            recalls=self.recalls[self.recalls["decision"] % step == 0],
        )

    def _archive(self) -> Archive:
        ground = self.map
        settings = {"header": self.header.model_dump(mode="json"), "map": [ground.name, ground.hash]}
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _TABLES}
        arrays |= {"walkable": ground.walkable, "buildable": ground.buildable}
        arrays["height"] = ground.height.astype(np.int32)
        arrays |= {"starts": np.array(ground.starts, np.int32).reshape(-1, 2), "neutrals": ground.neutrals}
        return Archive(KIND, VERSION, settings, arrays)


_TABLES = "samples", "visible", "sightings", "gone", "moves", "recalls"


def read_trace(path: Path) -> Trace:
    with reading(path, KIND, VERSION) as archive:
        arrays: dict[str, Any] = dict(archive.arrays)
        name, digest = map(str, archive.settings["map"])
        starts = tuple(map(Tile._make, arrays["starts"][:8].astype(np.int32, casting="no").tolist()))
        walkable, buildable, height = arrays["walkable"], arrays["buildable"], arrays["height"]
        try:
            header = Header.model_validate(archive.settings["header"])
        except ValidationError:
            raise ValueError("a bad header") from None
        game_map = GameMap(name, digest, walkable, buildable, height, starts, arrays["neutrals"])
        trace = Trace(header, game_map, *(arrays[table] for table in _TABLES))
        _check(trace)
        return trace


def _check(trace: Trace) -> None:
    """Whatever passes can be indexed without care, here and in the viewer."""
    header, ground = trace.header, trace.map
    width, height = ground.buildable.shape
    count = len(trace.samples)
    for array, dtype, shape in (
        (ground.buildable, np.bool_, (width, height)),
        (ground.walkable, np.bool_, (width * CELLS, height * CELLS)),
        (ground.height, np.int32, (width, height)),
        (ground.neutrals, NEUTRAL_ROW, None),
        (trace.samples, SAMPLE_ROW, None),
        (trace.visible, np.uint8, (count, -(-width * height // 8))),
        (trace.sightings, SIGHTING_ROW, None),
        (trace.gone, GONE_ROW, None),
        (trace.moves, move_row(header.cells, len(header.actions)), None),
        (trace.recalls, RECALL_ROW, None),
    ):
        if array.dtype != dtype or array.shape != (shape or (array.size,)):
            raise ValueError("a table of the wrong shape")
    for values, limit in (
        (np.array([width, height]) - 1, MAX_TILES),
        (np.array([count - 1]), MAX_SAMPLES),
        (np.diff(trace.samples["frame"].astype(np.int64), prepend=-1) - 1, 2**31),
        (ground.neutrals["type"], len(UnitType)),
        (trace.sightings["type"], len(UnitType)),
        (trace.sightings["sample"], count),
        (trace.moves["chosen"], len(header.actions)),
        *((trace.recalls[label], len(header.labels)) for label in ("chosen", "action", "generalized")),
    ):
        if values.size and not 0 <= int(values.min()) <= int(values.max()) < limit:
            raise ValueError("a value out of range")
    if len(header.headings) != len(header.actions):
        raise ValueError("actions without headings")
