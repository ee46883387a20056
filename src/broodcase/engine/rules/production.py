"""Paying for things, and making those that need no site: trained units, morphs, larvae and research."""

from broodcase.engine.rules.collision import find_room, is_open_ground, put
from broodcase.engine.rules.creep import has_creep
from broodcase.engine.rules.geometry import clamp, roll
from broodcase.engine.rules.lifecycle import (
    ammo_capacity,
    become,
    census,
    complete,
    create,
    end_study,
    kill,
    note_change,
    remove,
    restore,
    step_out,
    stow_ammo,
    supply_pool,
    transform,
)
from broodcase.engine.rules.orders import begin, begin_here, finish
from broodcase.engine.rules.state import ONE, Game, Unit
from broodcase.engine.rules.steering import apply_modifiers, halt, stand
from broodcase.engine.rules.terran import growth_rate
from broodcase.engine.rules.type_data import FIRST_TECH_ITEM, FIRST_UPGRADE_ITEM, Item
from broodcase.game.ids import Order, TechType, UnitType
from broodcase.game.units import QUEUE_SLOTS

_LARVA_CYCLES, _MAX_LARVAE = 37, 3
_CRAWL_PX = 10
_MORPH_FRAMES = 8


def can_make(g: Game, u: Unit, item: Item) -> bool:
    """Whether this is the maker, it has what the item needs, and its owner has the money and the supply."""
    player = census(g, u.owner)
    serves_as = u.kind.id
    while serves_as >= 0 and serves_as != item.maker:
        serves_as = g.kinds[serves_as].serves_as
    if item.maker < 0 or serves_as != item.maker or not (u.completed and u.powered):
        return False
    if u.hallucination or (u.flying and u.kind.is_building):
        return False
    for i in range(3):
        needed = item.requires[i]
        if needed >= 0 and not player.owns[needed]:
            return False
        if (
            needed >= 0
            and g.kinds[needed].is_addon
            and g.items[needed].maker == u.kind.id
            and not _has_addon(u)
        ):
            return False
    return player.minerals >= item.minerals and player.gas >= item.gas and _has_supply(g, u, item)


def _has_addon(u: Unit) -> bool:
    return u.addon.alive and u.addon.completed


def _has_supply(g: Game, u: Unit, item: Item) -> bool:
    player = census(g, u.owner)
    needed = item.supply - (u.kind.supply if u.kind.egg_type >= 0 else 0)  # a morph frees the old unit's
    pool = supply_pool(player, u.kind)
    return needed <= 0 or player.supply_used[pool] + needed <= player.supply_total[pool]


def pay(g: Game, u: Unit, item: Item) -> None:
    g.players[u.owner].minerals -= item.minerals
    g.players[u.owner].gas -= item.gas


def refund(g: Game, u: Unit, item: Item, quarters: int) -> None:
    g.players[u.owner].minerals += item.minerals * quarters >> 2
    g.players[u.owner].gas += item.gas * quarters >> 2


def is_occupied(u: Unit) -> bool:
    """With anything but training."""
    return (
        u.order == Order.ResearchTech or u.order == Order.Upgrade or (u.addon.alive and not u.addon.completed)
    )


def start_work(g: Game, u: Unit, unit_type: int, order: int, finishing_frames: int) -> None:
    u.completed, u.build_type = False, unit_type
    u.remaining_frames, u.finishing_frames = g.items[unit_type].frames, finishing_frames
    begin_here(g, u, order)
    note_change(g, u)


def count_down(u: Unit) -> bool:
    """One frame of work. Returns whether there was none left to do."""
    if u.remaining_frames:
        u.remaining_frames -= 1
        return False
    u.finishing_frames -= 1
    return u.finishing_frames < 0


def grow(u: Unit) -> bool:
    if u.remaining_frames and not u.working:
        k = u.kind
        u.hp = min(u.hp + growth_rate(k.max_hp, k.build_frames), k.max_hp * ONE)
        u.shields = min(u.shields + growth_rate(k.max_shields, k.build_frames), k.max_shields * ONE)
    return count_down(u)


