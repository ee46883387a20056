"""Turning the arrays of a version 1 trace into today's tables. Nothing that it holds is left out."""

from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from broodcase.game.arrays import Records
from broodcase.replays.trace_tables import ROWS, Labels, Tables, table_of

_CASES_KEPT = 8  # of each move
_MAPS = "allies", "enemies", "accessibility"
_RECALL_ROW = np.dtype(
    {
        "names": ["frame", "decision", "case", "distance", "weight", "chosen", "action", "generalized"],
        "formats": ["i4", "i4", "i4", "f4", "f4", "i4", "i4", "i4"],
    }
)


class _Header(BaseModel):
    """The part of its header that describes its decisions."""

    model_config = ConfigDict(allow_inf_nan=False)

    cell_px: int = Field(ge=1, le=1024)
    cells: int = Field(ge=0, le=31)
    actions: tuple[str, ...] = Field(max_length=255)
    headings: tuple[float | None, ...]
    labels: tuple[str, ...]

    @property
    def move_row(self) -> np.dtype[np.void]:
        return np.dtype(
            [
                ("frame", "i4"),
                ("id", "u2"),
                ("chosen", "u1"),
                ("influence", "u1", (len(_MAPS), self.cells, self.cells)),
                ("peaks", "f4", (len(_MAPS),)),
                ("cases", "i4", (_CASES_KEPT,)),
                ("similarities", "f4", (_CASES_KEPT,)),
                ("q_values", "f4", (len(self.actions),)),
            ]
        )


def migrate(facts: dict[str, Any], arrays: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Today's header and arrays. The tables that version 1 lacked are empty."""
    header, moves, recalls = _Header.model_validate(facts), arrays["moves"], arrays["recalls"]
    if (moves.dtype, recalls.dtype, moves.ndim, recalls.ndim) != (header.move_row, _RECALL_ROW, 1, 1):
        raise ValueError("a table of the wrong shape")
    if len(header.headings) != len(header.actions):
        raise ValueError("actions without headings")
    labels = Labels()
    tables = {name: np.zeros(0, row) for name, row in ROWS.items()}
    tables |= {name: arrays[name] for name in ("samples", "sightings", "gone")}
    tables |= _unit_decisions(header, moves, labels) | _builds(header, recalls, labels)
    return facts | {"labels": tuple(labels), "from_version_1": True}, arrays | tables


def _unit_decisions(header: _Header, moves: Records, labels: Labels) -> Tables:
    """A move's cases go to its chosen action. What they added to its value was not recorded."""
    retrieved = moves["cases"] >= 0
    numbers, cases = np.unique(moves["cases"][retrieved], return_inverse=True)
    is_chosen = moves["chosen"][:, None] == np.arange(len(header.actions))
    names = ["move" if action.startswith("move ") else action for action in header.actions]  # "move 112.5"
    dx, dy = (np.indices((header.cells, header.cells)) - header.cells // 2) * header.cell_px
    return {
        "unit_decisions": table_of(
            "unit_decisions",
            **{column: moves[column] for column in ("frame", "id", "chosen")},
            candidates=len(names),
            readings=len(_MAPS),
        ),
        "candidates": table_of(
            "candidates",
            label=[labels[name] for name in names],
            heading=np.array(header.headings, np.float32),
            target=-1,
            value=moves["q_values"],
            terms=is_chosen * retrieved.sum(axis=1, keepdims=True),
        ),
        "terms": table_of("terms", case=cases, share=np.nan, similarity=moves["similarities"][retrieved]),
        "cases": table_of("cases", number=numbers, base=labels[""], facet=labels[""], contents=labels[""]),
        "readings": table_of(
            "readings", name=[labels[name] for name in _MAPS], peak=moves["peaks"], spots=dx.size
        ),
        "spots": table_of("spots", dx=dx, dy=dy, level=moves["influence"]),
    }


def _builds(header: _Header, recalls: Records, labels: Labels) -> Tables:
    renumbered = np.array([labels[label] for label in header.labels], np.int32)
    firsts = np.flatnonzero(np.diff(recalls["decision"], prepend=-1))
    return {
        "builds": table_of(
            "builds",
            frame=recalls["frame"][firsts],
            item=renumbered[recalls["chosen"][firsts]],
            source=labels["case"],
            reason=labels[""],
            why=labels[""],
            ordered_frame=-1,
            settled_frame=-1,
            recalls=np.diff(firsts, append=len(recalls)),
        ),
        "recalls": table_of(
            "recalls",
            **{column: recalls[column] for column in ("case", "distance", "weight")},
            **{column: renumbered[recalls[column]] for column in ("action", "generalized")},
            line=labels[""],
        ),
    }
