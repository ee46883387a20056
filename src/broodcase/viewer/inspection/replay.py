"""A replay's players and their recovered build orders."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from broodcase.game.clock import FRAMES_PER_MINUTE, clock
from broodcase.game.tables import IS_ARMY, UNITS
from broodcase.replays.recovery import recover
from broodcase.replays.rep import read_replay
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    replay = read_replay(path)
    orders = {player: recover(replay, player) for player in replay.players}
    summary = {
        "kind": "replay",
        "last_command_frame": replay.last_command_frame,
        "commands": len(replay.actions),
        "map_size": list(replay.map_size),
        "winner": replay.winner and replay.winner.slot,
        **({"warning": replay.warning} if replay.warning else {}),
        "players": [
            {
                "slot": player.slot,
                "race": player.race.name,
                "build_order": [{"frame": frame, "name": item.name} for frame, item in order.made],
                "end_frame": order.end_frame,
                "end_cause": order.end_cause,
            }
            for player, order in orders.items()
        ],
    }

    def table() -> Table:
        rows = [(player, made) for player, order in orders.items() for made in order.made]
        return {
            "slot": [player.slot for player, _ in rows],
            "frame": [made.frame for _, made in rows],
            "name": [made.item.name for _, made in rows],
        }

    def draw(left: "Axes", right: "Axes") -> None:
        for axes, title, counted in (
            (left, "Workers made", UNITS.is_worker),
            (right, "Army supply made", IS_ARMY),
        ):
            axes.set(title=title, xlabel="minute")
            for player in replay.contestants:
                made = [m for m in orders[player].made if m.item.kind == "unit" and counted[m.item.type]]
                minutes = [frame / FRAMES_PER_MINUTE for frame, _ in made]
                supply = np.cumsum([item.supply / 2 for _, item in made])
                axes.step(minutes, supply, where="post", label=f"slot {player.slot}, {player.race.name}")
        left.legend(handles=left.lines)

    return Contents(summary, table, draw, _as_text(summary))


def _as_text(summary: dict[str, Any]) -> str:
    (width, height), length = summary["map_size"], clock(summary["last_command_frame"])
    lines = [f"  {length} on {width} x {height} tiles, {summary['commands']:,} commands"]
    for player in summary["players"]:
        lines.append(
            f"  slot {player['slot']}: {player['race']}" + ", won" * (player["slot"] == summary["winner"])
        )
        lines += [f"    {clock(made['frame']):>5}  {made['name']}" for made in player["build_order"]]
        lines.append(f"    {clock(player['end_frame']):>5}  ends here: {player['end_cause']}")
    return "\n".join(lines)
