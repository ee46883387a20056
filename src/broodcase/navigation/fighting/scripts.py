"""The hand-written ways to fight that the learner is measured against, and first imitates."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from broodcase.game.arrays import Bools, Floats
from broodcase.game.tables import UNITS
from broodcase.game.threats import MAX_LIFE
from broodcase.navigation.fighting.candidates import STEP, Candidates, FightState
from broodcase.navigation.fighting.contact import POST_PX
from broodcase.navigation.fighting.fighter import Fighter
from broodcase.navigation.fighting.steps import EIGHTHS
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import MELEE_PX

# A script's values only rank its rules: a rule that applies outranks those below it.
_ADVANCE, _WALK_UP, _DOOMED, _SHOOT, _MANOEUVRE = 0, 10, 20, 30, 100
_HALF_TURN_FRAMES = (128 / np.maximum(UNITS.turn_rate, 1)).astype(np.float32)


@dataclass(frozen=True)
class ScriptRules:
    """Which rules a script follows beside focus fire, and their numbers: `ScriptRules(kites=True)`."""

    kites: bool = False
    pulls_back: bool = False
    forms_arc: bool = False
    waits: bool = False  # before contact, those in front stand until the rest have come up
    loyalty: float = 1.2  # the present target counts as worth this many times as much
    company: float = 0.3  # and so does one that allies can reach too, by this power of their damage
    stroll_px: float = 32  # a walk this long to a target halves its worth
    patience_frames: float = 0  # a target is in reach if walking to it delays the shot by no more
    lead_px: float = 24  # it kites an enemy that it outranges by this much
    kite_safety_px: float = 96  # while it is nearer than this to that enemy's range
    caught_px: float = 80  # a fast unit does not stop to shoot with a melee enemy this near
    turn_frames: float = 4  # it turns back this long before its weapon is ready, beside the time to turn
    hurt: float = 0.3  # a unit under fire is pulled back if it has less than this share of its health
    last_frames: float = 40  # or would die within this long
    least_life: float = (
        0  # but against an equal range, only if it is on foot and has this much at full health
    )
    arc_until_px: float = 64  # units stop spreading out when this near to being in range


class Script(Fighter):
    """Focus fire without overkill, and whichever other rules its `ScriptRules` switch on.

    fighter = Script(SCRIPTS["kite"], keys)
    """

    def __init__(self, tactics: ScriptRules, keys: int) -> None:
        super().__init__(keys)
        self.tactics = tactics

    def value(self, situation: FightState, candidates: Candidates) -> Floats:
        values = np.full(candidates.is_open.shape, -1, np.float32)
        rows, retreats = candidates.rows, situation.stance == int(Stance.RETREAT)
        values[rows["attack"]] = self.value_attacks(situation)
        values[rows["advance"]] = np.where(retreats, 2 * _MANOEUVRE, _ADVANCE)
        values[rows["stand"]] += 2 * (~situation.engages & (situation.goal_px < POST_PX / 2))
        tactics, steps = self.tactics, rows["step"]
        if tactics.forms_arc:
            spreads, room_px = self._spreads(situation), situation.steps.elbow_room_px
            aside = np.minimum(room_px, 64) / 64 - np.abs(EIGHTHS - 3)
            values[steps] = np.where(spreads, _MANOEUVRE + aside, -1)
        if tactics.waits:
            values[rows["stand"]] += (
                1.5 * _MANOEUVRE * (self._is_early(situation, 24) & (situation.front_px > 8))
            )
        if tactics.kites or tactics.pulls_back:
            flees = tactics.kites & self._kites(situation) | tactics.pulls_back & self._is_hurt(situation)
            values[steps] = np.where(flees, _MANOEUVRE + self._way_out(situation), values[steps])
        return values

    def value_attacks(self, situation: FightState) -> Floats:
        """Of the targets in reach, the one whose death takes away most damage soonest; else the nearest."""
        tactics, enemies, booking = self.tactics, situation.enemies, situation.booking
        worth = booking.worth * np.where(enemies.is_aim, tactics.loyalty, 1)
        worth *= (enemies.reachers + enemies.damage) ** tactics.company
        worth /= 1 + np.maximum(enemies.shortfall_px, 0) / tactics.stroll_px
        in_reach = np.where(enemies.has_gun, enemies.delay_frames <= tactics.patience_frames, False)
        in_reach |= enemies.shortfall_px <= 4
        nearness = -enemies.shortfall_px / 1000 - ~enemies.armed
        shooting = np.where(worth > 0, _SHOOT + worth / (worth.max(axis=0) + 1e-9), _DOOMED + nearness)
        # A melee unit with nobody at hand advances, as the game finds it a way to whoever is free.
        values: Floats = np.where(in_reach, shooting, np.where(enemies.has_gun, _WALK_UP + nearness, -1))
        return values

    def _kites(self, situation: FightState) -> Bools:
        """While its weapon cools, a unit backs away from an enemy that it outranges."""
        tactics, enemies = self.tactics, situation.enemies
        outranges = enemies.has_gun & (
            _HALF_TURN_FRAMES.take(situation.type) < 6
        )  # or turning loses the gain
        outranges &= enemies.lead_px.take(enemies.pressing) >= tactics.lead_px
        return_frames = np.maximum(enemies.least_shortfall_px, 0) / situation.speed
        return_frames += _HALF_TURN_FRAMES.take(situation.type) + tactics.turn_frames
        has_time = situation.cooldown > return_frames
        is_melee = enemies.range_px.take(enemies.pressing) <= MELEE_PX
        is_near = enemies.least_safety_px < tactics.kite_safety_px * np.where(is_melee, 1, 0.5)
        # One that is much the faster first gets clear, even if its weapon is ready.
        is_caught = is_melee & (enemies.speed_edge > 1.3) & (enemies.least_safety_px < tactics.caught_px)
        kites: Bools = outranges & (has_time & is_near | is_caught)
        return kites

    def _is_hurt(self, situation: FightState) -> Bools:
        """A hurt unit that is under fire leaves the range, if there are healthier allies to take it."""
        tactics, allies, own = self.tactics, situation.allies, situation.sight.own
        is_relieved = allies.mean(own.life.take(allies.places)) > situation.life
        is_dying = (situation.health < tactics.hurt) | (situation.hunted * tactics.last_frames > 1)
        is_under_fire = (situation.hunted > 0) & (situation.enemies.least_safety_px < 16)
        # A melee unit cannot get out of a gun's range in time.
        is_under_fire &= situation.enemies.has_gun | (situation.enemies.least_safety_px > -MELEE_PX / 2)
        may_leave = (situation.cooldown > situation.lag_frames) | (situation.order == STEP)
        is_sturdy = (MAX_LIFE.take(situation.type) * ~situation.flies >= tactics.least_life) | (
            situation.enemies.lead_px.take(situation.enemies.pressing) >= tactics.lead_px
        )
        hurt: Bools = is_sturdy & is_relieved & is_dying & is_under_fire & may_leave
        return hurt

    def _is_early(self, situation: FightState, gap_px: float) -> Bools:
        """Whether a unit that is to engage is still this far from any shot, and its allies are not firing."""
        enemies = situation.enemies
        is_far = np.minimum(enemies.least_shortfall_px, enemies.least_safety_px) > gap_px
        early: Bools = is_far & (situation.allies.in_range == 0) & situation.engages
        return early

    def _spreads(self, situation: FightState) -> Bools:
        """Before contact, a unit that has an ally in its way goes round it."""
        is_blocked = situation.steps.elbow_room_px[len(EIGHTHS) // 2] < -8
        spreads: Bools = is_blocked & self._is_early(situation, self.tactics.arc_until_px) & ~situation.flies
        return spreads

    def _way_out(self, situation: FightState) -> Floats:
        """[step, unit]: away from the threats, round allies, and clear of walls."""
        steps = situation.steps
        blocked = np.minimum(steps.elbow_room_px, 0) * ~situation.flies / 12
        way: Floats = blocked - EIGHTHS + steps.room + np.minimum(steps.clearance_px, 128) / 96
        return way


ScriptName = Literal["focus-fire", "kite", "pull-back", "arc", "full-micro"]
SCRIPTS: dict[str, ScriptRules] = {
    "focus-fire": ScriptRules(),
    "kite": ScriptRules(kites=True),
    "pull-back": ScriptRules(pulls_back=True),
    "arc": ScriptRules(forms_arc=True, waits=True),
    "full-micro": ScriptRules(kites=True, pulls_back=True, forms_arc=True, least_life=100),
}
