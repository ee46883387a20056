"""The case base for abilities. A case is a use, described by its attributes, with a learned value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.bot.abilities.candidates import ATTRIBUTES, Uses
from broodcase.bot.abilities.rules import never
from broodcase.bot.abilities.table import ABILITIES, Ability
from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Floats
from broodcase.shipped import base_path

KIND = "ability cases"
VERSION = 1
MAX_CASES = 10_000  # for one ability
_LARGEST, _LEAST_STEP = 1e4, 1e-3


class Cases(NamedTuple):
    """The cases of one ability."""

    attributes: Floats  # [case, attribute]
    values: Floats  # [case]: above 0 is better than "not now"
    steps: Floats  # [attribute]: the difference in each that counts as a distance of 1

    def weights(self, attributes: Floats) -> Floats:
        """[candidate, case]: shares that add up to 1, and fall off as a bell curve of the distance."""
        cases = self.attributes / self.steps
        # Half the squared distance, but for a term that is the same for every case.
        nearness = (
            np.einsum("ij,jk", attributes / self.steps, cases.T.copy()) - (cases * cases).sum(axis=1) / 2
        )
        weights: Floats = np.exp((nearness - nearness.max(axis=1, keepdims=True)).clip(-30))
        weights /= weights.sum(axis=1, keepdims=True)
        return weights


@dataclass(frozen=True, eq=False)
class AbilityCases:
    """Cases by the name of their ability. `values` is a policy for a `Chooser`.

    >>> AbilityCases.load("abilities").by_ability["storm"].attributes.shape[1] == len(ATTRIBUTES)
    True
    """

    by_ability: Mapping[str, Cases]
    settings: Mapping[str, Any] = field(default_factory=dict)  # how it was made

    def values(self, ability: Ability, uses: Uses) -> Floats:
        """Every use of an ability that has no cases is worth less than waiting."""
        if (cases := self.by_ability.get(ability.name)) is None:
            return never(ability, uses)
        values: Floats = np.einsum("ij,j", cases.weights(uses.attributes(ability)), cases.values)
        return values

    def save(self, path: Path) -> None:
        settings = {
            "attributes": list(ATTRIBUTES),
            "abilities": list(self.by_ability),
            "made_by": dict(self.settings),
        }
        arrays = {
            f"{name}.{part}": array
            for name, cases in self.by_ability.items()
            for part, array in cases._asdict().items()
        }
        Archive(KIND, VERSION, settings, arrays).save(path)

    @classmethod
    def load(cls, name_or_path: str | Path = "abilities") -> "AbilityCases":
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            if archive.settings["attributes"] != list(ATTRIBUTES):
                raise ValueError("it describes uses by other attributes")
            if not (by_ability := {name: _read(archive, name) for name in archive.settings["abilities"]}):
                raise ValueError("it holds no cases")
            return cls(by_ability, dict(archive.settings["made_by"]))


def _read(archive: Archive, name: str) -> Cases:
    if name not in ABILITIES:
        raise ValueError(f"{name!r:.100} is not an ability")
    cases = Cases(*(archive.arrays[f"{name}.{part}"] for part in Cases._fields))
    count, width = len(cases.values), len(ATTRIBUTES)
    is_sound = (
        1 <= count <= MAX_CASES
        and [array.shape for array in cases] == [(count, width), (count,), (width,)]
        and all(array.dtype == np.float32 and (abs(array) < _LARGEST).all() for array in cases)
        and (cases.steps >= _LEAST_STEP).all()
    )
    if not is_sound:
        raise ValueError(f"the cases of {name} have the wrong shape, type or range")
    return cases
