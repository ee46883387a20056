"""The paper's six build-order selectors, and the default one, each as a declaration for `cbr.Retriever`."""

from functools import cached_property
from typing import Literal

import numpy as np

from broodcase.builds import concepts
from broodcase.builds.cases import MAX_COUNT, BuildCases, Game, GameState
from broodcase.builds.outcomes import handicaps
from broodcase.builds.repertoire import BEHAVIORS, Behavior, repertoire
from broodcase.cbr import (
    Best,
    CaseLibrary,
    GeneralizeMethod,
    InverseDistance,
    Match,
    Recalled,
    RecallMethod,
    Retriever,
)
from broodcase.cbr.library import Distances
from broodcase.game.arrays import Bools
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, Item
from broodcase.game.names import Preset

SelectorName = Literal["rand", "nns", "cfs", "gms", "rms", "cns"]

DELTA = 50  # as in the paper's example, the cost of a worker
MAX_GENERALIZATIONS = 3
OVERSHOOT_COST = 400  # the default adds this when the player has more of a case's combat unit than it had


class Selector:
    """Chooses what to make next, by retrieving from one race's cases of a build-order case base.

    `name` is one of the paper's six selectors. `cns` with the preset `paper` is its conceptual neighborhoods.
    `cns` with the preset `default`, which the bot uses, is not: it takes the nearest case over all concepts,
    as the paper's baseline `cfs` does, with tuned weights and a handicap for lines that lose.

        selector = Selector(BuildCases.load("build-orders"), Race.Protoss)
        item, game = selector.retrieve(state, legal, rng)  # `legal` has a flag for each of ITEMS
    """

    def __init__(
        self,
        base: BuildCases,
        race: Race,
        name: SelectorName = "cns",
        preset: Preset = "default",
        history: BuildCases | None = None,
    ) -> None:
        """`history` holds the matches against this opponent: the wins among them add their cases."""
        past = history.games if history is not None else ()
        wanted = [g.race == race for g in base.games] + [g.race == race and bool(g.won) for g in past]
        game_handicaps = handicaps(base, past)
        if history is not None:
            base = BuildCases.merge([base, history])
        self.base, self.race, self.name = base, race, name
        self.is_default = name == "cns" and preset == "default"
        usable = np.array([item in BEHAVIORS and item.race == race for item in ITEMS], np.bool_)
        self.rows = np.flatnonzero(
            np.array(wanted, np.bool_)[base.cases["game"]] & usable[base.cases["item"]]
        )
        cases = base.cases[self.rows]
        self._games, items = cases["game"].astype(np.intp), cases["item"].astype(np.intp)
        self._library = CaseLibrary(
            concepts.FEATURES, concepts.case_features(cases), [ITEMS[index] for index in items.tolist()]
        )
        self._retriever = self._default() if self.is_default else self._paper(name)
        self._handicaps = game_handicaps.take(self._games)
        # Preconditions depend only on what a case makes, and on how many of that its player had.
        steps, self._steps = np.unique(
            items * (MAX_COUNT + 1) + cases["own"][np.arange(len(cases)), items], return_inverse=True
        )
        self._step_items, self._step_counts = np.divmod(steps, MAX_COUNT + 1)
        is_combat = np.array([BEHAVIORS.get(item) is Behavior.COMBAT for item in ITEMS], np.bool_)
        self._overshoot = np.where(is_combat[self._step_items], OVERSHOOT_COST, np.inf).astype(np.float32)

    def __len__(self) -> int:
        return len(self.rows)

    def retrieve(
        self, situation: GameState, legal: Bools, rng: np.random.Generator
    ) -> tuple[Item, Game] | None:
        """What to make, among the `legal` items, and the game that made it."""
        query, bias = concepts.query_features(situation), self._bias(situation, legal)
        case = self._retriever.retrieve(query, rng, bias)
        if case is None and self._can_fail:
            case = self._last_resort.retrieve(query, rng, bias)
        return None if case is None else (self._library.behaviors[case], self.base.games[self._games[case]])

    def explain(self, situation: GameState, legal: Bools, limit: int) -> list[Recalled[Item]]:
        """The nearest recalled cases. `rows[case]` is each one's place in the case base."""
        query, bias = concepts.query_features(situation), self._bias(situation, legal)
        recalled = self._retriever.explain(query, bias, limit)
        return self._last_resort.explain(query, bias, limit) if self._can_fail and not recalled else recalled

    def _bias(self, situation: GameState, legal: Bools) -> Distances:
        """A distance to add to each case: infinite where its item is not legal.

        The default also rules out a step that is already taken, such as a second gateway when there are
        two, and adds each game's handicap.
        """
        if self.is_default:
            table = np.where(situation.own.take(self._step_items) > self._step_counts, self._overshoot, 0)
        else:
            table = np.zeros(len(self._step_items), np.float32)
        table[~legal.take(self._step_items)] = np.inf
        bias: Distances = table.take(self._steps, mode="wrap")
        if self.is_default:
            bias += self._handicaps
        return bias

    @property
    def _can_fail(self) -> bool:
        return self.name in ("gms", "cns") and not self.is_default

    @cached_property
    def _last_resort(self) -> Retriever[Item]:
        """The paper does not say what happens when nothing is recalled. Here the nearest case is taken."""
        return self._paper("cfs" if self.name == "gms" else "rms")

    def _default(self) -> Retriever[Item]:
        methods = concepts.default_concepts(self.race)
        return Retriever(self._library, self._recall_by_all(methods), methods, Best())

    def _paper(self, name: SelectorName) -> Retriever[Item]:
        if name in ("rand", "nns"):
            methods = concepts.unit_counts() if name == "nns" else []
        else:
            methods = concepts.paper_concepts(self.race)
        recall = self._recall_by_subsets(methods) if name in ("rms", "cns") else self._recall_by_all(methods)
        if name not in ("gms", "cns"):
            return Retriever(self._library, recall, methods, Best())
        generalize = [method for method in methods if method.concept.name != "player tech"]
        return Retriever(self._library, recall, generalize, InverseDistance(DELTA), MAX_GENERALIZATIONS)

    def _recall_by_all(self, methods: list[GeneralizeMethod]) -> list[RecallMethod[Item]]:
        matches = {method.concept: Match.EXACT for method in methods}
        return [
            RecallMethod(behavior.value, repertoire(self.race, behavior), matches) for behavior in Behavior
        ]

    def _recall_by_subsets(self, methods: list[GeneralizeMethod]) -> list[RecallMethod[Item]]:
        named = {method.concept.name: method.concept for method in methods}
        return [
            RecallMethod(
                behavior.value,
                repertoire(self.race, behavior),
                {named[name]: concepts.PAPER_MATCHES.get(name, Match.EXACT) for name in subset},
            )
            for behavior, subset in concepts.PAPER_SUBSETS.items()
        ]
