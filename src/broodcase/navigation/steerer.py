"""What the bot asks of whatever steers its units in a fight."""

from collections.abc import Sequence
from typing import Protocol

from broodcase.game.arrays import Ints
from broodcase.game.decisions import Decision
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight


class Steerer(Protocol):
    """A `Navigator` or a `Fighter`, whose docstrings say what each method does."""

    @property
    def period_frames(self) -> int: ...

    @property
    def retrievals(self) -> int: ...

    def observe(self, sight: Sight) -> None: ...

    def release(self, keys: Ints, final: bool) -> None: ...

    def interrupt(self, keys: Ints) -> None: ...

    def act(self, sight: Sight) -> Orders: ...

    def decisions(self, since_frame: int) -> Sequence[Decision]: ...
