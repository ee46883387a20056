"""Lets a user's base decide the fights that it knows, and the shipped base the rest."""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Bools, Ints
from broodcase.game.decisions import Decision
from broodcase.navigation.attributes import ATTRIBUTES, COMPANY, KIND, matchups
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.contact import Contact
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight
from broodcase.navigation.steerer import Steerer

# What tells kinds of fight apart. These attributes have the same levels for both learners that fight.
_TRAITS = "stance", "kind", "matchup", "company"
_KNOWN_VISITS = 100
_KNOWN_SHARE = 0.005  # of all visits; a kind of fight that came up more rarely was met only by accident
_WELL_KNOWN_VISITS = 20_000  # unless it has this many


def known_fights(base: NavigationCases) -> Bools:
    """[stance, kind, matchup, company]: the kinds of fight that the base has been trained on.

    They are read from the visits of the facets that compare most of those attributes.
    """
    most = max(len(partition.attributes.keys() & _TRAITS) for partition in base.partitions)
    shape = [len(ATTRIBUTES[name].unlikeness) for name in _TRAITS]
    met = np.zeros(shape)
    for partition in base.partitions:
        if len(partition.attributes.keys() & _TRAITS) == most:
            descriptions, _, visits = base.cases_of(partition)
            levels = {name: row for (name, _), row in zip(partition.columns, descriptions, strict=True)}
            its = np.zeros([size if name in levels else 1 for name, size in zip(_TRAITS, shape, strict=True)])
            np.add.at(
                its,
                tuple(levels.get(name, np.zeros(len(visits), np.intp)) for name in _TRAITS),
                visits.sum(axis=1),
            )
            met += its
    enough = np.clip(_KNOWN_SHARE * met.sum(), _KNOWN_VISITS, _WELL_KNOWN_VISITS)
    known: Bools = met >= enough
    return known


class SharedSteering:
    """A `Steerer` made of two. Each unit goes by the specialist while all that threatens it is `known`.

    steerer = SharedSteering(users, known_fights(users.base), shipped, keys)
    """

    def __init__(self, specialist: Steerer, known: Bools, generalist: Steerer, keys: int) -> None:
        self._steerers, self._known = (generalist, specialist), known
        self.period_frames = min(specialist.period_frames, generalist.period_frames)
        self._next_frames = [0, 0]
        self._memory = FightMemory(keys)
        self._is_specialists = np.zeros(keys, np.bool_)

    @property
    def retrievals(self) -> int:
        return sum(steerer.retrievals for steerer in self._steerers)

    def observe(self, sight: Sight) -> None:
        for steerer in self._steerers:
            steerer.observe(sight)

    def release(self, keys: Ints, final: bool) -> None:
        for steerer in self._steerers:
            steerer.release(keys, final)

    def interrupt(self, keys: Ints) -> None:
        for steerer in self._steerers:
            steerer.interrupt(keys)

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        return [decision for steerer in self._steerers for decision in steerer.decisions(since_frame)]

    def act(self, sight: Sight) -> Orders:
        places = np.flatnonzero(sight.steerable)
        keys, is_known = sight.own.key.take(places), self._is_known(sight, places)
        was_known, self._is_specialists[keys] = self._is_specialists.take(keys), is_known
        orders = []
        for index, steerer in enumerate(self._steerers):
            if len(handed_over := keys[(was_known == index) & (is_known != index)]):
                steerer.release(handed_over, final=False)
            is_due = sight.frame >= self._next_frames[index]
            if is_due:
                self._next_frames[index] = sight.frame + steerer.period_frames
            steerable = sight.steerable & is_due & (self._is_specialists.take(sight.own.key) == index)
            orders.append(steerer.act(sight._replace(steerable=steerable)))
        return Orders.joined(orders)

    def _is_known(self, sight: Sight, places: Ints) -> Bools:
        contact = Contact(sight, self._memory, places)
        enemies, company = contact.enemies, np.searchsorted(COMPANY, contact.allies.count)
        matchup = matchups(enemies.range_px, enemies.lead_px, enemies.speed > contact.speed)
        known, threatens = (
            self._known[contact.stance, KIND.take(contact.type), matchup, company],
            enemies.threat > 0,
        )
        is_known: Bools = (known | ~threatens).all(axis=0) & threatens.any(axis=0)
        return is_known
