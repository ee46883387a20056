"""How a match's seed decides who plays on which side.

Seeds 2n and 2n + 1 are a pair: the same start locations and random numbers, with the players changing
sides. `play`, `arena` and `serve` all read their seeds in this way.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

T = TypeVar("T")


class Sides(NamedTuple):
    """A match's seed, split into the seed that its pair shares and the first player's side (0 or 1).

    >>> sides = Sides.of_seed(7)
    >>> sides, sides.arrange(["ours", "theirs"])
    (Sides(pair_seed=3, side=1), ('theirs', 'ours'))
    """

    pair_seed: int
    side: int = 0

    @classmethod
    def of_seed(cls, seed: int) -> Self:
        return cls(*divmod(seed, 2))

    @property
    def seed(self) -> int:
        return 2 * self.pair_seed + self.side

    def swapped(self) -> Self:
        """The other match of the pair."""
        return self._replace(side=1 - self.side)

    def arrange(self, pair: Sequence[T]) -> tuple[T, T]:
        """Put the two players' values in the order of their sides. Doing so again puts them back."""
        return pair[self.side], pair[1 - self.side]
