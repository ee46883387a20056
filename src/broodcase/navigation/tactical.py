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
from broodcase.navigation.tactical_situation import FEATURES, Situation
from broodcase.shipped import base_path

KIND = "tactical cases"
VERSION = 2
MAX_CASES = 100_000
NEIGHBOURS = 8
SWITCH_MARGIN = 0.01  # the Q-value by which another stance must be better, so that a squad does not dither
# For each feature of version 1, the difference that counts as a distance of 1.
_VERSION_1_STEPS = (0.15, 0.5, 110, 1.5, 0.4, 0.5, 110, 2.5, 0.7, 450)


@dataclass(frozen=True, eq=False)
class TacticalCases:
    """Chooses a squad's stance: `TacticalCases.load().decide(describe(own, enemy, ...))`."""

    features: Floats  # [case, feature]
    q_values: Floats  # [case, stance]
    visits: Floats  # [case, stance]: how much experience stands behind each value
    weights: Floats  # [feature]: the distance that a difference of 1 makes
    settings: Mapping[str, Any] = field(default_factory=dict)  # how it was made

    def __len__(self) -> int:
        return len(self.features)

    @cached_property
    def _scaled(self) -> Floats:
        return np.ascontiguousarray((self.features * self.weights).T)

    def retrieve(self, features: Floats) -> tuple[Ints, Floats]:
        """The nearest cases, and weights for them that add up to 1."""
        differences = self._scaled - (features * self.weights)[:, None]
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
        arrays = {
            "features": self.features,
            "q_values": self.q_values,
            "visits": self.visits,
            "weights": self.weights,
        }
        Archive(KIND, VERSION, {"features": list(FEATURES), "made_by": dict(self.settings)}, arrays).save(
            path
        )

    @classmethod
    def load(cls, name_or_path: str | Path = "tactical") -> "TacticalCases":
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            names, arrays = archive.settings["features"], dict(archive.arrays)
            if archive.version == 1:  # it has no column for what waiting gains, and so gives that no weight
                names = [*names, "waiting_gain"]
                arrays["features"] = np.pad(arrays["features"], ((0, 0), (0, 1)))
                arrays["weights"] = np.array([*(1 / step for step in _VERSION_1_STEPS), 0], np.float32)
            if names != list(FEATURES):
                raise ValueError("it describes situations by other features")
            count = len(arrays["features"])
            if not NEIGHBOURS <= count <= MAX_CASES:
                raise ValueError(f"it must hold {NEIGHBOURS} to {MAX_CASES:,} cases")
            by_stance = count, len(Stance)
            shapes = {
                "features": (count, len(FEATURES)),
                "q_values": by_stance,
                "visits": by_stance,
                "weights": (len(FEATURES),),
            }
            arrays = {name: arrays[name] for name in shapes}
            for name, array in arrays.items():
                if array.shape != shapes[name] or array.dtype != np.float32 or not (abs(array) < 1e9).all():
                    raise ValueError(f"{name} has the wrong shape, type or range")
            return cls(**arrays, settings=dict(archive.settings["made_by"]))
