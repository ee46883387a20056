"""The places that a build or a case can name for a building."""

from enum import IntEnum

from broodcase.game.names import Lookup


class Where(IntEnum):
    """Where a building is wanted. Case files store these numbers, so they never change.

    >>> where_named("Mineral line"), Where.MINERAL_LINE.words
    (<Where.MINERAL_LINE: 4>, 'mineral line')
    """

    NOT_SAID = 0  # placement chooses
    MAIN = 1
    NATURAL = 2
    WALL = 3  # across the way into the player's bases
    MINERAL_LINE = 4
    PROXY = 5  # near the enemy

    @property
    def words(self) -> str:
        """As a build file writes it."""
        return self.name.lower().replace("_", " ")


where_named = Lookup("place", {where.words: where for where in Where if where})
