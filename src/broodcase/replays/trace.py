"""Traces: what a player saw and decided in a match, sampled every few frames. See docs/viewer.md."""

import io
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.decisions import Fate
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import MAX_TILES, NEUTRAL_ROW, GameMap, Tile
from broodcase.game.terrain.passability import CELLS
from broodcase.replays import trace_v1
from broodcase.replays.deaths import infer_deaths
from broodcase.replays.trace_tables import BY_SAMPLE, CHILDREN, ROWS, TEXT_COLUMNS, Tables

KIND, VERSION = "trace", 2
MAX_SAMPLES = 4096
_USUAL_PACKING = 3  # how many times smaller the sightings are in the file
_BYTES_PER_TERM = 16  # of a size limit. A term packs into about a quarter of this, and leaves the rest free


class Header(BaseModel):
    """Who played, how it ended, and the texts that the tables refer to by number."""

    model_config = ConfigDict(frozen=True)

    name: str
    enemy_name: str
    race: Race
    enemy_race: Race
    player: int
    enemy: int
    won: bool | None
    labels: tuple[str, ...]
    from_version_1: bool = False  # which kept no deaths, idleness, squads, fates of builds or shares of cases


@dataclass(frozen=True, eq=False)
class Trace:
    """One player's record of one match. `trace_tables.ROWS` gives the columns of each table.

    trace = read_trace(Path("match-00.npz"))
    own = trace.deaths[trace.deaths["player"] == trace.header.player]
    """

    header: Header
    map: GameMap
    visible: Ints  # [sample, byte]: the tiles in sight, [x, y] packed into bits
    samples: Records
    sightings: Records  # every unit in view at each sample, but for the map's own
    gone: Records  # the map's neutrals that were seen to go
    deaths: Records
    unit_decisions: Records
    candidates: Records  # of each unit decision
    terms: Records  # of each candidate: the cases and bonuses that add up to its value
    cases: Records  # those that the terms name
    readings: Records  # of each unit decision: the influence maps that it read
    spots: Records  # of each reading
    builds: Records  # every build decision, and what became of it
    recalls: Records  # of each build decision
    squads: Records  # at each sample
    members: Records  # of each squad
    stance_values: Records  # of each squad
    notes: Records  # at each sample

    @property
    def tables(self) -> Tables:
        return {name: getattr(self, name) for name in ROWS}

    def rows_of(self, table: str, row: int, child: str) -> slice:
        """Where one row's rows are in a child table: `trace.rows_of("builds", 7, "recalls")`."""
        counts = getattr(self, table)[child]
        first = int(counts[:row].sum(dtype=np.int64))
        return slice(first, first + int(counts[row]))

    def save(self, path: Path) -> None:
        self._archive().save(path)

    def packed(self, max_bytes: int | None = None) -> bytes | None:
        """The bytes of its file, thinned until they fit. None if not even one sample does."""
        trace, step = self, 1
        if max_bytes:  # first guesses, which spare packing all of a long trace
            trace = self.with_fewer_unit_decisions(max_bytes // _BYTES_PER_TERM)
            step += self.sightings.nbytes // (_USUAL_PACKING * max_bytes)
        while True:
            trace.thinned(step)._archive().write(stream := io.BytesIO())
            if max_bytes is None or stream.tell() <= max_bytes:
                return stream.getvalue()
            if step >= len(self.samples):
                return None
            step = math.ceil(1.1 * step * stream.tell() / max_bytes)

    def thinned(self, step: int) -> "Trace":
        """With one sample in every `step`. Every death and build decision stays; some lose their cases."""
        tables = self.tables | {"samples": self.samples[::step], "builds": self.builds.copy()}
        for name in BY_SAMPLE:
            _keep(tables, name, tables[name]["sample"].astype(np.int32) % step == 0)
            tables[name]["sample"] = tables[name]["sample"].astype(np.int32) // step
        explained = np.arange(len(self.builds)) % step == 0
        _keep(tables, "recalls", explained.repeat(self.builds["recalls"]))
        tables["builds"]["recalls"][~explained] = 0
        return replace(self, visible=self.visible[::step])._with(tables)

    def with_fewer_unit_decisions(self, max_terms: int) -> "Trace":
        """With those of evenly spaced frames alone, so that about this many terms and spots are left."""
        step = math.ceil((len(self.terms) + len(self.spots)) / max(max_terms, 1))
        if step <= 1:
            return self
        tables, rounds = self.tables, np.unique(self.unit_decisions["frame"], return_inverse=True)[1]
        _keep(tables, "unit_decisions", rounds % step == step // 2)
        used, tables["terms"]["case"] = np.unique(tables["terms"]["case"], return_inverse=True)
        return self._with(tables | {"cases": self.cases[used]})

    def _with(self, tables: Tables) -> "Trace":
        """With these tables, and only the labels that they use."""
        changes: dict[str, Any] = tables | {name: tables[name].copy() for name in TEXT_COLUMNS}
        texts = [changes[name][column] for name, columns in TEXT_COLUMNS.items() for column in columns]
        used = np.unique(np.concatenate(texts))
        for column in texts:
            column[:] = np.searchsorted(used, column)
        labels = tuple(self.header.labels[label] for label in used.tolist())
        return replace(self, header=self.header.model_copy(update={"labels": labels}), **changes)

    def _archive(self) -> Archive:
        ground = self.map
        settings = {"header": self.header.model_dump(mode="json"), "map": [ground.name, ground.hash]}
        arrays: dict[str, Any] = {"visible": self.visible, **self.tables}
        arrays |= {"walkable": ground.walkable, "buildable": ground.buildable}
        arrays["height"] = ground.height.astype(np.int32)
        arrays |= {"starts": np.array(ground.starts, np.int32).reshape(-1, 2), "neutrals": ground.neutrals}
        return Archive(KIND, VERSION, settings, arrays)


def _keep(tables: Tables, name: str, kept: Bools) -> None:
    """Keep these rows of one table, and their rows in its children."""
    for child in CHILDREN[name]:
        _keep(tables, child, kept.repeat(tables[name][child]))
    tables[name] = tables[name][kept]


def read_trace(path: Path) -> Trace:
    """Open a trace of any version. A file that is damaged, or of another kind, raises InputError."""
    with reading(path, KIND, VERSION) as archive:
        arrays: dict[str, Any] = dict(archive.arrays)
        name, digest = map(str, archive.settings["map"])
        starts = tuple(map(Tile._make, arrays["starts"][:8].astype(np.int32, casting="no").tolist()))
        walkable, buildable, height = arrays["walkable"], arrays["buildable"], arrays["height"]
        try:
            facts = archive.settings["header"]
            if archive.version == 1:
                facts, arrays = trace_v1.migrate(facts, arrays)
            header = Header.model_validate(facts)
        except ValidationError:
            raise ValueError("a bad header") from None
        game_map = GameMap(name, digest, walkable, buildable, height, starts, arrays["neutrals"])
        trace = Trace(header, game_map, arrays["visible"], **{table: arrays[table] for table in ROWS})
        _check(trace)
        if archive.version == 1:
            in_sight = np.unpackbits(arrays["visible"], axis=1, count=buildable.size).reshape(
                -1, *buildable.shape
            )
            return replace(
                trace, deaths=infer_deaths(trace.samples, trace.sightings, header.player, in_sight)
            )
        return trace


def _check(trace: Trace) -> None:
    """Whatever passes can be indexed without care, here and in the viewer."""
    ground, tables = trace.map, trace.tables
    width, height = ground.buildable.shape
    count = len(trace.samples)
    for array, dtype, shape in (
        (ground.buildable, np.bool_, (width, height)),
        (ground.walkable, np.bool_, (width * CELLS, height * CELLS)),
        (ground.height, np.int32, (width, height)),
        (ground.neutrals, NEUTRAL_ROW, None),
        (trace.visible, np.uint8, (count, -(-width * height // 8))),
        *((tables[name], row, None) for name, row in ROWS.items()),
    ):
        if array.dtype != dtype or array.shape != (shape or (array.size,)):
            raise ValueError("a table of the wrong shape")
    for name, children in CHILDREN.items():
        if any(tables[name][child].sum(dtype=np.int64) != len(tables[child]) for child in children):
            raise ValueError(f"the counts in {name} do not add up")
    labels, decisions = len(trace.header.labels), trace.unit_decisions
    for values, limit in (
        (np.array([width, height]) - 1, MAX_TILES),
        (np.array([count - 1]), MAX_SAMPLES),
        (np.diff(trace.samples["frame"].astype(np.int64), prepend=-1) - 1, 2**31),
        (np.diff(trace.sightings["sample"].astype(np.int32)), count),
        *((table["type"], len(UnitType)) for table in (ground.neutrals, trace.sightings, trace.deaths)),
        (trace.deaths["killer"], len(UnitType)),
        (np.diff(trace.deaths["frame"].astype(np.int64), prepend=0), 2**31),
        (decisions["candidates"].astype(np.int32) - decisions["chosen"] - 1, 2**16),
        (trace.terms["case"], len(trace.cases)),
        (trace.builds["fate"], len(Fate)),
        *((tables[name]["sample"], count) for name in BY_SAMPLE),
        *((tables[name][column], labels) for name, columns in TEXT_COLUMNS.items() for column in columns),
    ):
        if values.size and not 0 <= int(values.min()) <= int(values.max()) < limit:
            raise ValueError("a value out of range")