def enqueue(g: Game, u: Unit, unit_type: int) -> None:
    k = g.kinds[unit_type]
    has_space = u.ammo + u.queue_length < ammo_capacity(g, u) if k.is_ammo else u.is_structure
    has_space = has_space and u.queue_length < QUEUE_SLOTS and not k.is_building
    if has_space and not is_occupied(u) and can_make(g, u, g.items[unit_type]):
        pay(g, u, g.items[unit_type])
        u.queue[u.queue_length] = unit_type
        u.queue_length += 1


def _dequeue(u: Unit, slot: int) -> None:
    u.queue_length -= 1
    for i in range(slot, u.queue_length):
        u.queue[i] = u.queue[i + 1]


def cancel_training(g: Game, u: Unit, slot: int) -> None:
    if 0 <= slot < u.queue_length:
        refund(g, u, g.items[u.queue[slot]], 4)
        _dequeue(u, slot)
        if slot == 0 and u.product.alive:
            remove(g, u.product)


def train(g: Game, u: Unit) -> None:
    product = u.product
    if u.disabled or not u.powered:
        return
    if not product.alive:
        if _has_supply(g, u, g.items[u.queue[0]]):
            u.product = create(g, g.kinds[u.queue[0]], u.owner, u.x, u.y)
            if u.product.alive:
                u.product.hidden = True
                start_work(g, u.product, u.queue[0], Order.Nothing, 0)
            else:  # the ids have run out
                cancel_training(g, u, 0)
    elif grow(product) and (product.kind.is_ammo or product.flying or step_out(g, product, u)):
        u.product = g.nobody
        _dequeue(u, 0)
        if product.kind.is_ammo:
            stow_ammo(g, product, u)
        else:
            _send_out(g, product, u)


def _send_out(g: Game, u: Unit, maker: Unit) -> None:
    complete(g, u)
    if maker.alive and maker.rally_unit.alive:
        begin(g, u, Order.Move, g.nobody, maker.rally_unit.x, maker.rally_unit.y)
    elif maker.alive and maker.rally_x >= 0:
        begin(g, u, Order.Move, g.nobody, maker.rally_x, maker.rally_y)


def larva_count(g: Game, hatchery: Unit) -> int:
    player, count = g.players[hatchery.owner], 0
    for i in range(player.unit_count):
        count += is_larva_of(player.units[i], hatchery)
    return count


def is_larva_of(u: Unit, hatchery: Unit) -> bool:
    return u.parent is hatchery and u.alive and u.kind.id == UnitType.Zerg_Larva


def tend_larvae(g: Game, u: Unit) -> None:
    """Once in each of the hatchery's cycles. The timer waits while there are three."""
    if larva_count(g, u) < _MAX_LARVAE:
        u.larva_cycles -= 1
        if u.larva_cycles < 0:
            spawn_larva(g, u)


def spawn_larva(g: Game, hatchery: Unit) -> None:
    x, y = hatchery.x + roll(g, 65) - 32, hatchery.y + hatchery.kind.down + 12
    larva = create(g, g.kinds[UnitType.Zerg_Larva], hatchery.owner, hatchery.x, hatchery.y)
    hatchery.larva_cycles = _LARVA_CYCLES
    if larva.alive:
        larva.parent = hatchery
        find_room(g, larva, x, y, x, y)
        restore(larva)
        complete(g, larva)


def live_as_larva(g: Game, u: Unit) -> None:
    """It crawls to and fro along its hatchery, in nobody's way. Without one it lives only on creep."""
    if u.parent.alive:
        x = u.x + _CRAWL_PX * (2 * roll(g, 2) - 1)
        if abs(x - u.parent.x) <= u.parent.kind.right and is_open_ground(g, u, x, u.y, False):
            put(g, u, x * ONE, u.y * ONE)
            stand(u)
    elif not has_creep(g, u.x >> 5, u.y >> 5):
        kill(g, u)


def knows(g: Game, u: Unit, tech: int) -> bool:
    return tech == TechType.NONE or g.players[u.owner].has_researched[tech] != 0


