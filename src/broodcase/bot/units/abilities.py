"""Shows a frame to the chooser of abilities, and has the rules for ammunition, archons and bunkers."""

from collections.abc import Iterator

import numpy as np

from broodcase.bot.abilities.candidates import AbilitySight, Uses
from broodcase.bot.abilities.cases import AbilityCases
from broodcase.bot.abilities.chooser import Chooser
from broodcase.bot.abilities.rules import AbilityRules
from broodcase.bot.abilities.table import ABILITIES, IS_UNARMED_CASTER, Ability, Aim
from broodcase.bot.army.jobs.main_army import Attack
from broodcase.bot.blackboard import Blackboard
from broodcase.game import commands
from broodcase.game.arrays import Floats
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order, Race, TechType, UnitType, UpgradeType
from broodcase.game.tables import TECHS, UNITS, type_mask
from broodcase.game.units import MAX_UNITS, Units
from broodcase.navigation.stance import Stance

_STIMS = type_mask(UnitType.Terran_Marine, UnitType.Terran_Firebat)
_TANKS = type_mask(UnitType.Terran_Siege_Tank_Tank_Mode, UnitType.Terran_Siege_Tank_Siege_Mode)
_BUNKER_SEATS = 4
_CLOSING_SPEED = 1  # in pixels a frame: an enemy that nears more slowly is not coming
# By the type that holds it: the ammunition, how much it holds, and the upgrade that doubles that.
_AMMUNITION: dict[int, tuple[UnitType, int, UpgradeType]] = {
    UnitType.Protoss_Reaver: (UnitType.Protoss_Scarab, 5, UpgradeType.Reaver_Capacity),
    UnitType.Protoss_Carrier: (UnitType.Protoss_Interceptor, 4, UpgradeType.Carrier_Capacity),
}
_HOLDS_AMMUNITION = type_mask(*_AMMUNITION)
_QUEUED_AMMUNITION = 2  # so that the next is begun as soon as the last is done


class Abilities:
    """Orders the army's abilities: each by its `cases`, or by its plain rule where it has none."""

    def __init__(self, board: Blackboard, cases: AbilityCases | None) -> None:
        self._rules, self._cases = AbilityRules(board.tuning.abilities), cases
        self._chooser = Chooser(self._values, MAX_UNITS, board.frame.match.latency_frames)
        self._chosen = [each for each in ABILITIES.values() if cases or each.name not in ("stim", "siege")]
        self._is_user = np.logical_or.reduce([ability.users for ability in self._chosen]) | IS_UNARMED_CASTER
        self._has_users = False
        self._attackers: list[int] = []  # the units of squads that are pressing an attack

    def orders(self, board: Blackboard) -> list[Command]:
        """Of two orders to one unit, the later counts."""
        frame, orders = board.frame, list[Command]()
        self._has_users = bool(self._is_user[frame.mine.type].any())
        if self._has_users:
            orders += [*_keep_casters_back(board, frame.mine.army), *_merge_templar(board)]
            orders = self.without_the_busy(board, orders) + self._choose(board)
        if frame.match.race == Race.Terran:
            army = frame.mine.army
            orders += () if self._cases else _stim_and_siege(board, self._rules, army)
            orders += _man_bunkers(board, army)
        return orders

    def without_the_busy(self, board: Blackboard, orders: list[Command]) -> list[Command]:
        """These orders, less those that would cancel an ability."""
        if not (self._has_users and orders):
            return orders
        mine = board.frame.mine
        busy = frozenset(mine.id[self._chooser.is_busy(mine.id, mine.order, board.frame.number)].tolist())
        return [command for command in orders if command.unit not in busy]

    def _values(self, ability: Ability, uses: Uses) -> Floats:
        policy = self._cases if self._cases and ability.name in self._cases.by_ability else self._rules
        values = policy.values(ability, uses)
        if ability.aim == Aim.SWITCH and self._attackers:
            # An enemy that keeps just out of reach would hold up the attack, and shell it from there.
            is_idle = (uses.gap_px > ability.reach_px) & (uses.closing < _CLOSING_SPEED)
            values[is_idle & np.isin(uses.key, self._attackers)] = -1
        return values

    def _choose(self, board: Blackboard) -> list[Command]:
        frame = board.frame
        usable = [
            ability
            for ability in self._chosen
            if (ability.innate_to or frame.player.has_researched[ability.tech])
            and (ability.upgrade is None or frame.player.upgrade_level[ability.upgrade])
            and ability.users[frame.mine.type].any()
        ]
        if not usable or not (len(frame.enemy) or any(ability.switches for ability in usable)):
            return []
        attacks = (s for s in board.squads if isinstance(s.job, Attack) and s.stance == Stance.ENGAGE)
        self._attackers = [unit for squad in attacks for unit in squad.ids]
        return [Command(*row) for row in self._chooser.commands(usable, _sight(board), frame.number).tolist()]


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


