"""Add a manager: this one cancels a building that is about to be destroyed, for the refund."""

from typing import Any

from broodcase import api
from broodcase.game.ids import CommandType


class Salvage(api.Manager):
    period_frames = 6

    def __init__(self) -> None:
        self.health: dict[int, int] = {}
        self.cancelled = 0

    def run(self, board: api.Blackboard) -> None:
        buildings = board.frame.mine.buildings
        for building, hp, shields in buildings[~buildings.is_completed].values("id", "hp", "shields"):
            if hp + shields < min(40, self.health.get(building, 0)):
                board.commander.give(api.commands.Command(CommandType.Cancel_Construction, building))
                self.cancelled += 1
            self.health[building] = hp + shields

    def summary(self) -> dict[str, Any]:
        return {"cancelled": self.cancelled}


summary = api.play("zealot_rush", game_map="close", managers=[Salvage()]).summary()
print({key: summary[key] for key in ("won", "cancelled", "errors")})