def morph(g: Game, u: Unit, unit_type: int) -> None:
    """Of a larva, a hydralisk, a mutalisk or a building."""
    item = g.items[unit_type]
    if (
        u.order == Order.ZergUnitMorph
        or is_occupied(u)
        or u.kind.id != item.maker
        or u.burrowed
        or not can_make(g, u, item)
        or not knows(g, u, g.kinds[unit_type].required_tech)
    ):
        return
    pay(g, u, item)
    if u.is_structure:
        become(g, u, g.kinds[unit_type])
        _rescale_hp(u)
        start_work(g, u, unit_type, Order.ZergBuildingMorph, _MORPH_FRAMES)
    else:
        halt(g, u)
        begin_here(g, u, Order.ZergUnitMorph)
        u.build_type = unit_type


def _rescale_hp(u: Unit) -> None:
    u.hp = clamp(u.hp + (u.kind.max_hp - u.former.max_hp) * ONE, ONE, u.kind.max_hp * ONE)


def cancel_morph(g: Game, u: Unit) -> None:
    if u.order == Order.ZergUnitMorph:
        refund(g, u, g.items[u.build_type], 4)
        if u.kind.id == UnitType.Zerg_Egg:
            remove(g, u)
        else:
            transform(g, u, u.former)
            complete(g, u)
    elif u.order == Order.ZergBuildingMorph:
        refund(g, u, g.items[u.build_type], 3)
        become(g, u, u.former)
        _rescale_hp(u)
        complete(g, u)


def incubate(g: Game, u: Unit) -> None:
    if u.kind.is_egg:
        if count_down(u):
            become(g, u, g.kinds[u.build_type])
            restore(u)
            start_work(g, u, u.build_type, Order.ZergBirth, u.kind.birth_frames)
            u.remaining_frames, u.working = 0, False
    elif _has_supply(g, u, g.items[u.build_type]):
        transform(g, u, g.kinds[u.kind.egg_type])
        start_work(g, u, u.build_type, Order.ZergUnitMorph, u.former.egg_frames)
    else:
        refund(g, u, g.items[u.build_type], 4)
        u.build_type = UnitType.NONE
        finish(g, u)


def hatch(g: Game, u: Unit) -> None:
    if not count_down(u) or not (u.flying or find_room(g, u, u.x, u.y, u.x, u.y)):
        return
    hatchery, u.parent = u.parent, g.nobody
    _send_out(g, u, hatchery)
    twin = create(g, u.kind, u.owner, u.x, u.y) if u.kind.hatches_twins else g.nobody
    if twin.alive:
        find_room(g, twin, u.x, u.y, u.x, u.y)
        restore(twin)
        _send_out(g, twin, hatchery)


def study_item(g: Game, u: Unit, order: int, study: int) -> Item:
    if order == Order.ResearchTech:
        return g.items[FIRST_TECH_ITEM + study]
    return g.items[FIRST_UPGRADE_ITEM + 4 * study + g.players[u.owner].upgrade_level[study]]


def start_study(g: Game, u: Unit, order: int, study: int) -> None:
    player, item = g.players[u.owner], study_item(g, u, order, study)
    under_way = player.is_researching if order == Order.ResearchTech else player.is_upgrading
    is_known = order == Order.ResearchTech and player.has_researched[study] != 0
    if is_known or under_way[study] or is_occupied(u) or u.queue_length or not can_make(g, u, item):
        return
    pay(g, u, item)
    begin_here(g, u, order)
    u.study, u.remaining_frames, u.finishing_frames, under_way[study] = study, item.frames, 0, 1


def study(g: Game, u: Unit) -> None:
    if not (u.powered and count_down(u)):
        return
    player = g.players[u.owner]
    if u.order == Order.ResearchTech:
        player.has_researched[u.study] = 1
    else:
        player.upgrade_level[u.study] += 1
        for i in range(player.unit_count):
            apply_modifiers(g, player.units[i])
    end_study(g, u)
