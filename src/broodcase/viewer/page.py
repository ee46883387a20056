"""Packing traces into the page, whose own files are in web/. unpack.js undoes what `_packed` does."""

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
from broodcase.game.clock import FRAME_MS
from broodcase.game.decisions import Fate
from broodcase.game.ids import UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import plain_name
from broodcase.game.tables import UNITS
from broodcase.game.terrain.passability import obstacles
from broodcase.navigation.meanings import MEANINGS
from broodcase.replays.fights import find_fights
from broodcase.replays.review import review
from broodcase.replays.review_text import findings, question
from broodcase.replays.trace import Trace
from broodcase.replays.trace_tables import Flag
from broodcase.viewer.curves import Curves, known_enemy_curves, own_curves
from broodcase.viewer.symbols import symbol_of

MAX_MATCH_BYTES = 9_500_000  # unit decisions are left out, evenly, until a page is under 10 MB
_FOLDER = Path(__file__).parent / "web"
_SCRIPTS = (
    *("unpack", "dom", "side", "view", "symbols", "camera", "scene", "curves"),
    *(
        "report_panel",
        "builds_panel",
        "squads_panel",
        "unit_panel",
        "surround",
        "address",
        "controls",
        "main",
    ),
)
_TYPE_COLUMNS = (
    *("race", "left", "up", "right", "down", "max_hp", "max_shields"),
    *("is_building", "is_worker", "is_flyer", "is_mineral", "is_spell"),
)
_DECISION_TABLES = (
    *("unit_decisions", "candidates", "cases", "readings", "spots"),
    *("builds", "recalls", "squads", "members", "stance_values", "notes"),
)


def write_page(traces: Sequence[Trace], path: Path, title: str = "") -> None:
    """`traces` are one player's, or both players', of one match. The title is by default the map's name."""
    page = page_around(match_json(traces, title))
    with replacing(path) as stream:
        stream.write(page)


def page_around(match: str | None) -> bytes:
    """The page for what `match_json` gave. With None, it is a page that keeps asking its server for that."""
    page = Template(_text("page.html")).substitute(
        connections="'none'" if match else "'self'",
        style=_text("style.css"),
        script="\n".join(_text(f"{name}.js") for name in _SCRIPTS),
        match=(match or "null").replace("<", "\\u003c"),
    )
    return page.encode()


def match_json(traces: Sequence[Trace], title: str = "", edition: int = 1, is_over: bool = True) -> str:
    """All that the page shows. A live page is sent one edition after another, until the match is over."""
    game_map, (shapes, labels) = traces[0].map, zip(*map(symbol_of, UnitType), strict=True)
    match = {
        "title": title or game_map.name,
        "edition": edition,
        "is_over": is_over,
        "frame_ms": FRAME_MS,
        "map": {
            "width": game_map.size_tiles.x,
            "height": game_map.size_tiles.y,
            "walkable": _packed(game_map.walkable.astype(np.uint8)),
            "buildable": _packed(game_map.buildable.astype(np.uint8)),
            "level": _packed((game_map.height // 2).astype(np.uint8)),
            "neutrals": _columns(obstacles(game_map.neutrals)),
        },
        "types": {name: getattr(UNITS, name).tolist() for name in _TYPE_COLUMNS}
        | {"name": [plain_name(kind.name) for kind in UnitType], "shape": shapes, "label": labels},
        "items": [(item.name, plain_name(item.name)) for item in ITEMS],
        "meanings": list(MEANINGS.items()),
        "flags": {flag.name: flag.value for flag in Flag},
        "fates": {fate.name: fate.value for fate in Fate},
        "sides": [_side(trace) for trace in traces],
    }
    room_bytes = MAX_MATCH_BYTES - len(json.dumps(match))
    return json.dumps(match | {"reasons": _reasons(traces, room_bytes)}, separators=(",", ":"))


def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _side(trace: Trace) -> dict[str, Any]:
    """All but the unit decisions and the labels."""
    # In order of unit, a column changes little from row to row, and a unit's next position is the next row.
    sightings = trace.sightings[np.argsort(trace.sightings["id"], kind="stable")]
    why = review(trace)
    return trace.header.model_dump(mode="json", exclude={"labels"}) | {
        "visible": _packed(trace.visible),
        "sightings": _columns(sightings),
        **{name: _columns(trace.tables[name]) for name in ("samples", "gone", "deaths")},
        "curves": _packed_curves(own_curves(trace)),
        "enemy_curves": _packed_curves(known_enemy_curves(trace)),
        "fights": find_fights(trace),
        "review": why,
        "question": question(why),
        "findings": [finding._asdict() for finding in findings(why)],
    }


def _reasons(traces: Sequence[Trace], room_bytes: int) -> list[dict[str, Any]]:
    """Each side's decisions. Those of its units are thinned until all fit, or none is left."""
    while True:
        reasons = [_decisions(trace) for trace in traces]
        share = max(room_bytes, 0) / len(json.dumps(reasons))
        if share >= 1 or not any(len(trace.terms) + len(trace.spots) > 1 for trace in traces):
            return reasons
        traces = [
            trace.with_fewer_unit_decisions(int(share * (len(trace.terms) + len(trace.spots))))
            for trace in traces
        ]


def _decisions(trace: Trace) -> dict[str, Any]:
    """Most terms repeat a case and its share, so each such pair is stored once."""
    terms = trace.terms
    pairs = terms["case"].astype(np.int64) << 32 | terms["share"].view(np.uint32)
    pairs, places = np.unique(pairs, return_inverse=True)
    return {name: _columns(trace.tables[name], by_difference=False) for name in _DECISION_TABLES} | {
        "terms": {
            "pair": _packed(
                places.astype(np.uint16 if len(pairs) < 2**16 else np.int32), by_difference=False
            ),
            "similarity": _packed(terms["similarity"]),
        },
        "pairs": {
            "case": _packed((pairs >> 32).astype(np.int32)),
            "share": _packed(pairs.astype(np.uint32).view(np.float32)),
        },
        "labels": _packed(
            np.frombuffer(json.dumps(trace.header.labels).encode(), np.uint8), by_difference=False
        ),
    }


def _packed_curves(curves: Curves) -> dict[str, dict[str, Any]]:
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
