"""What a player is shown: BWAPI's events, bullets and grids. rows.py fills in the units."""

from broodcase.engine.rules.geometry import clamp
from broodcase.engine.rules.lifecycle import census
from broodcase.engine.rules.output import View
from broodcase.engine.rules.rows import fill_bullet_row, fill_unit_row
from broodcase.engine.rules.state import NEUTRAL, OWN_SUPPLY, Game, Unit
from broodcase.engine.rules.type_data import UPGRADE_TYPES
from broodcase.engine.rules.vision import exists_for, sees_point
from broodcase.game.ids import BulletType, EventType, Order


def observe(g: Game, owner: int, view: View) -> None:
    last_count, view.row_count, view.event_count, view.nuke_dot_count = view.row_count, 0, 0, 0
    if view.frame < 0:
        _tell(view, EventType.MatchStart, 0)
    for i in range(last_count):
        u = g.units[view.rows[i].id]
        if not u.alive:
            _lose(owner, view, u)
            _tell(view, EventType.UnitDestroy, u.id)
    for upgrade in range(UPGRADE_TYPES):
        view.enemy_upgrades[upgrade] = 0
    for i in range(g.everyone_count):
        u = g.everyone[i]
        is_shown = exists_for(g, owner, u) and u.born_frame <= g.frame
        if is_shown or (g.frame == 0 and u.owner == NEUTRAL):
            _report(owner, view, u, is_shown)
            fill_unit_row(g, owner, u, view.rows[view.row_count], is_shown)
            view.row_count += 1
            if u.owner == 1 - owner and u.completed:
                _show_upgrades(g, u, view)
        elif u.known[owner].exists:
            _lose(owner, view, u)
        if u.order == Order.NukeLaunch:
            _show_nuke_dot(g, owner, u, view)
    _show_bullets(g, owner, view)
    _tell(view, EventType.MatchFrame, 0)
    if g.over:
        _tell(view, EventType.MatchEnd, g.winner == owner)
    player = census(g, owner)
    view.minerals, view.gas, view.frame = player.minerals, player.gas, g.frame
    view.supply_used, view.supply_total = player.supply_used[OWN_SUPPLY], player.supply_total[OWN_SUPPLY]
    for race in range(OWN_SUPPLY):
        view.supply_used_by_race[race] = player.supply_used[race] + view.supply_used * (race == view.race)
        view.supply_total_by_race[race] = player.supply_total[race] + view.supply_total * (race == view.race)
    _update_grids(g, owner, view)


def _show_upgrades(g: Game, u: Unit, view: View) -> None:
    k, levels = u.kind, g.players[u.owner].upgrade_level
    for i in range(k.shown_upgrade_count):
        view.enemy_upgrades[k.shown_upgrades[i]] = levels[k.shown_upgrades[i]]


def _tell(view: View, event_type: int, value: int) -> None:
    event = view.events[view.event_count]
    event.type, event.v1 = event_type, value
    view.event_count += 1


def _lose(owner: int, view: View, u: Unit) -> None:
    known = u.known[owner]
    if known.shown:
        _tell(view, EventType.UnitHide, u.id)
    _tell(view, EventType.UnitEvade, u.id)
    known.exists, known.shown = False, False


def _report(owner: int, view: View, u: Unit, is_shown: bool) -> None:
    """The events that take the player from what it knew of the unit to what it sees."""
    known = u.known[owner]
    is_complete = u.completed and not u.kind.is_egg
    if not known.ever:
        if u.born_frame > view.frame:
            _tell(view, EventType.UnitCreate, u.id)
        if is_complete:
            _tell(view, EventType.UnitComplete, u.id)
        known.ever, known.type, known.owner, known.completed = True, u.kind.id, u.owner, is_complete
    if not known.exists:
        _tell(view, EventType.UnitDiscover, u.id)
    if is_shown != known.shown:
        _tell(view, EventType.UnitShow if is_shown else EventType.UnitHide, u.id)
    if known.type != u.kind.id:
        _tell(view, EventType.UnitMorph, u.id)
    if known.owner != u.owner:
        _tell(view, EventType.UnitRenegade, u.id)
    if is_complete and (not known.completed or known.type != u.kind.id):
        _tell(view, EventType.UnitComplete, u.id)
    known.exists, known.shown, known.completed = True, is_shown, is_complete
    known.type, known.owner = u.kind.id, u.owner


def _show_bullets(g: Game, owner: int, view: View) -> None:
    view.bullet_count = 0
    for i in range(g.bullet_count + g.impact_count):
        bullet = g.bullets[i] if i < g.bullet_count else g.impacts[i - g.bullet_count]
        x, y = (
            clamp(bullet.x_fine >> 8, 0, g.ground.width_px - 1),
            clamp(bullet.y_fine >> 8, 0, g.ground.height_px - 1),
        )
        is_shown = bullet.weapon.bullet != BulletType.NONE and _is_in_sight(g, owner, x, y)
        if is_shown and view.bullet_count < len(view.bullets):
            fill_bullet_row(g, owner, bullet, view.bullets[view.bullet_count])
            view.bullet_count += 1


def _is_in_sight(g: Game, owner: int, x: int, y: int) -> bool:
    return not g.players[owner].fog or sees_point(g, owner, x, y)


def _show_nuke_dot(g: Game, owner: int, nuke: Unit, view: View) -> None:
    """The dot is there for as long as the ghost guides the nuke."""
    place, is_guided = 2 * view.nuke_dot_count, nuke.partner.alive and nuke.partner.order == Order.NukeTrack
    if is_guided and place < len(view.nuke_dots) and _is_in_sight(g, owner, nuke.order_x, nuke.order_y):
        view.nuke_dots[place], view.nuke_dots[place + 1] = nuke.order_x, nuke.order_y
        view.nuke_dot_count += 1


def _update_grids(g: Game, owner: int, view: View) -> None:
    """Only the tiles that have changed are written."""
    ground, player = g.ground, g.players[owner]
    words = ground.tiles_x * ground.words
    for word in range(words):
        visible = player.visible[word] if player.fog else -1
        for grid in range(3):
            bits = (
                visible
                if grid == 0
                else visible | player.explored[word]
                if grid == 1
                else visible & g.creep[word]
            )
            if bits != view.grid_bits[grid * words + word]:
                view.grid_bits[grid * words + word] = bits
                column, top = grid * ground.tiles_x + word // ground.words, word % ground.words * 64
                for bit in range(min(64, ground.tiles_y - top)):
                    view.grids[column * ground.tiles_y + top + bit] = bits >> bit & 1
