"""The functions that Python calls. What comes from outside is checked here, and in commands.py."""

from enum import IntEnum

from broodcase.engine.rules.clock import (
    FIRST_DETECTION_RESYNC_FRAME,
    FIRST_RESYNC_FRAME,
    RESYNC_FRAMES,
    play_frame,
    read_inbox,
    tidy,
)
from broodcase.engine.rules.collision import find_room, set_solid
from broodcase.engine.rules.concealment import DETECTION_FRAMES, conceal, go_underground
from broodcase.engine.rules.construction import attach_addons
from broodcase.engine.rules.explosives import bury_mine
from broodcase.engine.rules.geometry import clamp, direction, east, roll, south
from broodcase.engine.rules.ground import measure_room
from broodcase.engine.rules.lifecycle import (
    ammo_capacity,
    blank,
    complete,
    create,
    kill,
    max_energy,
    remove,
    restore,
    set_structure,
    stow_ammo,
)
from broodcase.engine.rules.map_data import Ground
from broodcase.engine.rules.mining import gather, nearest_depot
from broodcase.engine.rules.orders import begin_here
from broodcase.engine.rules.output import View
from broodcase.engine.rules.production import spawn_larva
from broodcase.engine.rules.rows import blank_column, fill_columns
from broodcase.engine.rules.state import NEUTRAL, ONE, SCAN_FRAMES, THINK_FRAMES, UNMODELLED_SUM, Game, Unit
from broodcase.engine.rules.transports import board, can_board
from broodcase.engine.rules.view import observe
from broodcase.engine.structs import Int32s, Int64s, Table
from broodcase.game.ids import Order, UnitType

UNIT_COLUMNS = 10  # the fields of batch.Placed
COMMAND_COLUMNS = 6
PLACED, NEEDS_IDS = -1, -2  # what placing returns, unless it is the row that cannot be placed
MOST_HP = 1_000_000
_DIGGING_IN_FRAMES = 17  # from the order to burrow, besides the animation
_TURRET_RAISING_FRAMES = 54  # before a sieged tank first looks for a target
_MINE_SINKING_FRAMES = 73  # from being laid
_MINERAL_LINE_PX = 224  # from the centre of a depot


class Cover(IntEnum):
    """How a unit is hidden when it is put down."""

    NONE = 0
    BURROWED = 1
    CLOAKED = 2


def survey_ground(ground: Ground) -> int:
    """Turn `room` from walkable or not into how much room there is."""
    measure_room(ground, 0, 0, 4 * ground.tiles_x - 1, 4 * ground.tiles_y - 1)
    return 0


def reset_game(g: Game, seed: int) -> int:
    """Start afresh, with no units. The players keep their research."""
    g.frame, g.winner, g.over, g.changed, g.is_receding, g.random_state = 0, -1, False, False, False, seed
    g.unit_count, g.everyone_count, g.actor_count, g.structure_count, g.flyer_count = 0, 0, 0, 0, 0
    g.field_count, g.bullet_count, g.bullets_fired, g.impact_count, g.widest_px = 0, 0, 0, 0, 0
    g.widest_structure_px = 0
    for _ in range(3):  # neighbouring seeds must not give similar games
        g.random_state = (g.random_state ^ g.random_state >> 15) * 0x2C1B3C6D + 1 & 0x7FFFFFFF
    g.phase_frames = seed * 37 % RESYNC_FRAMES  # as in the runs on OpenBW
    for cell in range(len(g.crowd)):
        g.crowd[cell] = 0
    _wipe(g.creep)
    _wipe(g.receding)
    for owner in range(2):
        player = g.players[owner]
        player.unit_count, player.inbox_count, player.minerals, player.gas = 0, 0, 0, 0
        player.has_played, player.has_built, player.counted = False, False, False
        player.captured_races = 0
        _wipe(player.visible)
        _wipe(player.explored)
    blank(g, g.nobody, g.kinds[UnitType.NONE])
    return 0


def _wipe(words: Int64s) -> None:
    for i in range(len(words)):
        words[i] = 0


