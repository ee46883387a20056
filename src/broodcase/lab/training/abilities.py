"""The abilities that a scenario's units have, and which of them each unit could use now.

The environments offer them as actions, and `casting` uses them by a script. Units are the rows of
`Batch.units`, as [game, column].
"""

from collections.abc import Sequence
from enum import Enum, IntFlag
from typing import NamedTuple

import numpy as np

from broodcase.config.scenarios import Forces, Scenario
from broodcase.engine.rules.type_data import Effect
from broodcase.engine.spells import SPELLS
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.ids import CommandType, TechType, UnitType, UpgradeType
from broodcase.game.items import TECH_ITEMS, UPGRADE_ITEMS, Item
from broodcase.game.tables import CAN_USE, TANKS, TECHS, UNITS, WEAPONS, type_mask

_NOBODY = type_mask()
IS_FERRY = type_mask(UnitType.Protoss_Shuttle, UnitType.Terran_Dropship)
_STIM_HP = 10


class ActionAim(Enum):
    SELF, ENEMY, ALLY = "itself", "enemy", "ally"


class Readiness(IntFlag):
    """What decides whether a unit can use an ability, besides its energy."""

    NONE = 0
    BURROWED = 1
    CLOAKED = 2
    STIMMED = 4
    SPENT = 8  # it has no mines left
    FRAIL = 16  # stim would kill it


class AbilityAction(NamedTuple):
    """One thing that a unit can be told to do, other than to move or attack."""

    name: str
    command: CommandType
    tech: TechType  # the command's `extra`, where it takes one
    users: Bools  # by type, once `research` is done
    research: Item | None
    born_with: Bools  # the types that need no research
    energy: int = 0
    needs: Readiness = Readiness.NONE
    barred_by: Readiness = Readiness.BURROWED
    aim: ActionAim = ActionAim.SELF
    affects: Bools = _NOBODY  # by the target's type
    range_px: int = 0

    def is_had_by(self, unit_type: int, research: Sequence[Item]) -> bool:
        types = list(TANKS) if unit_type in TANKS else [unit_type]
        return bool((self.users if self.research in research else self.born_with)[types].any())


def _ability(name: str, command: CommandType, tech: TechType) -> AbilityAction:
    users, research = CAN_USE[:, tech], TECH_ITEMS.get(tech)
    born_with = users & type_mask(UnitType.Zerg_Lurker) if research else users
    return AbilityAction(name, command, tech, users, research, born_with, int(TECHS.energy[tech]))


def _spell(tech: TechType, aim: ActionAim) -> AbilityAction:
    rule = SPELLS[tech]
    affects = rule.affects & (rule.hits_air | ~UNITS.is_flyer)
    if rule.effect == Effect.FIELD:  # it lies on the ground under its target
        affects = ~UNITS.is_flyer
    range_px = rule.range_px or int(WEAPONS.range_px[TECHS.weapon[tech]])
    spell = _ability(tech.name.replace("_", " ").lower(), CommandType.Use_Tech_Unit, tech)
    return spell._replace(aim=aim, affects=affects, range_px=range_px)


def _cloaks(name: str, command: CommandType) -> list[AbilityAction]:
    techs = {"wraith": TechType.Cloaking_Field, "ghost": TechType.Personnel_Cloaking}
    return [_ability(f"{name} {unit}", command, tech) for unit, tech in techs.items()]


def _transport(name: str, command: CommandType) -> AbilityAction:
    users, sacs = IS_FERRY | type_mask(UnitType.Zerg_Overlord), UPGRADE_ITEMS[UpgradeType.Ventral_Sacs, 1]
    return AbilityAction(name, command, TechType.NONE, users, sacs, IS_FERRY)


_T, _C = TechType, CommandType
_ON_ENEMIES = (
    *(_T.Psionic_Storm, _T.Maelstrom, _T.Feedback, _T.Disruption_Web, _T.Stasis_Field),
    *(_T.Lockdown, _T.Yamato_Gun, _T.Irradiate, _T.EMP_Shockwave, _T.Optical_Flare),
    *(_T.Ensnare, _T.Spawn_Broodlings, _T.Parasite, _T.Plague),
)
_ON_ALLIES = _T.Defensive_Matrix, _T.Dark_Swarm, _T.Restoration, _T.Consume
# Left out are those that would change who is in the fight: mind control, hallucination, merging and
# infestation; and recall, scans and nukes, which are aimed at far-off ground. Medics heal by themselves.
ABILITIES = (
    _ability("stim", _C.Use_Tech, _T.Stim_Packs)._replace(barred_by=Readiness.STIMMED | Readiness.FRAIL),
    _ability("siege", _C.Siege, _T.Tank_Siege_Mode)._replace(users=type_mask(TANKS[0])),
    _ability("unsiege", _C.Unsiege, _T.Tank_Siege_Mode)._replace(users=type_mask(TANKS[1])),
    _ability("burrow", _C.Burrow, _T.Burrowing),
    _ability("unburrow", _C.Unburrow, _T.Burrowing)._replace(
        needs=Readiness.BURROWED, barred_by=Readiness.NONE
    ),
    *(each._replace(barred_by=Readiness.CLOAKED) for each in _cloaks("cloak", _C.Cloak)),
    *(each._replace(needs=Readiness.CLOAKED, energy=0) for each in _cloaks("decloak", _C.Decloak)),
    _ability("lay mine", _C.Use_Tech_Position, _T.Spider_Mines)._replace(barred_by=Readiness.SPENT),
    _transport("load", _C.Load)._replace(aim=ActionAim.ALLY, affects=UNITS.space_required <= 8),
    _transport("unload", _C.Unload_All_Position),
    *(_spell(tech, ActionAim.ENEMY) for tech in _ON_ENEMIES),
    *(_spell(tech, ActionAim.ALLY) for tech in _ON_ALLIES),
)


