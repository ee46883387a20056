"""Packing traces into the page. unpack.js undoes what `_packed` does."""

import base64
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.files import replacing
from broodcase.game.arrays import Records
from broodcase.game.ids import UnitType
from broodcase.game.tables import IS_ARMY, UNITS
from broodcase.game.terrain.passability import obstacles
from broodcase.replays.trace import Flag, Trace

_FOLDER = Path(__file__).parent
_SCRIPTS = "unpack", "side", "scene", "panels", "curves", "main"
_TYPE_COLUMNS = [
    "left",
    "up",
    "right",
    "down",
    "max_hp",
    "max_shields",
    "is_building",
    "is_worker",
    "is_flyer",
    "is_mineral",
]


def write_page(traces: Sequence[Trace], path: Path, title: str = "") -> None:
    """`traces` are one player's, or both players', of one match. The title is by default the map's name."""
    game_map = traces[0].map
    match = {
        "title": title or game_map.name,
        "map": {
            "width": game_map.size_tiles.x,
            "height": game_map.size_tiles.y,
            "walkable": _packed(game_map.walkable.astype(np.uint8)),
            "buildable": _packed(game_map.buildable.astype(np.uint8)),
            "level": _packed((game_map.height // 2).astype(np.uint8)),
            "neutrals": _columns(obstacles(game_map.neutrals)),
        },
        "types": {name: getattr(UNITS, name).tolist() for name in _TYPE_COLUMNS}
        | {"name": [kind.name for kind in UnitType]},
        "flags": {flag.name: flag.value for flag in Flag},
        "sides": [_side(trace) for trace in traces],
        "enemy_curves": _packed_curves(_forces(traces[0], traces[0].header.enemy))
        if len(traces) == 1
        else {},
    }
    page = Template(_text("page.html")).substitute(
        style=_text("style.css"),
        script="\n".join(_text(f"{name}.js") for name in _SCRIPTS),
        match=json.dumps(match, separators=(",", ":")).replace("<", "\\u003c"),
    )
    with replacing(path) as stream:
        stream.write(page.encode())


def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _side(trace: Trace) -> dict[str, Any]:
    # In order of unit, a column changes little from row to row, and a unit's next position is the next row.
    sightings = trace.sightings[np.argsort(trace.sightings["id"], kind="stable")]
    unspent = trace.samples["minerals"].astype(np.float64) + trace.samples["gas"]
    return trace.header.model_dump(mode="json") | {
        "samples": _columns(trace.samples),
        "visible": _packed(trace.visible),
        "sightings": _columns(sightings),
        "gone": _columns(trace.gone),
        "moves": _columns(trace.moves, by_difference=False),
        "recalls": _columns(trace.recalls, by_difference=False),
        "curves": _packed_curves(_forces(trace, trace.header.player) | {"Unspent minerals and gas": unspent}),
    }


def _forces(trace: Trace, player: int) -> dict[str, NDArray[Any]]:
    """Totals, at each sample, over a player's finished units that are in view."""
    rows = trace.sightings
    rows = rows[(rows["player"].astype(np.int64) == player) & (rows["flags"] & Flag.UNFINISHED.value == 0)]
    kind = rows["type"]
    shares = {
        "Workers": UNITS.is_worker[kind],
        "Army supply": IS_ARMY[kind] * UNITS.supply[kind] / 2,
        "Army health": IS_ARMY[kind] * (rows["hp"].astype(np.int32) + rows["shields"]),
    }
    return {name: np.bincount(rows["sample"], each, len(trace.samples)) for name, each in shares.items()}


def _packed_curves(curves: dict[str, NDArray[Any]]) -> dict[str, dict[str, Any]]:
    return {name: _packed(curve.astype(np.float32)) for name, curve in curves.items()}


def _columns(table: Records, by_difference: bool = True) -> dict[str, dict[str, Any]]:
    return {name: _packed(table[name], by_difference) for name in table.dtype.names or ()}


def _packed(array: NDArray[Any], by_difference: bool = True) -> dict[str, Any]:
    """Deflated and in base 64. Each row of whole numbers is stored as its difference from the one before."""
    stride = array[0].size if by_difference and len(array) and array.dtype.kind != "f" else 0
    if stride:
        array = np.diff(array, axis=0, prepend=np.zeros_like(array[:1]))
    packed = base64.b64encode(zlib.compress(array.tobytes(), 4)).decode()
    return {"dtype": array.dtype.name, "stride": stride, "packed": packed}
