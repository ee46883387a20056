"""Who owns each unit. Only its owner may order a unit, and only a higher priority takes it away."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol

from broodcase.game.units import Units


class Priority(IntEnum):
    """The priorities of the bot's own managers and jobs. Any whole number will do for a user's."""

    MINING = 10
    REINFORCEMENTS = 20  # and a little above, as each such squad may take from those behind it
    MAIN_ARMY = 30
    DEFENCE = 40
    MILITIA = 50
    RAID = 60
    ESCORT = 70
    SCOUTING = 80
    PRODUCTION = 90
    USER = 100


class Owner(Protocol):
    """A manager or a squad."""

    @property
    def priority(self) -> int: ...


class Claims:
    """The one owner of each unit. A manager finds it as `board.claims`:

    spare = board.claims.available(board.frame.mine.workers, self)
    board.claims.claim(self, spare.id[:2].tolist())
    ...
    board.claims.release(self)
    """

    def __init__(self) -> None:
        self._owners: dict[int, Owner] = {}
        self._held: dict[Owner, set[int]] = {}

    def owner_of(self, unit: int) -> Owner | None:
        return self._owners.get(unit)

    def ids_of(self, owner: Owner) -> frozenset[int]:
        return frozenset(self._held.get(owner, ()))

    def allows(self, owner: Owner, unit: int) -> bool:
        """Whether `owner` has this unit, or could take it."""
        holder = self._owners.get(unit, owner)
        return holder is owner or holder.priority < owner.priority

    def available(self, units: Units, owner: Owner) -> Units:
        """Those of the units that `owner` has, or could take."""
        return self.below(units, owner.priority, owner)

    def below(self, units: Units, priority: int, or_of: Owner | None = None) -> Units:
        """Those of the units that nobody but `or_of` holds at this priority or a higher one."""
        taken = [
            ids
            for owner, ids in self._held.items()
            if ids and owner.priority >= priority and owner is not or_of
        ]
        return units[~units.has_id(frozenset[int]().union(*taken))] if taken else units

    def claim(self, owner: Owner, ids: Iterable[int]) -> frozenset[int]:
        """Take those of these units that are available, and let go of all others. Returns what it has now."""
        wanted, held = frozenset(ids), self._held.setdefault(owner, set())
        if wanted == held:
            return wanted
        gained = [unit for unit in wanted - held if self.allows(owner, unit)]
        self.forget([*(held - wanted), *gained])
        held.update(gained)
        self._owners.update(dict.fromkeys(gained, owner))
        return frozenset(held)

    def release(self, owner: Owner) -> None:
        """Let go of all of this owner's units."""
        self.claim(owner, ())
        del self._held[owner]

    def forget(self, ids: Iterable[int]) -> None:
        """Take these units from whoever has them, as when they die."""
        for unit in ids:
            if (owner := self._owners.pop(unit, None)) is not None:
                self._held[owner].remove(unit)