def reset_games(games: Table[Game], starts: Int32s, rows: Int32s) -> int:
    """`starts` holds a game and a seed for each table of rows.

    What the placed units make in the course of a game gets the ids after `placed_ids`.
    """
    count = len(starts) >> 1
    row_count = len(rows) // UNIT_COLUMNS // max(1, count)
    for i in range(count):
        g, first = games[starts[2 * i]], i * row_count
        if g.placed_ids + _offspring(g, rows, first, row_count) > len(g.units):
            return NEEDS_IDS
        reset_game(g, starts[2 * i + 1])
        fault = _place_rows(g, rows, first, row_count, g.placed_ids)
        if fault != PLACED:
            return fault
        for column in range(len(g.columns)):
            blank_column(g.columns[column])
        fill_columns(g)
        g.over = g.actor_count == 0
    return PLACED


def _offspring(g: Game, rows: Int32s, first_row: int, count: int) -> int:
    total = 0
    for row in range(first_row, first_row + count):
        total += g.kinds[clamp(rows[row * UNIT_COLUMNS], 0, UnitType.Unknown)].offspring
        total += rows[row * UNIT_COLUMNS + 9] > 0
    return total


def place_units(g: Game, rows: Int32s) -> int:
    """Finished units, with the next ids."""
    count = len(rows) // UNIT_COLUMNS
    if g.unit_count + count > len(g.units):
        return NEEDS_IDS
    return _place_rows(g, rows, 0, count, count)


def _place_rows(g: Game, rows: Int32s, first_row: int, count: int, id_count: int) -> int:
    """The rows take the first of the next `id_count` ids, and their ammunition those after."""
    first_id, fault = g.unit_count, PLACED
    for i in range(id_count):
        row = first_row + i
        if fault != PLACED:
            break
        if i >= count or rows[row * UNIT_COLUMNS] == -1:  # an id that stays unused
            blank(g, g.units[g.unit_count], g.nobody.kind)
            g.unit_count += 1
        elif not _place_row(g, rows, row * UNIT_COLUMNS):
            fault = row
    for i in range(count if fault == PLACED else 0):
        if g.units[first_id + i].alive:
            _equip(g, g.units[first_id + i], rows, (first_row + i) * UNIT_COLUMNS)
    _stagger_timers(g, first_id, count if fault == PLACED else 0)
    tidy(g)
    return fault


def _has_stood(u: Unit) -> bool:
    """Whether it is in a state that takes time to reach: dug in, built or merged."""
    k = u.kind
    is_archon = k.id == UnitType.Protoss_Archon or k.id == UnitType.Protoss_Dark_Archon
    return u.alive and (u.burrowed or is_archon or (k.is_armed and not k.is_mobile))


def _stagger_timers(g: Game, first_id: int, count: int) -> None:
    """Units that `_has_stood` start with their timers as 150 frames of standing would have left them.

    In that time the game deals out their phases by their turns: the oldest, and then the newest back.
    """
    place, waiting, phase = 0, 0, g.phase_frames % RESYNC_FRAMES
    for i in range(count):
        waiting += _has_stood(g.units[first_id + i])
    if waiting and g.frame == 0:
        g.phase_frames = phase + RESYNC_FRAMES
    for i in range(count):
        u = g.units[first_id + i]
        if not _has_stood(u):
            continue
        since_frames = (phase - FIRST_RESYNC_FRAME) % RESYNC_FRAMES
        u.think_frame = g.frame + 1 + ((place & 7) - since_frames - 1) % THINK_FRAMES
        u.placed_frame, u.turret_scan_frame = (
            g.frame - RESYNC_FRAMES,
            g.frame + _TURRET_RAISING_FRAMES % SCAN_FRAMES,
        )
        if u.kind.is_building:
            u.timer_frame = g.frame + _last_tower_scan(-since_frames, place & 7) + SCAN_FRAMES
        elif not u.burrowed:  # it last looked for a target one or two turns before its next
            u.timer_frame = u.think_frame - THINK_FRAMES * (1 + roll(g, 2)) + SCAN_FRAMES
        is_mine = u.kind.idle_order == Order.VultureMine
        hidden_frame = _MINE_SINKING_FRAMES if is_mine else _DIGGING_IN_FRAMES + u.kind.burrow_frames
        looked_frame = max(hidden_frame, FIRST_DETECTION_RESYNC_FRAME - phase + place) - RESYNC_FRAMES
        u.detection_frame = g.frame + 1 + (looked_frame - 1) % DETECTION_FRAMES
        waiting -= 1
        place = waiting


