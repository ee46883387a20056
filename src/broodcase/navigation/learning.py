"""Q-learning on the values of the retrieved cases, for many units at once.

With facets for the situation, Q(s, a) = V(s) + A(s, a) - the mean of A(s, .) under the chances that the
actions had. What all the actions of a situation share then goes to V, and cannot drown the small differences
between moves that last three frames. Without such facets Q is A alone, as in the paper.
"""

from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.exploration import chances, draw
from broodcase.navigation.recall import Description, Recall

_OPEN, _ENDED, _CUT = -1, -2, -3  # in place of a step's successor
_LESSONS_PER_RETENTION = 8  # new cases mean new tables, which take a few milliseconds
_NEGLIGIBLE = 0.02  # an action with less of a share in a step than this learns nothing from it


class _Steps(NamedTuple):
    """Decisions, along the last axis."""

    situation: Ints
    moves: Ints
    attacks: Ints
    allowed: Bools
    chances: Floats
    action: Ints
    key: Ints
    frame: Ints


class Learner:
    """The part of a `Navigator` that explores, stores each decision as a step, and learns in batches.

    `choose` opens a step for each unit, `credit` adds its reward, and the unit's next `choose` or `end`
    closes it. Call `learn` whenever `has_batch`.
    """

    def __init__(self, base: NavigationCases, keys: int, rng: np.random.Generator) -> None:
        self.base, self.settings, self._rng = base, base.settings, rng
        self.progress = 1.0  # through training, from 0 to 1; it sets the exploration and the rates
        self.compared = base.values  # as they were at the latest choice; learning makes a new array
        self.prunings = 0  # each of which renumbers the cases
        self._latest = np.full(keys, -1, np.intp)  # by key: its open step
        self._steps: list[_Steps] = []
        self._unretained: list[Ints] = []
        self._reward: Floats = np.zeros(0, np.float32)
        self._successor: Ints = np.zeros(0, np.intp)
        self._lessons = 0
        self._fresh = 0  # steps stored since the last lesson

    @property
    def has_batch(self) -> bool:
        return self._fresh >= self.settings.batch_steps

    def choose(self, keys: Ints, frame: int, description: Description, allowed: Bools) -> tuple[Ints, Floats]:
        """Each unit's action, and the values that it was chosen by."""
        base, settings, units = self.base, self.settings, np.arange(len(keys))
        prompt = settings.batch_steps == 1 or not len(base)
        if prompt:
            base.retain(description.facing(self._rng.integers(settings.directions, size=len(keys)), units))
        recall = base.recall(description)
        self.compared, values = base.values, self._values(recall)
        offered = allowed if settings.blocked_value is None else np.ones_like(allowed)
        odds = chances(values, offered, settings, self.progress)
        action = draw(odds, self._rng)
        while settings.blocked_value is not None and len(stuck := units[~allowed[action, units]]):
            self._punish(recall, action, stuck, settings.blocked_value)
            offered[action[stuck], stuck] = False
            odds[:, stuck] = chances(values[:, stuck], offered[:, stuck], settings, self.progress)
            action[stuck] = draw(odds[:, stuck], self._rng)
        if not prompt:
            sample = units[self._rng.random(len(keys)) < settings.retention]
            self._unretained.append(description.facing(action[sample] % settings.directions, sample))
        steps = np.arange(len(keys)) + len(self._reward)
        self._close(keys, steps)
        self._latest[keys] = steps
        self._steps.append(_Steps(*recall, allowed, odds, action, keys, np.full(len(keys), frame)))
        self._reward = np.concatenate([self._reward, np.zeros(len(keys), np.float32)])
        self._successor = np.concatenate([self._successor, np.full(len(keys), _OPEN, np.intp)])
        self._fresh += len(keys)
        return action, values

    def credit(self, keys: Ints, rewards: Floats) -> None:
        """Add to what these units' latest actions have earned."""
        steps = self._latest[keys]
        self._reward[steps[steps >= 0]] += rewards[steps >= 0]

    def end(self, keys: Ints, final: bool) -> None:
        """Close these units' steps. If `final` their future is worth 0; if not, the step teaches nothing."""
        self._close(keys, np.full(len(keys), _ENDED if final else _CUT))
        self._latest[keys] = -1

    def learn(self) -> None:
        """Learn from the finished steps, and retain what was new in them."""
        if not self._steps:
            return
        steps = _Steps(*(np.concatenate(parts, axis=-1) for parts in zip(*self._steps, strict=True)))
        for replay in range(self.settings.replays):
            self._update(steps, self._errors(steps), count=replay == 0)
            self.base.check_values()
        if self._unretained and (self._lessons % _LESSONS_PER_RETENTION == 0):
            self.base.retain(np.concatenate(self._unretained, axis=1))
            self._unretained = []
        self._lessons += 1
        self.prunings += (is_pruned := self.base.prune())
        waiting = np.flatnonzero((self._successor == _OPEN) & (not is_pruned))
        self._latest[steps.key] = -1
        self._latest[steps.key[waiting]] = np.arange(len(waiting))
        self._steps = [_Steps._make(part[..., waiting] for part in steps)]
        self._reward, self._successor = self._reward[waiting], self._successor[waiting]
        self._fresh = 0

    def finish(self) -> None:
        """Learn from whatever is left, as no more steps will come."""
        self.learn()

    def _close(self, keys: Ints, successors: Ints) -> None:
        steps = self._latest[keys]
        self._successor[steps[steps >= 0]] = successors[steps >= 0]

    def _punish(self, recall: Recall, action: Ints, units: Ints, value: float) -> None:
        """Move the values of these units' blocked moves towards `value`."""
        units = units[action[units] < self.settings.directions]
        slots = recall.moves[:, action[units], units]
        errors = value - self.base.values.take(slots).sum(axis=0)
        self._nudge(slots, np.ones(len(units), np.float32), errors, self.settings.rate)
        self._count(slots)

    def _values(self, recall: Recall) -> Floats:
        values = self.base.action_values(recall)
        if self.settings.exploration != "r-max":
            return values
        tries = [self.base.visits.take(slots).min(axis=0) for slots in recall[1:] if len(slots)]
        return np.where(np.concatenate(tries) < self.settings.known_visits, self.settings.optimism, values)

    def _errors(self, steps: _Steps) -> Floats:
        """Each step's temporal-difference error, plus those of the steps after it by their traces."""
        settings, recall, each = self.settings, Recall(*steps[:3]), np.arange(len(steps.key))
        values = self.base.action_values(recall)
        hoped = self._values(recall) if settings.exploration == "r-max" else values
        shared = self.base.values.take(steps.situation).sum(axis=0)
        if len(steps.situation):
            shared -= (steps.chances * values).sum(axis=0)
        best = shared + np.where(steps.allowed, hoped, -np.inf).max(axis=0)
        goes_on, following = self._successor >= 0, np.maximum(self._successor, 0)
        periods = (steps.frame[following] - steps.frame) / max(settings.discount_frames, 1)
        discount = goes_on * settings.discount ** np.where(
            goes_on & (settings.discount_frames > 0), periods, 1
        )
        errors = self._reward + discount * best[following] - shared - values[steps.action, each]
        errors *= goes_on | (self._successor == _ENDED)
        trace = discount * settings.trace
        while trace.any():  # each round doubles how far ahead the sums reach
            errors += trace * errors[following]
            trace, following = trace * trace[following], following[following]
        result: Floats = errors
        return result

    def _update(self, steps: _Steps, errors: Floats, count: bool) -> None:
        settings, directions = self.settings, self.settings.directions
        finished = (self._successor >= 0) | (self._successor == _ENDED)
        taken = (steps.action == np.arange(len(steps.allowed))[:, None]) & finished
        shares = taken - steps.chances * (finished & bool(len(steps.situation)))
        fading = settings.final_rate_share**self.progress
        parts = (
            (steps.situation[:, None], finished[None], finished[None], settings.situation_rate),
            (steps.moves, shares[:directions], taken[:directions], settings.rate),
            (steps.attacks, shares[directions:], taken[directions:], settings.rate),
        )
        for slots, share, tried, rate in parts:
            if len(slots):
                slots = slots.reshape(len(slots), -1)
                places = np.flatnonzero(np.abs(share) > _NEGLIGIBLE)
                error = errors.take(places % len(errors))
                self._nudge(slots.take(places, axis=1), share.take(places), error * fading, rate)
                if count:
                    self._count(slots.take(np.flatnonzero(tried), axis=1))

    def _nudge(self, slots: Ints, shares: Floats | Bools, errors: Floats, rate: float) -> None:
        """Move values, [facet, step], by `rate` times the error, or less where together they overshoot."""
        facets, size, flat = len(slots), len(self.base.values), slots.ravel()
        pull = np.bincount(flat, np.tile(shares * errors, facets), size)
        weight = np.bincount(flat, np.tile(np.square(shares, dtype=np.float64), facets), size)
        settling = self.settings.settling_visits
        slowness = (np.sqrt(1 + self.base.visits / settling) if settling else 1) / rate
        change = pull / (slowness + facets * np.maximum(weight - 1, 0))
        self.base.values = (self.base.values + change).astype(np.float32)

    def _count(self, slots: Ints) -> None:
        self.base.visits += np.bincount(slots.ravel(), minlength=len(self.base.visits))
