"""Units that are on top of each other move apart: flyers drift, and ground units step aside."""

from broodcase.engine.rules.collision import (
    collides,
    has_room,
    is_open_ground,
    solid_unit_at,
    structure_in_way,
)
from broodcase.engine.rules.geometry import clamp, direction, east, is_near, roll, south
from broodcase.engine.rules.map_data import AIR_CELL_PX
from broodcase.engine.rules.state import ONE, Gait, Game, Unit
from broodcase.engine.rules.steering import has_arrived, kept_on_map, move_to, stand

_DRIFT_FINE = ONE // 2
_SETTLED_PX = 24  # a flyer that is pushed about this near to its goal takes itself to have arrived
_ESCAPE_TRIES, _ESCAPE_STEP_PX = 12, 4
_SIDESTEP_PX = 3  # a frame


def _air_cell(g: Game, x: int, y: int) -> int:
    return x // AIR_CELL_PX * (g.ground.height_px // AIR_CELL_PX + 1) + y // AIR_CELL_PX


def repel_flyers(g: Game) -> None:
    """Where a cell of the sky holds two or more flyers, of any side, each of them drifts."""
    cells, is_crowded = g.ground.air_cells, False
    for i in range(g.flyer_count):
        cell = _air_cell(g, g.flyers[i].x, g.flyers[i].y)
        is_crowded |= cells[cell] != 0
        cells[cell] += 1
    for i in range(g.flyer_count if is_crowded else 0):
        u = g.flyers[i]
        u.slide_x = cells[_air_cell(g, u.x, u.y)]  # noted first, as drifting changes the cells
    for i in range(g.flyer_count):
        cells[_air_cell(g, g.flyers[i].x, g.flyers[i].y)] = 0
    for i in range(g.flyer_count if is_crowded else 0):
        u = g.flyers[i]
        if u.slide_x > 1 and not u.locked:
            _drift(g, u, u.slide_x)


def _drift(g: Game, u: Unit, flyers_in_cell: int) -> None:
    """One at rest goes its own way, the faster the more there are. One in flight veers off its course."""
    speed = _DRIFT_FINE
    if has_arrived(u):
        speed = speed * (flyers_in_cell // 4 + 1) >> 1
    else:
        wanted = direction(u.goal_x - u.x, u.goal_y - u.y)
        aside = u.drift_heading - wanted & 255
        u.drift_heading = wanted + aside % 32 + (32 if aside < 128 else -64) & 255
    x_fine, y_fine = u.x_fine + east(u.drift_heading, speed), u.y_fine + south(u.drift_heading, speed)
    x, y = kept_on_map(g, u, x_fine >> 8, y_fine >> 8)
    if x != x_fine >> 8 or y != y_fine >> 8:
        u.drift_heading = u.drift_heading + 128 & 255
        return
    move_to(g, u, x_fine, y_fine)
    if u.gait == Gait.STILL:
        u.goal_x, u.goal_y = x, y
    elif is_near(u, u.goal_x, u.goal_y, _SETTLED_PX - 1):
        stand(u)


def step_aside(g: Game, u: Unit) -> None:
    """A ground unit at rest inside another, or inside a building, slides to a free place."""
    if u.gait > Gait.SETTLE or u.locked or u.disabled or u.burrowed:  # one that walks gets clear anyway
        return
    u.overlapping = collides(u) and u.kind.is_mobile and _is_inside_another(g, u)
    if not u.overlapping:
        return
    for attempt in range(_ESCAPE_TRIES):
        if is_near(u, u.slide_x, u.slide_y, _ESCAPE_STEP_PX * _ESCAPE_TRIES) and has_room(
            g, u, u.slide_x, u.slide_y
        ):
            break
        heading, distance = roll(g, 256), _ESCAPE_STEP_PX * (attempt + 1)
        u.slide_x, u.slide_y = u.x + east(heading, distance), u.y + south(heading, distance)
    if not sidle(g, u):
        u.slide_x, u.slide_y = u.x, u.y


def _is_inside_another(g: Game, u: Unit) -> bool:
    return solid_unit_at(g, u, u.x, u.y, False).alive or structure_in_way(g, u, u.x, u.y, False).alive


def sidle(g: Game, u: Unit) -> bool:
    """One short step toward `slide_x`, `slide_y`, through any units. Returns whether the ground let it."""
    x = u.x + clamp(u.slide_x - u.x, -_SIDESTEP_PX, _SIDESTEP_PX)
    y = u.y + clamp(u.slide_y - u.y, -_SIDESTEP_PX, _SIDESTEP_PX)
    if not is_open_ground(g, u, x, y, True):
        return False
    move_to(g, u, x * ONE, y * ONE)
    stand(u)
    return True