def _last_tower_scan(resync_frame: int, delay_frames: int) -> int:
    """When a tower that was built 150 frames ago last looked for a target. All frames count from now.

    It looks on every other turn from its first. The resync puts its turns `delay_frames` after that frame.
    """
    period, first = 2 * THINK_FRAMES, 1 - RESYNC_FRAMES
    before = first + (resync_frame - 1 - first) // period * period
    after = resync_frame + delay_frames
    after += max(0, before + SCAN_FRAMES - after + THINK_FRAMES - 1) // THINK_FRAMES * THINK_FRAMES
    return before if after > 0 else -(-after % period)


def _place_row(g: Game, rows: Int32s, first: int) -> bool:
    unit_type, owner, x, y = rows[first], rows[first + 1], rows[first + 2], rows[first + 3]
    is_on_map = 0 <= x < g.ground.width_px and 0 <= y < g.ground.height_px
    if not (is_on_map and 0 <= unit_type < UnitType.NONE and 0 <= owner <= NEUTRAL):
        return False
    k, cover = g.kinds[unit_type], rows[first + 8]
    can_hide = (
        k.burrow_frames != 0 if cover == Cover.BURROWED else cover == Cover.CLOAKED and k.cloak_drain != 0
    )
    if (owner != NEUTRAL and not k.is_modelled) or (
        cover != Cover.NONE and not (can_hide and owner != NEUTRAL)
    ):
        return False
    u = create(g, k, owner, x, y)
    if rows[first + 4] >= 0:
        u.heading = u.course = u.aim = rows[first + 4] & 255
    restore(u)
    if owner == NEUTRAL or k.is_refinery:
        u.resources = rows[first + 5]
    elif rows[first + 5] > 0:
        u.hp = min(rows[first + 5], MOST_HP) * ONE
    if not _place(g, u):
        remove(g, u)
    return u.alive


def _place(g: Game, u: Unit) -> bool:
    k = u.kind
    for i in range(g.structure_count):
        bunker = g.structures[i]
        if bunker.x == u.x and bunker.y == u.y and k.is_solid and bunker.kind.space_provided:
            u.completed = True
            if can_board(g, u, bunker):
                complete(g, u)
                board(g, u, bunker)
                return True
    is_structure = k.is_building or (u.owner == NEUTRAL and not (k.is_flyer or k.is_spell or k.is_critter))
    if not (is_structure or u.flying or k.is_spell or find_room(g, u, u.x, u.y, u.x, u.y) or k.is_critter):
        return False
    u.working = True
    set_structure(g, u, is_structure)
    complete(g, u)
    u.overlapping = False
    if u.owner == NEUTRAL and not k.is_critter:
        u.order = Order.Nothing
        set_solid(g, u, False)
    elif is_structure:
        attach_addons(g, u)
        _join_nydus(g, u)
    return True


def _join_nydus(g: Game, u: Unit) -> None:
    """Nydus canals that are put down pair up in turn."""
    for i in range(g.structure_count if u.kind.id == UnitType.Zerg_Nydus_Canal else 0):
        other = g.structures[i]
        if other is not u and other.kind is u.kind and other.owner == u.owner and not other.partner.alive:
            u.partner, other.partner = other, u
            return


