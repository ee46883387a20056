"""The cases of one facet."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from broodcase.errors import InputError, unknown
from broodcase.game.arrays import Ints
from broodcase.navigation.attribute import Attribute, ordered
from broodcase.navigation.attributes import ATTRIBUTES
from broodcase.navigation.fighting.attributes import FIGHT_ATTRIBUTES
from broodcase.navigation.fighting.candidates import KINDS
from broodcase.navigation.fighting.formation_attributes import FORMATION_ATTRIBUTES
from broodcase.navigation.fighting.formations import FORMATION
from broodcase.navigation.retrieval import FARTHEST, MAX_GRID_CELLS, index_for
from broodcase.navigation.settings import ATTACKS, Facet, Settings
from broodcase.navigation.user_parts import UserAttribute

FIGHT_SOLVES = *KINDS, FORMATION  # what the facets of a fighting base may value


def attributes_of(settings: Settings) -> dict[str, Attribute]:
    """All that this learner's facets may compare: ours and a user's, with any similarities of the user's."""
    known = dict(FIGHT_ATTRIBUTES | FORMATION_ATTRIBUTES if settings.by_candidates else ATTRIBUTES)
    known |= {name: _measured_by(attribute) for name, attribute in settings.user_attributes.items()}
    for name, table in settings.similarities.items():
        unlikeness = 1 - np.array(table, np.float32)
        if unlikeness.shape != known[name].unlikeness.shape:
            raise InputError(f"the similarity of {name!r} does not fit its levels")
        known[name] = replace(known[name], unlikeness=unlikeness)
    return known


def _measured_by(own: UserAttribute) -> Attribute:
    edges = own.edges or range(len(own.names) - 1)
    unlikeness = 1 - np.eye(len(own.names), dtype=np.float32) if own.names else ordered(len(edges) + 1)
    is_faced = own.of == "faced move"
    candidate = "" if is_faced or own.of == "unit" else own.of
    return Attribute(
        own, unlikeness, is_faced, edges=edges, candidate=candidate, unit=own.unit, names=own.names
    )


class Partition:
    """The cases of one facet: their descriptions, [column, case], and an index that finds the nearest.

    A column is one cell of one attribute. The values are not here but in `NavigationCases.values`, one flat
    array, in which a case's values (one for each of its `solutions`) begin at the index `slots[case]`.
    """

    def __init__(self, facet: Facet, settings: Settings, known: Mapping[str, Attribute]) -> None:
        """`known` is `attributes_of(settings)`, which the partitions of one base must share."""
        self.facet = facet
        self.solutions = {"moves": settings.directions, "attacks": len(ATTACKS)}.get(facet.solves, 1)
        self.columns: list[tuple[str, int]] = []  # an attribute, and which of its cells
        self.penalties: list[Ints] = []
        total = sum(facet.weights.values())
        self.attributes: dict[str, Attribute] = {}  # those that have some weight
        if settings.by_candidates and facet.solves not in FIGHT_SOLVES:
            raise unknown("kind of action", facet.solves, FIGHT_SOLVES)
        if not total:
            raise ValueError("a facet needs an attribute with some weight")
        for name, weight in facet.weights.items():
            if (attribute := known.get(name)) is None:
                raise unknown("attribute", name, known)
            if attribute.faced and facet.solves != "faced move":
                raise ValueError(f"{name!r} describes a faced move, not {facet.solves}")
            if attribute.candidate not in ("", facet.solves):
                raise ValueError(
                    f"{name!r} describes a candidate to {attribute.candidate}, not to {facet.solves}"
                )
            if facet.solves == FORMATION and not attribute.candidate:
                raise ValueError(f"{name!r} describes one unit, and a formation is chosen by a whole army")
            if weight:
                self.attributes[name] = attribute
                table = np.rint(attribute.unlikeness * (FARTHEST * weight / total / attribute.cells))
                self.penalties += [table.astype(np.int16)] * attribute.cells
                self.columns += [(name, cell) for cell in range(attribute.cells)]
        if settings.by_candidates and math.prod(map(len, self.penalties)) > MAX_GRID_CELLS:
            raise ValueError(f"the facet of {', '.join(self.attributes)} has too many possible descriptions")
        self.clear()

    def __len__(self) -> int:
        return len(self.slots)

    def clear(self) -> None:
        self.index = index_for(self.penalties)
        self.descriptions: Ints = np.zeros((len(self.columns), 0), np.uint8)
        self.slots: Ints = np.zeros(0, np.intp)

    def add(self, descriptions: Ints, first_slot: int) -> None:
        self.index.add(descriptions)
        self.descriptions = np.concatenate([self.descriptions, descriptions], axis=1)
        slots = first_slot + np.arange(descriptions.shape[1]) * self.solutions
        self.slots = np.concatenate([self.slots, slots])

    def value_slots(self, cases: Ints | slice = slice(None)) -> Ints:
        """[case, solution]: where the values of these cases are in `NavigationCases.values`."""
        return self.slots[cases, None] + np.arange(self.solutions)

    def novel(self, descriptions: Ints, threshold: float) -> Ints:
        """The new cases among these: less similar than `threshold` to any case, and to each other."""
        alike = int((1 - threshold) * FARTHEST + 1e-6)
        if len(self):
            descriptions = descriptions[:, self.index.nearest(descriptions)[1] > alike]
        if descriptions.shape[1] < 2:
            return descriptions
        if not alike:
            return distinct(descriptions)
        kept = []
        while descriptions.shape[1] > 1:
            kept.append(descriptions[:, :1].copy())
            rows = zip(self.penalties, descriptions, strict=True)
            apart = sum(table[row[0]].take(row) for table, row in rows)
            descriptions = descriptions[:, np.asarray(apart) > alike]
        return np.concatenate([*kept, descriptions], axis=1)


def distinct(descriptions: Ints) -> Ints:
    whole = np.ascontiguousarray(descriptions.T).view(f"V{len(descriptions)}")
    return descriptions[:, np.sort(np.unique(whole, return_index=True)[1])]
