"""The paper's six build-order selectors, each as a declaration for `cbr.Retriever`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from broodcase.builds import concepts
from broodcase.builds.cases import MAX_COUNT, BuildCases, Game, GameState
from broodcase.builds.neighborhoods import Neighborhoods, numbers_among
from broodcase.builds.outcomes import WinChances
from broodcase.builds.repertoire import BEHAVIORS, Behavior, repertoire
from broodcase.cbr import (
    Best,
    CaseLibrary,
    Exponential,
    GeneralizeMethod,
    InverseDistance,
    Match,
    Recalled,
    RecallMethod,
    Retriever,
    SelectionRule,
)
from broodcase.cbr.library import Distances
from broodcase.game.arrays import Bools, Ints
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, Item
from broodcase.game.names import Preset
from broodcase.game.places import Where

SelectorName = Literal["rand", "nns", "cfs", "gms", "rms", "cns"]
Selection = Literal["nearest", "inverse-distance", "exponential"]

DELTA = 50  # as in the paper's example, the cost of a worker
MAX_GENERALIZATIONS = 3
OVERSHOOT_COST = 400  # the default adds this when the player has more of a case's combat unit than it had
UNIT_COST = 100  # `nns` counts units where the others count minerals and gas
_SELECTIONS: dict[Selection, SelectionRule] = {
    "nearest": Best(),
    "inverse-distance": InverseDistance(DELTA),
    "exponential": Exponential(DELTA),
}


class Retrieved(NamedTuple):
    """The answer of a selector: what to make, the game that made it, and where it put it."""

    item: Item
    game: Game
    where: Where


class Selector:
    """Chooses what to make next, by retrieving from one race's cases of a build-order case base.

    `name` is one of the paper's six selectors, and with the preset `paper` it is as the paper has it.
    With `default`, all but `rand` move away the cases of lines that are likely to lose, and `cns` has
    the subsets and edit distances of `Neighborhoods`, as the base's league tuned them or as `numbers` say.

        selector = Selector(BuildCases.load("build-orders"), Race.Protoss)
        item, game, where = selector.retrieve(state, legal, rng)  # `legal` has a flag for each of ITEMS
    """

    def __init__(
        self,
        base: BuildCases,
        race: Race,
        name: SelectorName = "cns",
        preset: Preset = "default",
        history: BuildCases | None = None,
        numbers: Iterable[tuple[str, float]] = (),
        selection: Selection | None = None,
    ) -> None:
        """`history` holds the matches against this opponent: the wins among them add their cases.

        A `selection` rule replaces the selector's own.
        """
        past = history.games if history is not None else ()
        is_paper = preset == "paper"  # it has only winners' cases, but for any that a user chose to import
        wanted = [
            g.race == race and not (is_paper and g.won is False and not g.is_replayed) for g in base.games
        ]
        wanted += [g.race == race and bool(g.won) for g in past]
        self._outcomes = WinChances(base, past) if not is_paper and name != "rand" else None
        if history is not None:
            base = BuildCases.merge([base, history])
        self.base, self.race, self.name = base, race, name
        self._is_default = name == "cns" and not is_paper
        self.rows = np.flatnonzero(np.array(wanted, np.bool_)[base.cases["game"]] & base.recallable())
        cases = base.cases[self.rows]
        self._games, items = cases["game"].astype(np.intp), cases["item"].astype(np.intp)
        self._lines: dict[str, int] = {}
        lines = [self._lines.setdefault(game.line, len(self._lines)) for game in base.games]
        self._library = CaseLibrary(
            concepts.FEATURES,
            concepts.case_features(cases, np.array(lines, np.int32)[self._games]),
            [ITEMS[index] for index in items.tolist()],
        )
        default = Neighborhoods(race, numbers_among(base.learned.settings.get(race, {})) | dict(numbers))
        self._retriever = (
            Retriever(self._library, default.recall, default.generalize, Best())
            if self._is_default
            else self._paper(name)
        )
        if selection:
            self._retriever.selection = _SELECTIONS[selection]
        self._losing_cost = default.losing_cost / (UNIT_COST if name == "nns" else 1)
        self._handicaps: tuple[object, Distances] | None = None  # the last question, and its answer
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
        self, situation: GameState, legal: Bools, rng: np.random.Generator, line: str | None = None
    ) -> Retrieved | None:
        """What to make, among the `legal` items. `line` is that of the last case that the player followed."""
        query, bias = self._query(situation, line), self._bias(situation, legal)
        case = self._retriever.retrieve(query, rng, bias)
        if case is None and self._can_fail:
            case = self._last_resort.retrieve(query, rng, bias)
        if case is None:
            return None
        where = Where(self.base.cases["where"][self.rows[case]])
        return Retrieved(self._library.behaviors[case], self.base.games[self._games[case]], where)

    def explain(
        self, situation: GameState, legal: Bools, limit: int, line: str | None = None
    ) -> list[Recalled[Item]]:
        """The nearest recalled cases. `rows[case]` is each one's place in the case base."""
        query, bias = self._query(situation, line), self._bias(situation, legal)
        recalled = self._retriever.explain(query, bias, limit)
        return self._last_resort.explain(query, bias, limit) if self._can_fail and not recalled else recalled

    def _query(self, situation: GameState, line: str | None) -> Ints:
        no_line = len(self._lines)
        return concepts.query_features(situation, no_line if line is None else self._lines.get(line, no_line))

    def _bias(self, situation: GameState, legal: Bools) -> Distances:
        """A distance to add to each case: its line's handicap, or infinity where a precondition fails.

        The default's recall methods also rule out a step that is already taken, such as a second gateway
        when there are two.
        """
        if self._is_default:
            table = np.where(situation.own.take(self._step_items) > self._step_counts, self._overshoot, 0)
        else:
            table = np.zeros(len(self._step_items), np.float32)
        table[~legal.take(self._step_items)] = np.inf
        bias: Distances = table.take(self._steps, mode="wrap")
        if self._outcomes:
            question = self._outcomes.question(situation)
            if self._handicaps is None or question != self._handicaps[0]:
                by_game = self._losing_cost * (1 - self._outcomes.chances(situation).round(3))
                self._handicaps = question, by_game.astype(np.float32).take(self._games)
            bias += self._handicaps[1]
        return bias

    @property
    def _can_fail(self) -> bool:
        return self.name in ("gms", "cns") and not self._is_default

    @cached_property
    def _last_resort(self) -> Retriever[Item]:
        """The paper does not say what happens when nothing is recalled. Here the nearest case is taken."""
        return self._paper("cfs" if self.name == "gms" else "rms")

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
