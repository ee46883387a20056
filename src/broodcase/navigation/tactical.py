"""The layer above navigation: a case base that tells a squad to engage, hold or retreat.

A case is a situation with a Q-value for each stance. lab/tactics learns them from fights.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Floats, Ints
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical_situation import FEATURES, STEPS, Situation
from broodcase.shipped import base_path

KIND = "tactical cases"
VERSION = 1
MAX_CASES = 100_000
NEIGHBOURS = 8
SWITCH_MARGIN = 0.01  # the Q-value by which another stance must be better, so that a squad does not dither


@dataclass(frozen=True, eq=False)
class TacticalCases:
    features: Floats  # [case, feature]
    q_values: Floats  # [case, stance]
    visits: Floats  # [case, stance]: how much experience stands behind each value
    settings: Mapping[str, Any] = field(default_factory=dict)  # how it was made

    def __len__(self) -> int:
        return len(self.features)

    @cached_property
    def _scaled(self) -> Floats:
        return np.ascontiguousarray((self.features / STEPS).T)

    def retrieve(self, features: Floats) -> tuple[Ints, Floats]:
        """The nearest cases, and weights for them that add up to 1."""
        differences = self._scaled - (features / STEPS)[:, None]
        squares = np.einsum("ij,ij->j", differences, differences)
        nearest = squares.argpartition(NEIGHBOURS - 1)[:NEIGHBOURS]
        weights = (1 + squares.take(nearest)) ** -3
        return nearest, weights / weights.sum()

    def stance_values(self, situation: Situation) -> Floats:
        """What `decide` compares: the nearest cases' Q-values, with a margin for the previous stance."""
        nearest, weights = self.retrieve(situation.features)
        values: Floats = np.einsum("i,ij", weights, self.q_values.take(nearest, 0))
        values[situation.previous] += SWITCH_MARGIN
        return values

    def decide(self, situation: Situation) -> Stance:
        return Stance(int(self.stance_values(situation).argmax()))

    def save(self, path: Path) -> None:
        arrays = {"features": self.features, "q_values": self.q_values, "visits": self.visits}
        Archive(KIND, VERSION, {"features": list(FEATURES), "made_by": dict(self.settings)}, arrays).save(
            path
        )

    @classmethod
    def load(cls, name_or_path: str | Path = "tactical") -> "TacticalCases":
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            if archive.settings["features"] != list(FEATURES):
                raise ValueError("it describes situations by other features")
            count = len(archive.arrays["features"])
            if not NEIGHBOURS <= count <= MAX_CASES:
                raise ValueError(f"it must hold {NEIGHBOURS} to {MAX_CASES:,} cases")
            widths = {"features": len(FEATURES), "q_values": len(Stance), "visits": len(Stance)}
            arrays = {name: archive.arrays[name] for name in widths}
            for name, array in arrays.items():
                if (
                    array.shape != (count, widths[name])
                    or array.dtype != np.float32
                    or not (abs(array) < 1e9).all()
                ):
                    raise ValueError(f"{name} has the wrong shape, type or range")
            return cls(**arrays, settings=dict(archive.settings["made_by"]))