def _keep_casters_back(board: Blackboard, army: Units) -> Iterator[Command]:
    """Near the enemy, a caster with no weapon makes for the middle of the armed units around it."""
    casters = army[IS_UNARMED_CASTER[army.type] & (army.order != int(Order.ArchonWarp))]
    if not len(casters):
        return
    near_px, armed = board.tuning.abilities.keep_back_px, army.where_type(UNITS.can_attack)
    in_danger = (distances(casters, board.intel.threats) < near_px).any(axis=1)
    for caster, x, y in casters[in_danger & ~casters.has_id(_retreating(board))].values("id", "x", "y"):
        if len(escort := armed.within(near_px, x, y)):
            yield commands.move(caster, *escort.centre())


def _stim_and_siege(board: Blackboard, rules: AbilityRules, army: Units) -> Iterator[Command]:
    """As the scripted opponents do. Unlike a `Chooser`, this looks at enemies however far away."""
    enemy, researched = board.frame.enemy, board.frame.player.has_researched
    on_ground = enemy[enemy.is_detected & ~UNITS.is_flyer[enemy.type] & ~enemy.is_lifted]
    if researched[TechType.Stim_Packs] and len(on_ground.army):
        able = army[_STIMS[army.type] & (army.stim_timer == 0) & (army.transport < 0)]
        for unit in able.id[rules.stims(able.ground_cooldown > 0, able.hp.astype(np.float32))].tolist():
            yield commands.use_tech(unit, TechType.Stim_Packs)
    if researched[TechType.Tank_Siege_Mode]:
        tanks = army.where_type(_TANKS)
        gap_px = distances(tanks, on_ground).min(axis=1, initial=np.inf)
        is_sieged = tanks.type == int(UnitType.Terran_Siege_Tank_Siege_Mode)
        sieges = rules.sieges(gap_px) & ~tanks.has_id(_retreating(board))
        switches = np.where(is_sieged, rules.unsieges(gap_px), sieges)
        for tank, unsieges in zip(tanks.id[switches].tolist(), is_sieged[switches].tolist(), strict=True):
            yield Command(CommandType.Unsiege if unsieges else CommandType.Siege, tank)


def _retreating(board: Blackboard) -> frozenset[int]:
    return frozenset[int]().union(*(squad.ids for squad in board.squads if squad.stance == Stance.RETREAT))


def _sight(board: Blackboard) -> AbilitySight:
    frame = board.frame
    units = frame.units[frame.units.player != frame.match.neutral_id]
    is_own, is_out = units.player == frame.match.self_id, (units.transport < 0) & (units.stasis_timer == 0)
    columns = AbilitySight(
        key=units.id,
        type=units.type,
        x=units.x.astype(np.float32),
        y=units.y.astype(np.float32),
        velocity_x=units.velocity_x.astype(np.float32),
        velocity_y=units.velocity_y.astype(np.float32),
        life=(units.hp + units.shields).astype(np.float32),
        energy=units.energy,
        mines=units.spider_mine_count,
        order=units.order,
        is_firing=units.ground_cooldown > 0,
        is_stimmed=units.stim_timer > 0,
        is_burrowed=units.is_burrowed,
        is_own=is_own & is_out & units.is_completed & ~units.is_disabled & ~units.is_hallucination,
        is_enemy=frame.match.is_enemy(units) & is_out & units.is_detected & ~units.is_lifted,
        is_retreating=units.has_id(_retreating(board)),
    )
    return AbilitySight._make(column[None] for column in columns)


def _man_bunkers(board: Blackboard, army: Units) -> Iterator[Command]:
    marines, call_px = army.of_type(UnitType.Terran_Marine), board.tuning.abilities.bunker_call_px
    for bunker, x, y in board.frame.mine.of_type(UnitType.Terran_Bunker).completed.values("id", "x", "y"):
        coming = (marines.order == int(Order.EnterTransport)) & (marines.order_target == bunker)
        free_seats = _BUNKER_SEATS - int(((marines.transport == bunker) | coming).sum())
        spare = marines[(marines.transport < 0) & (marines.order != int(Order.EnterTransport))]
        for marine in spare.within(call_px, x, y).id[: max(free_seats, 0)].tolist():
            yield Command(CommandType.Right_Click_Unit, marine, bunker)
            marines = marines[marines.id != marine]