class ScenarioAbilities:
    """The abilities that some players have in a scenario, for a number of games.

    abilities = ScenarioAbilities(scenario, games, players=[0])
    abilities.enter(game, forces)  # whenever a game starts
    for ability, users in abilities.usable(batch.units): ...
    """

    def __init__(self, scenario: Scenario, games: int, players: Sequence[int]) -> None:
        self._players = players
        self.all = [
            ability
            for ability in ABILITIES
            if any(
                ability.is_had_by(group.type, forces.upgrades[player])
                for forces in scenario.forces
                for player in players
                for group in (forces.own, forces.enemies)[player]
            )
        ]
        self._is_researched = np.zeros((len(self.all), games, 2), np.bool_)

    def enter(self, game: int, forces: Forces) -> None:
        for place, ability in enumerate(self.all):
            self._is_researched[place, game] = [ability.research in items for items in forces.upgrades]

    def usable(self, units: Records) -> list[tuple[AbilityAction, Bools]]:
        """Each ability, with the units that could use it now if they had a target."""
        types, player = units["type"], units["player"]
        is_free = (
            units["exists"] & ~units["is_loaded"] & ~units["is_disabled"] & np.isin(player, self._players)
        )
        status = (
            units["is_burrowed"] * int(Readiness.BURROWED)
            + units["is_cloaked"] * int(Readiness.CLOAKED)
            + units["is_stimmed"] * int(Readiness.STIMMED)
            + (units["ammo"] == 0) * int(Readiness.SPENT)
            + (units["hp"] <= _STIM_HP) * int(Readiness.FRAIL)
        )
        usable = []
        for ability, is_researched in zip(self.all, self._is_researched, strict=True):
            knows = np.take_along_axis(is_researched, player.clip(0, 1), axis=1)
            users = np.where(knows, ability.users[types], ability.born_with[types]) & is_free
            users &= status & int(ability.needs | ability.barred_by) == int(ability.needs)
            users &= units["energy"] >= ability.energy
            if ability.command == CommandType.Unload_All_Position:
                users &= space_used(units) > 0
            usable.append((ability, users))
        return usable


def targets(ability: AbilityAction, units: Records, games: Ints, users: Ints) -> Bools:
    """[user, column]: whom each of these units could aim the ability at, however far off."""
    others, user = units[games], units[games, users][:, None]
    is_target: Bools = others["exists"] & ~others["is_loaded"] & ability.affects[others["type"]]
    is_target[np.arange(len(users)), users] = False
    if ability.aim is ActionAim.ENEMY:
        is_target &= (others["player"] != user["player"]) & others["is_seen"] & others["is_detected"]
        return is_target
    is_target &= others["player"] == user["player"]
    if ability.command == CommandType.Load:
        room = UNITS.space_provided[user["type"]] - space_used(units)[games, users, None]
        is_target &= (UNITS.space_required[others["type"]] <= room) & ~others["is_burrowed"]
    return is_target


def space_used(units: Records) -> Ints:
    """What each unit carries. A passenger is always where its transport is."""
    places = (units["x"] << 16 | units["y"]) << 1 | units["player"] & 1
    is_with = places[:, :, None] == places[:, None, :]
    used: Ints = (is_with * (UNITS.space_required[units["type"]] * units["is_loaded"])[:, None, :]).sum(
        axis=2
    )
    return used


def command_rows(
    ability: AbilityAction, games: Ints, users: Ints, aims: Ints | int, x: Ints, y: Ints
) -> Ints:
    """As `Batch.command` takes them. `aims` are the targets' columns, or -1."""
    takes_tech = CommandType.Use_Tech <= ability.command <= CommandType.Use_Tech_Unit
    fields = games, ability.command, users, aims, x, y, ability.tech * takes_tech
    return np.stack(np.broadcast_arrays(*fields), axis=1).astype(np.int32)
