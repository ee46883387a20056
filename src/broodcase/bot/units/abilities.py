"""The abilities that are used by rule: ammunition, archons, bunkers, stim and siege mode."""

from collections.abc import Iterator

from broodcase.bot.blackboard import Blackboard
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order, Race, TechType, UnitType, UpgradeType
from broodcase.game.tables import TECHS, UNITS, type_mask
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_STIMS = type_mask(UnitType.Terran_Marine, UnitType.Terran_Firebat)
_TANKS = type_mask(UnitType.Terran_Siege_Tank_Tank_Mode, UnitType.Terran_Siege_Tank_Siege_Mode)
_BUNKER_SEATS = 4
# By the type that holds it: the ammunition, how much it holds, and the upgrade that doubles that.
_AMMUNITION: dict[int, tuple[UnitType, int, UpgradeType]] = {
    UnitType.Protoss_Reaver: (UnitType.Protoss_Scarab, 5, UpgradeType.Reaver_Capacity),
    UnitType.Protoss_Carrier: (UnitType.Protoss_Interceptor, 4, UpgradeType.Carrier_Capacity),
}
_HOLDS_AMMUNITION = type_mask(*_AMMUNITION)
_QUEUED_AMMUNITION = 2  # so that the next is begun as soon as the last is done


def restock(board: Blackboard) -> Iterator[Command]:
    """Keep reavers and carriers full, as far as the minerals go."""
    player = board.frame.player
    if board.frame.match.race != Race.Protoss or not len(
        holders := board.frame.mine.where_type(_HOLDS_AMMUNITION)
    ):
        return
    minerals, holders = player.minerals, holders[holders.is_completed & (holders.transport < 0)]
    for unit, kind, scarabs, interceptors, queued in holders.values(
        "id", "type", "scarab_count", "interceptor_count", "queue_length"
    ):
        ammunition, capacity, upgrade = _AMMUNITION[kind]
        has_room = scarabs + interceptors + queued < capacity * (1 + player.upgrade_level[upgrade])
        if has_room and queued < _QUEUED_AMMUNITION and minerals >= UNITS.minerals[ammunition]:
            minerals -= int(UNITS.minerals[ammunition])
            yield commands.train(unit, ammunition)


def orders(board: Blackboard) -> Iterator[Command]:
    if board.frame.match.race == Race.Protoss:
        yield from _merge_templar(board)
    if board.frame.match.race != Race.Terran:
        return
    army, enemy = board.frame.mine.army, board.frame.enemy
    on_ground = enemy[enemy.is_detected & ~UNITS.is_flyer[enemy.type] & ~enemy.is_lifted]
    researched = board.frame.player.has_researched
    if researched[TechType.Stim_Packs] and len(on_ground.army):
        yield from _stim(board, army)
    if researched[TechType.Tank_Siege_Mode]:
        yield from _siege(board, army.where_type(_TANKS), on_ground)
    yield from _man_bunkers(board, army)


def _merge_templar(board: Blackboard) -> Iterator[Command]:
    """Templar merge when they have spent their energy, or have enough for a storm that nobody researches."""
    if len(templar := board.frame.mine.of_type(UnitType.Protoss_High_Templar)) < 2:
        return
    player, storm = board.frame.player, TechType.Psionic_Storm
    if player.has_researched[storm] or player.is_researching[storm]:
        is_spare = templar.energy < board.tuning.abilities.archon_energy
    else:
        is_spare = templar.energy >= TECHS.energy[storm]
    is_free = templar.is_completed & (templar.transport < 0) & (templar.order != int(Order.ArchonWarp))
    spare = templar[is_spare & is_free]
    while len(spare) >= 2:
        first, others = spare[:1], spare[1:]
        partner = int(others.nearest_to(*first.centre()).id[0])
        yield commands.cast_on(int(first.id[0]), TechType.Archon_Warp, partner)
        spare = others[others.id != partner]


def _stim(board: Blackboard, army: Units) -> Iterator[Command]:
    firing = army[_STIMS[army.type] & (army.ground_cooldown > 0) & (army.transport < 0)]
    fit = firing[(firing.stim_timer == 0) & (firing.hp >= board.tuning.abilities.stim_min_hp)]
    for unit in fit.id.tolist():
        yield Command(CommandType.Use_Tech, unit, extra=TechType.Stim_Packs)


def _siege(board: Blackboard, tanks: Units, enemy: Units) -> Iterator[Command]:
    tuning = board.tuning.abilities
    fleeing = frozenset[int]().union(*(squad.ids for squad in board.squads if squad.stance == Stance.RETREAT))
    nearest_px = distances(tanks, enemy).min(axis=1, initial=2 * tuning.unsiege_px).tolist()
    for (tank, mode), gap_px in zip(tanks.values("id", "type"), nearest_px, strict=True):
        if mode == UnitType.Terran_Siege_Tank_Siege_Mode:
            if gap_px > tuning.unsiege_px:
                yield Command(CommandType.Unsiege, tank)
        elif tuning.siege_min_px < gap_px < tuning.siege_max_px and tank not in fleeing:
            yield Command(CommandType.Siege, tank)


def _man_bunkers(board: Blackboard, army: Units) -> Iterator[Command]:
    marines, call_px = army.of_type(UnitType.Terran_Marine), board.tuning.abilities.bunker_call_px
    for bunker, x, y in board.frame.mine.of_type(UnitType.Terran_Bunker).completed.values("id", "x", "y"):
        coming = (marines.order == int(Order.EnterTransport)) & (marines.order_target == bunker)
        free_seats = _BUNKER_SEATS - int(((marines.transport == bunker) | coming).sum())
        spare = marines[(marines.transport < 0) & (marines.order != int(Order.EnterTransport))]
        for marine in spare.within(call_px, x, y).id[: max(free_seats, 0)].tolist():
            yield Command(CommandType.Right_Click_Unit, marine, bunker)
            marines = marines[marines.id != marine]
