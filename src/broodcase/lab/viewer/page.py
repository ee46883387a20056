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
from broodcase.game.footing import obstacles
from broodcase.game.ids import UnitType
from broodcase.game.tables import IS_ARMY, UNITS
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


def write_page(traces: Sequence[Trace], path: Path) -> None:
    """`traces` are one player's, or both players', of one match."""
    game_map = traces[0].map
    match = {
        "title": game_map.name,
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
    return trace.header.model_dump(mode="json") | {
        "samples": _columns(trace.samples),
        "visible": _packed(trace.visible),
        "sightings": _columns(sightings),
        "gone": _columns(trace.gone),
        "moves": _columns(trace.moves, by_difference=False),
        "recalls": _columns(trace.recalls, by_difference=False),
        "curves": _curves(trace),
    }


def _curves(trace: Trace) -> dict[str, dict[str, Any]]:
    rows = trace.sightings
    own = rows[(rows["player"] == trace.header.player) & (rows["flags"] & Flag.UNFINISHED.value == 0)]
    kind, samples = own["type"], trace.samples
    totals = {
        "Workers": UNITS.is_worker[kind],
        "Army supply": IS_ARMY[kind] * UNITS.supply[kind] / 2,
        "Army health": IS_ARMY[kind] * (own["hp"].astype(np.int32) + own["shields"]),
    }
    curves = {name: np.bincount(own["sample"], each, len(samples)) for name, each in totals.items()}
    curves["Unspent minerals and gas"] = samples["minerals"].astype(np.float64) + samples["gas"]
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
