"""Joining navigation case bases that were trained apart."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from broodcase.errors import InputError
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.partition import distinct
from broodcase.navigation.settings import Settings

# Beside the facets and the reward, these decide what a case describes and what its values estimate.
_DEFINING = (
    "directions",
    "period_frames",
    "step_px",
    "sight_px",
    "discount",
    "discount_frames",
    "blocked_value",
)
_IF_SET = "attributes", "similarities", "reward.type_weights", "reward.extra"
_UNTRIED_WEIGHT = 1e-3  # of a base's opinion on an action that it has never tried, beside one visit


def merge(bases: Mapping[str, NavigationCases]) -> NavigationCases:
    """One base with all their cases, whatever their order. The keys name the bases in a refusal.

    Where they differ on a value, each counts by how often it has tried the action. Bases whose values mean
    different things are refused. Settings that only steer training are those of the most trained base.
    """
    (first_name, first), *others = bases.items()
    for name, base in others:
        if unlike := differences(meaning_of(first.settings), meaning_of(base.settings)):
            raise InputError(f"{first_name} and {name} cannot be merged: they have different {unlike}")
    ordered = sorted(bases.values(), key=lambda base: (-base.games, _digest(base)))
    whole = NavigationCases(ordered[0].settings)
    whole.games = sum(base.games for base in ordered)
    whole.origins = tuple(origin for base in reversed(ordered) for origin in base.origins)
    for merged, *partitions in zip(whole.partitions, *(base.partitions for base in ordered), strict=True):
        descriptions = distinct(np.concatenate([each.descriptions for each in partitions], axis=1))
        values, visits = [], []
        for base, partition in zip(ordered, partitions, strict=True):
            cases, distances = partition.index.nearest(descriptions)
            _, its_values, its_visits = base.cases_of(partition, cases)
            values.append(its_values)
            visits.append(its_visits * (distances == 0)[:, None])
        mean = np.average(values, axis=0, weights=np.array(visits) + _UNTRIED_WEIGHT)
        whole.add(merged, descriptions, mean, np.sum(visits, axis=0))
    whole.prune()
    return whole


def meaning_of(settings: Settings) -> dict[str, Any]:
    """The settings that two bases must share for their values to be comparable, as JSON holds them."""
    facets = [
        [facet.solves, *map(list, facet.weights.items())] for facet in settings.facets
    ]  # in column order
    reward = {f"reward.{name}": weight for name, weight in asdict(settings.reward).items()}
    meaning = {"facets": facets} | {name: getattr(settings, name) for name in _DEFINING} | reward
    users = {
        "attributes": [
            [name, one.of, *one.edges, *one.names] for name, one in settings.user_attributes.items()
        ]
    }
    users["similarities"] = [[name, *map(list, table)] for name, table in settings.similarities.items()]
    return {name: value for name, value in (meaning | users).items() if value or name not in _IF_SET}


def differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    """The settings in which two results of `meaning_of` differ, as text.

    >>> differences({"facets": [1], "period_frames": 3}, {"facets": [2], "period_frames": 6})
    'facets, period_frames (3 and 6)'
    """
    return ", ".join(
        name if name in ("facets", *_IF_SET) else f"{name} ({one.get(name)} and {other.get(name)})"
        for name in {**one, **other}
        if one.get(name) != other.get(name)
    )


def _digest(base: NavigationCases) -> bytes:
    digest = hashlib.sha256(repr(base.settings).encode())
    for array in base.values, base.visits, *(partition.descriptions for partition in base.partitions):
        digest.update(array.tobytes())
    return digest.digest()
