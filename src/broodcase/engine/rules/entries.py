"""The functions that Python calls."""

from broodcase.engine.rules.abilities import board, can_board
from broodcase.engine.rules.clock import RESYNC_FRAMES, play_frame, read_inbox, tidy
from broodcase.engine.rules.collision import find_room
from broodcase.engine.rules.commands import UNMODELLED_SUM
from broodcase.engine.rules.construction import attach_addons
from broodcase.engine.rules.ground import measure_room
from broodcase.engine.rules.lifecycle import complete, create, kill, relist, remove, restore, set_structure
from broodcase.engine.rules.production import spawn_larva
from broodcase.engine.rules.state import NEUTRAL, ONE, Game, Ground, Unit, View
from broodcase.engine.rules.view import blank_glance, glance_at_units, observe
from broodcase.engine.structs import Int32s, Table
from broodcase.game.ids import Order, UnitType

UNIT_COLUMNS = 6  # type, owner, x, y, heading, and hit points or resources
COMMAND_COLUMNS = 6
_MOST_HP = 1_000_000


def survey_ground(ground: Ground) -> int:
    """Turn `room` from walkable or not into how much room there is."""
    measure_room(ground, 0, 0, 4 * ground.tiles_x - 1, 4 * ground.tiles_y - 1)
    return 0


def reset_game(g: Game, seed: int) -> int:
    """Start afresh in memory that has been zeroed."""
    g.frame, g.winner, g.over, g.changed, g.luck = 0, -1, False, False, seed
    g.unit_count, g.everyone_count, g.actor_count, g.structure_count, g.shot_count = 0, 0, 0, 0, 0
    for _ in range(3):  # neighbouring seeds must not give similar games
        g.luck = (g.luck ^ g.luck >> 15) * 0x2C1B3C6D + 1 & 0x7FFFFFFF
    g.phase_frames = seed * 37 % RESYNC_FRAMES  # as in the runs on OpenBW
    for i in range(g.shot_capacity):
        g.shots[i] = g.shot_table[i]
    for owner in range(2):
        player = g.players[owner]
        player.unit_count, player.inbox_count, player.minerals, player.gas = 0, 0, 0, 0
        player.has_played, player.has_built, player.counted = False, False, False
    blank = g.nobody
    blank.kind, blank.order, blank.build_type = g.kinds[UnitType.NONE], Order.Unknown, UnitType.NONE
    blank.target = blank.goal_unit = blank.rally_unit = blank.occupant = blank
    blank.parent = blank.product = blank.addon = blank
    return 0


def reset_games(games: Table[Game], starts: Int32s, count: int, rows: Int32s, row_count: int) -> int:
    """`starts` holds a game and a seed for each table of rows. Returns a row that cannot be placed, or -1."""
    for i in range(count):
        g = games[starts[2 * i]]
        reset_game(g, starts[2 * i + 1])
        fault = _place_rows(g, rows, i * row_count, row_count)
        if fault >= 0:
            return fault
        for column in range(g.capacity):
            blank_glance(g.glances[column])
        glance_at_units(g)
        g.over = g.actor_count == 0
    return -1


def place_units(g: Game, rows: Int32s, count: int) -> int:
    """Finished units, with the next ids. Returns a row that cannot be placed, or -1."""
    return _place_rows(g, rows, 0, count)


def _place_rows(g: Game, rows: Int32s, first_row: int, count: int) -> int:
    fault = -1
    for row in range(first_row, first_row + count):
        if fault < 0 and not _place_row(g, rows, row * UNIT_COLUMNS):
            fault = row
    tidy(g)
    return fault


