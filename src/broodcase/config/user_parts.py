"""Users' own attributes, similarity measures, rewards and policies, as a scenario names them.

Each is a class: `mine.py:Name` in a file, or the class itself from Python. docs/studies.md shows each kind.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator, TypeAdapter, ValidationError, ValidationInfo

from broodcase.config.loading import first_fault
from broodcase.config.managers import UserClass, UserClassName, describe_failure
from broodcase.errors import InputError, unknown
from broodcase.navigation.fighting.candidates import FightState
from broodcase.navigation.fighting.steps import STEPS
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.sight import Sight
from broodcase.navigation.user_parts import UserAttribute, UserPart

_NAMED_CLASS: TypeAdapter[UserClass] = TypeAdapter(UserClassName)
# What an attribute can be of in a fighting base, and in any other.
_KINDS = {True: ("unit", "attack", "step"), False: ("unit", "faced move")}


def class_named(value: Any, info: ValidationInfo | None) -> UserClass | type:
    """A file's class holds its code as it is now, so that a run is not changed by later edits."""
    if isinstance(value, type | UserClass):
        return value
    try:
        return _NAMED_CLASS.validate_python(value, context=info.context if info else None).with_sources()
    except ValidationError as errors:
        raise InputError(first_fault(errors)) from None


def source_of(given: UserClass | type) -> str:
    """Its name for a reader, without the folders of this machine."""
    return f"{given.path.name}:{given.name}" if isinstance(given, UserClass) else given.__qualname__


AnyClass = Annotated[UserClass | type, PlainValidator(class_named), PlainSerializer(source_of)]


class LoadedPart:
    """A user's class, loaded. Within `blamed`, an exception becomes one line that gives its place."""

    def __init__(self, given: UserClass | type, *methods: str) -> None:
        self.source, self.cls = source_of(given), given.load().cls if isinstance(given, UserClass) else given
        for name in methods:
            if not inspect.isfunction(getattr(self.cls, name, None)):
                raise InputError(f"{self.source} has no method {name}")
        code = getattr(self.cls, methods[0]).__code__
        self._path = given.path if isinstance(given, UserClass) else Path(code.co_filename)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise InputError(describe_failure(self._path, error)) from error

    def new(self, *arguments: Any) -> Any:
        with self.blamed():
            return self.cls(*arguments)

    def numbers(
        self, method: Callable[..., Any], arguments: tuple[Any, ...], shape: tuple[int, ...]
    ) -> NDArray[Any]:
        """What the method returns, if that is an array of this shape with no NaN."""
        with self.blamed():
            values = np.asarray(method(*arguments), np.float32)
        if values.shape != shape:
            raise InputError(
                f"{self.source}.{method.__name__} gave the shape {values.shape}, and not {shape}"
            )
        if np.isnan(values).any():
            raise InputError(f"{self.source}.{method.__name__} gave NaN")
        return values


def user_attribute(given: UserClass | type, by_candidates: bool | None = None) -> UserAttribute:
    """From a class with `edges` or `names`, perhaps `of` and `unit`, and a method `measure`.

    `by_candidates` says which learner it must suit, where that is known.
    """
    part = LoadedPart(given, "measure")
    instance = part.new()
    kinds = _KINDS[True] + _KINDS[False] if by_candidates is None else _KINDS[by_candidates]
    facts = {
        key: getattr(instance, key) for key in ("of", "edges", "names", "unit") if hasattr(instance, key)
    }
    try:
        attribute = TypeAdapter(UserAttribute).validate_python({"source": part.source} | facts)
    except ValidationError as errors:
        raise InputError(f"{part.source}: {first_fault(errors)}") from None
    edges, names = attribute.edges, attribute.names
    rises = np.isfinite(edges).all() and all(low < high for low, high in pairwise(edges))
    if bool(edges) == bool(names) or len(names) == 1 or not rises:
        raise InputError(f"{part.source} needs either `edges` that rise, or two or more `names`")
    if attribute.of not in kinds:
        raise InputError(f"{part.source}: {unknown('`of`', attribute.of, kinds)}")

    def measure(situation: Any) -> NDArray[Any]:
        values = part.numbers(instance.measure, (situation,), _shape_of(attribute.of, situation))
        if names and not np.isin(values, range(len(names))).all():
            raise InputError(f"{part.source}.measure must give whole numbers from 0 to {len(names) - 1}")
        return values

    return attribute.with_code(measure)


def _shape_of(kind: str, situation: FightState | InfluenceMaps) -> tuple[int, ...]:
    """That of a measure of this kind."""
    if isinstance(situation, InfluenceMaps):
        return (len(situation.east),) * (kind != "unit") + situation.actors.key.shape
    candidates = {"unit": (), "attack": (len(situation.enemies.key),), "step": (STEPS,)}
    return candidates[kind] + situation.key.shape


def similarity_table(given: UserClass | type, levels: int) -> tuple[tuple[float, ...], ...]:
    """From a class with a method `similarity(first, second, levels)`. A base stores this table."""
    part = LoadedPart(given, "similarity")
    method = part.new().similarity
    table = np.array(
        [[part.numbers(method, (a, b, levels), ()) for b in range(levels)] for a in range(levels)]
    )
    if not (
        (table >= 0).all()
        and (table <= 1).all()
        and (table.diagonal() == 1).all()
        and (table == table.T).all()
    ):
        raise InputError(
            f"{part.source}.similarity must be from 0 to 1, the same both ways, and 1 for equal levels"
        )
    return tuple(map(tuple, table.tolist()))


def user_reward(given: UserClass | type) -> UserPart:
    """From a class with a method `reward(sight, frames)`."""
    part = LoadedPart(given, "reward")
    instance = part.new()

    def reward(sight: Sight, frames: int) -> NDArray[Any]:
        earned = part.numbers(instance.reward, (sight, frames), (len(sight.own.key),))
        if np.isinf(earned).any():
            raise InputError(f"{part.source}.reward gave infinity")
        return earned

    return UserPart(part.source).with_code(reward)