def _equip(g: Game, u: Unit, rows: Int32s, first: int) -> None:
    """Energy and ammunition below 0 are the defaults: those of a new unit, and a full load."""
    k, energy, ammo, cover = u.kind, rows[first + 6], rows[first + 7], rows[first + 8]
    if u.owner == NEUTRAL:
        return
    if k.ammo_capacity:
        count = ammo_capacity(g, u) if ammo < 0 else min(ammo, ammo_capacity(g, u))
        u.ammo = count if k.ammo_type < 0 else 0
        for _ in range(count - u.ammo):
            fighter = create(g, g.kinds[k.ammo_type], u.owner, u.x, u.y)
            if fighter.alive:
                stow_ammo(g, fighter, u)
    if cover == Cover.CLOAKED:
        u.cloaking = True
        conceal(g, u, g.frame + 2)
    elif cover == Cover.BURROWED:
        if k.idle_order == Order.VultureMine:
            bury_mine(g, u)
        else:
            go_underground(g, u)
            begin_here(g, u, Order.Burrowed)
        u.detected = False
    if energy >= 0:
        u.energy = min(energy * ONE, max_energy(g, u))
    if k.is_worker and rows[first + 9] > 0:
        _give_patch(g, u, rows[first + 9])


def _give_patch(g: Game, worker: Unit, minerals: int) -> None:
    """The worker starts to mine a new patch, which lies on its side of the nearest depot."""
    tidy(g)  # so that its owner lists the depot
    depot = nearest_depot(g, worker)
    if not depot.alive:
        return
    heading = direction(worker.x - depot.x, worker.y - depot.y)
    x = clamp(depot.x + east(heading, _MINERAL_LINE_PX), 32, g.ground.width_px - 33)
    y = clamp(depot.y + south(heading, _MINERAL_LINE_PX), 16, g.ground.height_px - 17)
    patch = create(g, g.kinds[UnitType.Resource_Mineral_Field], NEUTRAL, x, y)
    if patch.alive:
        restore(patch)
        patch.resources = minerals
        _place(g, patch)
        gather(g, worker, patch)


def add_larva(g: Game, hatchery: int) -> int:
    spawn_larva(g, g.units[hatchery])
    tidy(g)
    return 0


def kill_unit(g: Game, unit: int) -> int:
    kill(g, g.units[unit])
    tidy(g)
    return 0


def send_commands(g: Game, owner: int, rows: Int32s) -> int:
    """Returns how many found the inbox full."""
    lost = 0
    for i in range(len(rows) // COMMAND_COLUMNS):
        lost += not _send(g, owner, rows, i * COMMAND_COLUMNS)
    return lost


def send_to_games(games: Table[Game], rows: Int32s) -> int:
    """Each row begins with its game, and comes from its unit's owner."""
    lost = 0
    for i in range(len(rows) // (COMMAND_COLUMNS + 1)):
        first = i * (COMMAND_COLUMNS + 1)
        game, unit = rows[first], rows[first + 2]
        if 0 <= game < len(games) and 0 <= unit < games[game].unit_count:
            g = games[game]
            if g.units[unit].alive and g.units[unit].owner != NEUTRAL and not g.over:
                lost += not _send(g, g.units[unit].owner, rows, first + 1)
    return lost


def _send(g: Game, owner: int, rows: Int32s, first: int) -> bool:
    player = g.players[owner]
    if player.inbox_count == len(player.inbox):
        return False
    c = player.inbox[(player.inbox_first + player.inbox_count) % len(player.inbox)]
    c.type, c.unit, c.target = rows[first], rows[first + 1], rows[first + 2]
    c.x, c.y, c.extra = rows[first + 3], rows[first + 4], rows[first + 5]
    c.due_frame = g.frame + player.latency_frames
    player.inbox_count += 1
    read_inbox(g, owner)
    tidy(g)
    return True


def step_game(g: Game, frames: int) -> int:
    """Returns how often the engine has fallen short so far: see Unmodelled."""
    for _ in range(frames):
        if g.over:
            break
        play_frame(g)
    return g.unmodelled[UNMODELLED_SUM]


def step_games(games: Table[Game], frames: Int32s) -> int:
    for i in range(len(games)):
        g = games[i]
        if frames[i] > 0 and not g.over:
            step_game(g, frames[i])
            fill_columns(g)
    return games[0].unmodelled[UNMODELLED_SUM]


def observe_game(g: Game, owner: int, view: View) -> int:
    observe(g, owner, view)
    return 0