def _place_row(g: Game, rows: Int32s, first: int) -> bool:
    unit_type, owner, x, y = rows[first], rows[first + 1], rows[first + 2], rows[first + 3]
    if g.unit_count == g.capacity:
        return False
    if unit_type == -1:  # an id that stays unused
        g.unit_count += 1
        return True
    is_on_map = 0 <= x < g.ground.width_px and 0 <= y < g.ground.height_px
    if not (is_on_map and 0 <= unit_type < UnitType.NONE and 0 <= owner <= NEUTRAL):
        return False
    if owner != NEUTRAL and not g.kinds[unit_type].is_modelled:
        return False
    u = create(g, g.kinds[unit_type], owner, x, y)
    if rows[first + 4] >= 0:
        u.heading = u.course = u.aim = rows[first + 4] & 255
    restore(u)
    if owner == NEUTRAL or u.kind.is_refinery:
        u.resources = rows[first + 5]
    elif rows[first + 5] > 0:
        u.hp = min(rows[first + 5], _MOST_HP) * ONE
    if not _place(g, u):
        remove(g, u)
    return u.alive


def _place(g: Game, u: Unit) -> bool:
    k = u.kind
    for i in range(g.structure_count):
        bunker = g.structures[i]
        if bunker.x == u.x and bunker.y == u.y and k.is_solid:
            relist(g)
            if can_board(g, u, bunker):
                complete(g, u)
                board(g, u, bunker)
                return True
    is_structure = k.is_building or (u.owner == NEUTRAL and not (k.is_flyer or k.is_spell))
    if not (is_structure or u.flying or k.is_spell or find_room(g, u, u.x, u.y, u.x, u.y)):
        return False
    u.working = True
    set_structure(g, u, is_structure)
    complete(g, u)
    if u.owner == NEUTRAL:
        u.order = Order.Nothing
    elif is_structure:
        attach_addons(g, u)
    return True


def add_larva(g: Game, hatchery: int) -> int:
    spawn_larva(g, g.units[hatchery])
    tidy(g)
    return 0


def kill_unit(g: Game, unit: int) -> int:
    if g.units[unit].alive:
        kill(g, g.units[unit])
    tidy(g)
    return 0


def send_commands(g: Game, owner: int, rows: Int32s, count: int) -> int:
    """Returns how many found the inbox full."""
    lost = 0
    for i in range(count):
        lost += not _send(g, owner, rows, i * COMMAND_COLUMNS)
    return lost


def send_to_games(games: Table[Game], game_count: int, rows: Int32s, count: int) -> int:
    """Each row begins with its game, and comes from its unit's owner."""
    lost = 0
    for i in range(count):
        first = i * (COMMAND_COLUMNS + 1)
        game, unit = rows[first], rows[first + 2]
        if 0 <= game < game_count and 0 <= unit < games[game].unit_count:
            g = games[game]
            if g.units[unit].alive and g.units[unit].owner != NEUTRAL and not g.over:
                lost += not _send(g, g.units[unit].owner, rows, first + 1)
    return lost


def _send(g: Game, owner: int, rows: Int32s, first: int) -> bool:
    player = g.players[owner]
    if player.inbox_count == g.inbox_capacity:
        return False
    c = player.inbox[(player.inbox_first + player.inbox_count) % g.inbox_capacity]
    c.type, c.unit, c.target = rows[first], rows[first + 1], rows[first + 2]
    c.x, c.y, c.extra = rows[first + 3], rows[first + 4], rows[first + 5]
    c.due_frame = g.frame + player.latency_frames
    player.inbox_count += 1
    read_inbox(g, owner)
    tidy(g)
    return True


def step_game(g: Game, frames: int) -> int:
    """Returns how many commands have not been modelled so far."""
    for _ in range(frames):
        if g.over:
            break
        play_frame(g)
    return g.unmodelled[UNMODELLED_SUM]


def step_games(games: Table[Game], count: int, frames: Int32s) -> int:
    for i in range(count):
        g = games[i]
        if frames[i] > 0 and not g.over:
            step_game(g, frames[i])
            glance_at_units(g)
    return games[0].unmodelled[UNMODELLED_SUM]


def observe_game(g: Game, owner: int, view: View) -> int:
    observe(g, owner, view)
    return 0
