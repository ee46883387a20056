"""How the planner's kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def compiled(kernel: F) -> F:
    """Kernels allocate nothing, so they do without reference counts, which would be most of their time."""
    return njit(kernel, cache=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload,no-any-return]
