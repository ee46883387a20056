"""A flat map with nothing on it, and short ways to look at it."""

from broodcase.experiments.fidelity.comparison import empty_match
from broodcase.game.commands import Command
from broodcase.game.ids import CommandType
from broodcase.game.names import item_named, unit_named
from broodcase.lab.maps import flat_map


class Scene:
    def __init__(self, game_map=None, seed=0):
        self.match = empty_match(game_map or flat_map(), seed)
        self.step = self.match.step
        self._owners = {}

    def put(self, name, player, x, y, **details):
        unit = self.match.spawn(unit_named(name), player, x, y, **details)
        self._owners[unit] = player
        return unit

    def dummy(self, name, x, y, **details):
        """An opponent that stays where it is."""
        unit = self.put(name, 1, x, y, **details)
        self.order("Hold_Position", unit)
        return unit

    def grant(self, *names, player=0):
        self.match.grant(player, map(item_named, names))

    def order(self, name, unit, target=-1, x=0, y=0, extra=0):
        self.match.command(
            self._owners.get(unit) or 0, [Command(CommandType[name], unit, target, x, y, extra)]
        )

    def row(self, unit, player=None):
        """As its owner sees it, or None."""
        units = self.match.frame(self._owners.get(unit) or 0 if player is None else player).units
        return next(iter(units[units.id == unit].rows()), None)

    def mine(self, name):
        return self.match.frame(0).mine.of_type(unit_named(name))

    @property
    def player(self):
        return self.match.frame(0).player

    def until(self, condition, limit=3000):
        """Play until it holds, and return the frames that took."""
        for frames in range(limit):
            if condition():
                return frames
            self.step()
        raise AssertionError(f"not within {limit} frames")
