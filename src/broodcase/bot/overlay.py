"""What the bot draws over the game when asked to: its plan, its squads, and the cases behind its moves."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.decisions import Decision, MoveDecisions
from broodcase.game.drawing import Color, Shape, box, caption, circle, label, line
from broodcase.game.geometry import footprint
from broodcase.game.map import TILE_PX
from broodcase.navigation.stance import Stance

_STANCE_COLORS = {Stance.ENGAGE: Color.RED, Stance.HOLD: Color.YELLOW, Stance.RETREAT: Color.BLUE}
_RECENT_FRAMES = 6
_ENEMY_MAP = 1


def overlay(board: Blackboard, decisions: Callable[[int], Sequence[Decision]]) -> list[Shape]:
    shapes = [caption(row, f"{item.name} ({source})") for row, (item, source) in enumerate(board.plan.queue)]
    for item, tile, _ in board.construction.sites:
        xs, ys = footprint(item.type, tile)
        shapes.append(
            box(xs.start * TILE_PX, ys.start * TILE_PX, xs.stop * TILE_PX, ys.stop * TILE_PX, Color.GREEN)
        )
    for squad in board.squads:
        shapes.append(circle(*squad.goal, 12, _STANCE_COLORS[squad.stance]))
        shapes.append(label(*squad.goal, f"{squad.job.name} ({len(squad.ids)}): {squad.activity}"))
    for decision in decisions(board.frame.number - _RECENT_FRAMES):
        if isinstance(decision, MoveDecisions):
            shapes += _moves(board, decision)
    return shapes


def _moves(board: Blackboard, moves: MoveDecisions) -> Iterator[Shape]:
    """Each steered unit's case and chosen move, and the enemy influence around the first."""
    places = {unit: (x, y) for unit, x, y in board.frame.mine.values("id", "x", "y")}
    for row, unit in enumerate(moves.units.tolist()):
        if unit not in places:
            continue
        (x, y), action = places[unit], moves.chosen[row]
        yield label(x, y, f"case {moves.cases[row, 0]}: {moves.actions[action]}")
        if not math.isnan(heading := moves.headings[action]):
            yield line(x, y, x + int(48 * math.cos(heading)), y + int(48 * math.sin(heading)), Color.WHITE)
        influence = moves.influence[row, _ENEMY_MAP]
        if row == 0 and influence.any():
            for cell in np.argwhere(influence > 0):
                dx, dy = ((cell - len(influence) // 2) * moves.cell_px).tolist()
                radius_px = int(moves.cell_px / 2 * influence[tuple(cell)] / influence.max())
                yield circle(x + dx, y + dy, radius_px, Color.ORANGE)
