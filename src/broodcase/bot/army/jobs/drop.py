"""The job of flying units into the enemy's mineral line, and bringing them out again."""

import math
from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.jobs.harass import flight, raid
from broodcase.bot.army.jobs.transporting import fitting, pick_up, transports, unload
from broodcase.bot.army.squad import Activity, Directive, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game import commands
from broodcase.game.ids import UnitType
from broodcase.game.tables import IS_ARMY, UNITS, type_mask
from broodcase.game.threats import THREATS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

# These fight only after a change of form, or by a spell, and a raid orders nothing but attacks.
_UNFIT = type_mask(UnitType.Zerg_Lurker, UnitType.Terran_Siege_Tank_Tank_Mode, UnitType.Protoss_High_Templar)
_CAN_RAID = IS_ARMY & (UNITS.space_required <= UNITS.space_provided[UnitType.Protoss_Shuttle]) & ~_UNFIT
_HARM_TO_WORKERS = THREATS.damage_per_frame_to[:, UnitType.Protoss_Probe] * _CAN_RAID
_AT_HOME = {Activity.FORMING, Activity.WAITING, Activity.LOADING}


@dataclass(frozen=True, kw_only=True)
class Drop(Job):
    """One transport loads the units that kill workers fastest, and drops them on a mineral line: `Drop()`.

    When the defence is too strong or the workers are gone, it picks them up and flies home. There it gives
    them back to the army, and rests before it loads again.
    """

    name: str = "drop"
    priority: int = Priority.RAID

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        transport = squad.members_first(transports(board, candidates))[:1]
        if not len(transport):
            return transport
        aboard = candidates.transport == transport.id[0]
        if squad.activity in (Activity.FORMING, Activity.WAITING) and not aboard.any():
            ids = _best_load(board, transport, candidates)
        else:
            ids = [] if squad.activity == Activity.DONE else list(squad.ids)
        return candidates[aboard | candidates.has_id([*ids, *transport.id.tolist()])]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        trip, activity = _Trip(board, squad, units), squad.activity
        if activity == Activity.DONE or not len(trip.passengers):
            return trip.rest()
        if activity == Activity.FLEEING:
            return trip.go_home()
        if activity in _AT_HOME:
            return trip.pick_up(Activity.LOADING) if len(trip.outside) else trip.fly_out()
        if retreat := flight(board, squad, units):
            return trip.go_home()._replace(odds=retreat.odds)
        return trip.fly_out() if activity == Activity.ADVANCING else trip.raid()


def _best_load(board: Blackboard, transport: Units, candidates: Units) -> list[int]:
    """The passengers to take. None while they are too few, or while a better one is nearly ready."""
    tuning, mine = board.tuning.drops, board.frame.mine
    fit = candidates[(_HARM_TO_WORKERS[candidates.type] > 0) & (candidates.transport < 0)]
    fit = fit[~fit.is_burrowed & (fit.ground_cooldown == 0)]
    lacks_scarabs = (mine.type == int(UnitType.Protoss_Reaver)) & (mine.scarab_count < tuning.min_scarabs)
    unready = mine[lacks_scarabs | ~mine.is_completed]
    fit = fit[~fit.has_id(unready.id.tolist())]
    if _HARM_TO_WORKERS[unready.type].max(initial=0) > _HARM_TO_WORKERS[fit.type].max(initial=0):
        return []
    ranked = fit[np.lexsort((fit.distance_to(*transport.centre()), -_HARM_TO_WORKERS[fit.type]))]
    load = fitting(transport, ranked)
    return load.id.tolist() if UNITS.space_required[load.type].sum() >= tuning.min_space else []


class _Trip:
    """A drop's squad as it is on this frame, with a directive for each step of its trip."""

    def __init__(self, board: Blackboard, squad: Squad, units: Units) -> None:
        self._board, self._squad, self._tuning = board, squad, board.tuning.drops
        self._transport = transports(board, units)
        self._transport_id, self._here = int(self._transport.id[0]), self._transport.centre()
        self.passengers = units[units.id != self._transport_id]
        self.outside = self.passengers[self.passengers.transport < 0]
        self._has_cargo = len(self.outside) < len(self.passengers)

    def rest(self) -> Directive:
        squad, rested_frames = self._squad, self._board.frame.number - self._squad.since_frame
        is_tired = rested_frames < self._tuning.rest_frames or squad.activity != Activity.DONE
        activity = Activity.DONE if squad.activity not in _AT_HOME and is_tired else Activity.WAITING
        home = posts.refuge(self._board)
        return Directive(activity, Stance.HOLD, home, fights=False, reason="It waits for its next load.")

    def pick_up(self, activity: Activity) -> Directive:
        return pick_up(self._transport, self.outside, activity)

    def fly_out(self) -> Directive:
        """It keeps to the line that it set out for, since `raid_point` passes over one that is in sight."""
        goal = self._squad.goal
        if self._squad.activity != Activity.ADVANCING:
            goal = posts.raid_point(self._board, self._here)
        if math.dist(self._here, goal) <= self._tuning.unload_px:
            return unload(self._board, self._transport, goal, Activity.UNLOADING)
        return Directive(Activity.ADVANCING, Stance.ENGAGE, goal, fights=False)

    def raid(self) -> Directive:
        squad = self._squad
        if len(self.outside) and (attack := raid(self._board, self.outside)).activity == Activity.RAIDING:
            if self._has_cargo:
                unloading = commands.unload_all_at(self._transport_id, *self.outside.centre())
                return attack._replace(commands=(*attack.commands, unloading))
            hovering = commands.move(self._transport_id, *self.outside.centre())
            return attack._replace(commands=(*attack.commands, hovering))
        waited_frames = (
            0 if squad.activity == Activity.RAIDING else self._board.frame.number - squad.since_frame
        )
        if waited_frames > self._tuning.patience_frames:
            return self.go_home()
        if self._has_cargo:
            return unload(self._board, self._transport, squad.goal, Activity.UNLOADING)
        return Directive(
            Activity.SEARCHING, Stance.ENGAGE, squad.goal, reason="It waits for workers to show."
        )

    def go_home(self) -> Directive:
        home, reason = posts.refuge(self._board), "The defenders are too strong, or no workers are left."
        if math.dist(self._here, home) <= self._tuning.unload_px:
            return (
                unload(self._board, self._transport, home, Activity.FLEEING)
                if self._has_cargo
                else self.rest()
            )
        if len(self.outside):
            return self.pick_up(Activity.FLEEING)
        return Directive(Activity.FLEEING, Stance.RETREAT, home, fights=False, reason=reason)
