"""Plain memory with named fields: the only data that the rules work on.

A `Struct` subclass declares a layout. In the rules an instance is a bare pointer, so passing one costs
nothing and counts no references. From Python the same memory is a NumPy array of `layout(cls).dtype`.
"""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar, get_args, get_origin
from typing import get_type_hints as hints_of

import numpy as np

from broodcase.game.arrays import Records

T = TypeVar("T")
S = TypeVar("S", bound="Struct")

ADDRESS = np.dtype(np.uintp)  # no other field has this dtype


class Struct:
    """Fields are `int` (32 bits), `bool`, `float`, other structs (pointers to them), or the arrays below.

    `Annotated[array, n]` keeps `n` elements inside the struct. A bare array is an address and a length,
    which `point` fills in.

    >>> class Squad(Struct):
    ...     size: int
    ...     ids: Annotated[Int32s, 12]
    >>> zeros(Squad, 5)["ids"].shape
    (5, 12)
    """

    fixed_dtype: np.dtype[Any] | None = None  # for a layout that is defined elsewhere


class _Array(Generic[T]):
    if TYPE_CHECKING:

        def __len__(self) -> int: ...

        def __getitem__(self, index: int) -> T: ...

        def __setitem__(self, index: int, value: T) -> None: ...


class Table(_Array[T]):
    """An array of structs that lie side by side."""


class Refs(_Array[T]):
    """An array of pointers to structs."""


class Bytes(_Array[int]):
    """An array of numbers from 0 to 255."""


class Int32s(_Array[int]):
    """An array of 32-bit integers."""


class Int64s(_Array[int]):
    """An array of 64-bit integers."""


def clear(struct: Struct) -> None:
    """Set every byte of the struct to zero. Only the rules can call it: the compiler supplies its body."""
    raise NotImplementedError


def copy_into(destination: S, source: S) -> None:
    """Copy one struct over another. Only the rules can call it: the compiler supplies its body."""
    raise NotImplementedError


class Pointer(NamedTuple):
    """The address of one struct."""

    to: type


class Span(NamedTuple):
    """The address of an array, followed by its length."""

    element: "Stored"


Stored = np.dtype[Any] | type | Pointer | Span  # a type is a struct that lies in place


class StructField(NamedTuple):
    """Where a field lies, and what it holds. `length` is 0 unless it is an array inside the struct."""

    offset: int
    stored: Stored
    length: int


class StructLayout(NamedTuple):
    """A struct as NumPy sees it, and as the compiler does."""

    dtype: np.dtype[Any]
    fields: dict[str, StructField]


_SCALARS: dict[Any, str] = {int: "i4", bool: "?", float: "f8"}
_ELEMENTS: dict[Any, str] = {Bytes: "u1", Int32s: "i4", Int64s: "i8"}
_SPAN = np.dtype([("address", ADDRESS), ("length", np.int64)], align=True)


def stored_as(hint: Any) -> Stored:
    """How a field or an argument with this annotation is kept in memory."""
    if hint in _SCALARS:
        return np.dtype(_SCALARS[hint])
    if hint in _ELEMENTS:
        return Span(np.dtype(_ELEMENTS[hint]))
    if get_origin(hint) is Refs:
        return Span(Pointer(get_args(hint)[0]))
    if get_origin(hint) is Table:
        return Span(get_args(hint)[0])
    if isinstance(hint, type) and issubclass(hint, Struct):
        return Pointer(hint)
    raise TypeError(f"{hint} is not a type that the rules can use")


def dtype_of(stored: Stored) -> np.dtype[Any]:
    if isinstance(stored, Pointer | Span):
        return ADDRESS if isinstance(stored, Pointer) else _SPAN
    return stored if isinstance(stored, np.dtype) else layout(stored).dtype


@cache
def layout(struct: Any) -> StructLayout:
    dtype = struct.fixed_dtype
    members: dict[str, tuple[Stored, int]] = {}
    if dtype is None:
        for name, hint in hints_of(struct, include_extras=True).items():
            if get_origin(hint) is Annotated:
                array, length = get_args(hint)
                span = stored_as(array)
                assert isinstance(span, Span)
                members[name] = span.element, length
            elif name != "fixed_dtype":
                members[name] = stored_as(hint), 0
        parts = [(name, dtype_of(stored), (n,) if n else ()) for name, (stored, n) in members.items()]
        dtype = np.dtype(parts, align=True)
    else:
        members = {name: (dtype[name].base, sum(dtype[name].shape)) for name in dtype.names or ()}
    assert dtype.fields is not None
    return StructLayout(dtype, {name: StructField(dtype.fields[name][1], *m) for name, m in members.items()})


def zeros(struct: type, *shape: int) -> Records:
    return np.zeros(shape, layout(struct).dtype)


def addresses(array: np.ndarray[Any, Any]) -> np.ndarray[Any, np.dtype[np.int64]]:
    """Where each entry along the first axis begins."""
    return array.ctypes.data + array.strides[0] * np.arange(len(array), dtype=np.int64)


def span_of(array: np.ndarray[Any, Any]) -> tuple[int, int]:
    """The two numbers by which a contiguous array is passed to a compiled rule."""
    return array.ctypes.data, array.size


def point(spans: Any, array: np.ndarray[Any, Any]) -> None:
    """Make an array field of some structs refer to one array: `point(games["kinds"], kinds)`."""
    spans["address"], spans["length"] = span_of(array)


def point_each(spans: Any, arrays: np.ndarray[Any, Any]) -> None:
    """Make an array field of each struct refer to its own row of `arrays`."""
    spans["address"], spans["length"] = addresses(arrays), arrays[0].size


def pointers_in(array: np.ndarray[Any, Any]) -> Iterator[np.ndarray[Any, Any]]:
    """Views of all the addresses that an array holds, however deep in its structs."""
    if array.dtype == ADDRESS:
        yield array
    for name in array.dtype.names or ():
        yield from pointers_in(array[name])
