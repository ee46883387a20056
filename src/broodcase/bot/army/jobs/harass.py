"""The job of killing the enemy's workers, and running from what defends them."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.engagement import contact_of, middle_of
from broodcase.bot.army.jobs.escort import TypedJob
from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import TechType, UnitType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.threats import AIR, THREATS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False, dtype=np.float32)
_HEADINGS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_EXPOSURE_COST = 4  # pixels of detour that it is worth to be one pixel further from one defender


@dataclass(frozen=True, kw_only=True)
class Harass(TypedJob):
    """Raid a mineral line: `Harass(types=(UnitType.Zerg_Mutalisk,), count=9)`."""

    name: str = "harassment"
    priority: int = Priority.RAID

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        """Units that are near an attack on their own base are left to defend it."""
        gaps_px = distances(candidates, posts.intruders(board).army)
        is_free = gaps_px.min(axis=1, initial=np.inf) > board.tuning.raids.home_px
        return super().recruit(board, squad, candidates[is_free])

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        directive = flight(board, squad, units) or raid(board, units)
        if directive.activity == Activity.FLEEING and UNITS.is_flyer[units.type].all():
            directive = _fly_round(board, units)._replace(odds=directive.odds)
        return directive._replace(commands=(*directive.commands, *_switch_cloaks(board, units)))


def raid(board: Blackboard, units: Units) -> Directive:
    """Attack the workers that are near, the weakest first, or else make for a mineral line."""
    here = units.centre()
    prey = board.frame.enemy.workers
    prey = prey[prey.is_detected].within(board.tuning.raids.hunt_px, *here)
    if not len(prey):
        return Directive(Activity.ADVANCING, Stance.ENGAGE, posts.raid_point(board, here), fights=False)
    return strike(units, prey)


def strike(units: Units, prey: Units, reason: str = "") -> Directive:
    """Each unit attacks the one of the `prey` that is nearest and weakest."""
    chosen = prey.id[np.argmin(distances(units, prey) + prey.hp + prey.shields, axis=1)]
    attacks = tuple(map(commands.attack, units.id.tolist(), chosen.tolist()))
    return Directive(
        Activity.RAIDING, Stance.ENGAGE, prey.centre(), fights=False, commands=attacks, reason=reason
    )


def flight(board: Blackboard, squad: Squad, units: Units) -> Directive | None:
    """The way home, while defenders are too strong and for a while after. Unseen raiders never flee."""
    tuning = board.tuning.raids
    if squad.activity == Activity.FLEEING and board.frame.number - squad.since_frame < tuning.flee_frames:
        return squad.directive
    contact = contact_of(board, units)
    if contact is None or _is_unseen(board, contact.front):
        return None
    if (odds := board.forecast(contact.front, contact.enemy).odds) >= tuning.odds:
        return None
    return Directive(Activity.FLEEING, Stance.RETREAT, posts.refuge(board), fights=False, odds=odds)


def _fly_round(board: Blackboard, flyers: Units) -> Directive:
    """Flyers need not go home. They take the step towards a mineral line that keeps them safest."""
    tuning, here, threats = board.tuning.raids, middle_of(flyers), board.intel.threats
    threats = threats[THREATS.damage[threats.type, AIR] > 0]
    steps = np.clip(
        np.array(here, np.float32) + tuning.step_px * _HEADINGS,
        0,
        np.subtract(board.frame.match.map.size_px, 1),
    )
    x, y = steps.T[:, :, None]
    clear_px = THREATS.range_px[threats.type, AIR] + tuning.berth_px
    exposure_px = np.maximum(clear_px - np.hypot(x - threats.x, y - threats.y), 0).sum(axis=1)
    to_go_px = np.hypot(*(steps - posts.raid_point(board, here)).T)
    best = steps[np.argmin(to_go_px + _EXPOSURE_COST * exposure_px)]
    reason = "It flies round defenders that are too strong."
    return Directive(Activity.EVADING, Stance.RETREAT, Point(*map(int, best)), fights=False, reason=reason)


def _is_unseen(board: Blackboard, units: Units) -> bool:
    """Whether all of the units are cloaked, and out of sight of the enemy's known detectors and scans."""
    if not units.is_cloaked.all():
        return False
    known = board.intel.enemy[board.intel.located].completed.where_type(UNITS.is_detector)
    scans = board.frame.units.of_type(UnitType.Spell_Scanner_Sweep)
    return not any((distances(units, eyes) < UNITS.sight_px[eyes.type]).any() for eyes in (known, scans))


def _switch_cloaks(board: Blackboard, units: Units) -> list[Command]:
    """Wraiths cloak near the enemy, and save their energy elsewhere."""
    if not board.frame.player.has_researched[TechType.Cloaking_Field]:
        return []
    wraiths, tuning = units.of_type(UnitType.Terran_Wraith), board.tuning
    is_near = (distances(wraiths, board.intel.threats) < tuning.squads.contact_px).any(axis=1)
    hiding = wraiths[is_near & ~wraiths.is_cloaked & (wraiths.energy >= tuning.raids.cloak_energy)]
    showing = wraiths[~is_near & wraiths.is_cloaked]
    return [*map(commands.cloak, hiding.id.tolist()), *map(commands.decloak, showing.id.tolist())]
