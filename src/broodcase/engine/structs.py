"""Plain memory with named fields: the only data that the rules work on.

A `Struct` subclass declares a layout. In the rules an instance is a bare pointer, so passing one costs
nothing and counts no references. From Python the same memory is a NumPy array of `layout(cls).dtype`.
"""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar, get_args, get_origin
from typing import get_type_hints as hints_of

import numpy as np

T = TypeVar("T")


class Struct:
    """Fields are `int` (32 bits), `bool`, `float`, other structs (pointers to them), or the arrays below.

    `Annotated[array, n]` keeps `n` elements inside the struct; a bare array is a pointer.
    """

    fixed_dtype: np.dtype[Any] | None = None  # for a layout that is defined elsewhere


class _Array(Generic[T]):
    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> T: ...

        def __setitem__(self, index: int, value: T) -> None: ...


class Table(_Array[T]):
    """Structs that lie side by side."""


class Refs(_Array[T]):
    """Pointers to structs."""


class Bytes(_Array[int]):
    pass


class Int32s(_Array[int]):
    pass


class Int64s(_Array[int]):
    pass


class Pointer(NamedTuple):
    to: "Stored"


Stored = np.dtype[Any] | type | Pointer  # a number, a struct or a pointer


class Field(NamedTuple):
    offset: int
    stored: Stored
    inline_array: bool


class Layout(NamedTuple):
    dtype: np.dtype[Any]
    fields: dict[str, Field]


_SCALARS: dict[Any, str] = {int: "i4", bool: "?", float: "f8"}
_ELEMENTS: dict[Any, str] = {Bytes: "u1", Int32s: "i4", Int64s: "i8"}


def stored_as(hint: Any) -> Stored:
    if hint in _SCALARS:
        return np.dtype(_SCALARS[hint])
    if hint in _ELEMENTS:
        return Pointer(np.dtype(_ELEMENTS[hint]))
    if get_origin(hint) is Refs:
        return Pointer(Pointer(get_args(hint)[0]))
    return Pointer(get_args(hint)[0] if get_origin(hint) is Table else hint)


def dtype_of(stored: Stored) -> np.dtype[Any]:
    if isinstance(stored, Pointer):
        return np.dtype(np.uintp)
    return stored if isinstance(stored, np.dtype) else layout(stored).dtype


@cache
def layout(struct: Any) -> Layout:
    dtype = struct.fixed_dtype
    members: dict[str, tuple[Stored, tuple[int, ...]]] = {}
    if dtype is None:
        for name, hint in hints_of(struct, include_extras=True).items():
            if get_origin(hint) is Annotated:
                array, length = get_args(hint)
                pointer = stored_as(array)
                assert isinstance(pointer, Pointer)
                members[name] = pointer.to, (length,)
            elif name != "fixed_dtype":
                members[name] = stored_as(hint), ()
        dtype = np.dtype([(name, dtype_of(s), shape) for name, (s, shape) in members.items()], align=True)
    else:
        members = {name: (dtype[name].base, dtype[name].shape) for name in dtype.names or ()}
    assert dtype.fields is not None
    return Layout(dtype, {n: Field(dtype.fields[n][1], s, bool(shape)) for n, (s, shape) in members.items()})


def zeros(struct: type, *shape: int) -> np.ndarray[Any, np.dtype[np.void]]:
    return np.zeros(shape, layout(struct).dtype)


def addresses(array: np.ndarray[Any, Any]) -> np.ndarray[Any, np.dtype[np.int64]]:
    """Where each entry along the first axis begins."""
    return array.ctypes.data + array.strides[0] * np.arange(len(array), dtype=np.int64)
