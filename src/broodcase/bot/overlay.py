"""What the bot draws over the game when asked to: its plan, its squads, and its units' choices."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.decisions import Decision, UnitDecisions
from broodcase.game.drawing import Color, Shape, box, caption, circle, label, line
from broodcase.game.geometry import footprint
from broodcase.game.map import TILE_PX
from broodcase.navigation.stance import Stance

_STANCE_COLORS = {Stance.ENGAGE: Color.RED, Stance.HOLD: Color.YELLOW, Stance.RETREAT: Color.BLUE}
_RECENT_FRAMES = 6
_SPOT_PX = 12  # the radius of a map's strongest spot


def overlay(board: Blackboard, decisions: Callable[[int], Sequence[Decision]]) -> list[Shape]:
    shapes = [
        caption(row, f"{item.name} ({source})") for row, (item, source, _) in enumerate(board.plan.queue)
    ]
    for item, tile, _ in board.construction.sites:
        xs, ys = footprint(item.type, tile)
        shapes.append(
            box(xs.start * TILE_PX, ys.start * TILE_PX, xs.stop * TILE_PX, ys.stop * TILE_PX, Color.GREEN)
        )
    for squad in board.squads:
        shapes.append(circle(*squad.goal, 12, _STANCE_COLORS[squad.stance]))
        shapes.append(label(*squad.goal, f"{squad.job.name} ({len(squad.ids)}): {squad.activity}"))
    for decision in decisions(board.frame.number - _RECENT_FRAMES):
        if isinstance(decision, UnitDecisions):
            shapes += _moves(board, decision)
    return shapes


def _moves(board: Blackboard, made: UnitDecisions) -> Iterator[Shape]:
    """Each steered unit's choice, and around the first unit the first map that it read."""
    places = {unit: (x, y) for unit, x, y in board.frame.mine.values("id", "x", "y")}
    headings = np.broadcast_to(made.headings, made.values.shape)
    for row, (unit, chosen) in enumerate(zip(made.units.tolist(), made.chosen.tolist(), strict=True)):
        if unit not in places:
            continue
        x, y = places[unit]
        yield label(x, y, f"{made.labels[chosen]} ({made.values[row, chosen]:.2f})")
        if not math.isnan(heading := headings[row, chosen]):
            yield line(x, y, x + int(48 * math.cos(heading)), y + int(48 * math.sin(heading)), Color.WHITE)
        if row == 0 and made.maps:
            _, dx, dy, values = made.maps[0]
            for spot in np.flatnonzero(values[0] > 0):
                radius_px = int(_SPOT_PX * values[0, spot] / values[0].max())
                yield circle(x + int(dx[0, spot]), y + int(dy[0, spot]), radius_px, Color.ORANGE)
