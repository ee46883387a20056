"""The default selector's conceptual neighborhoods: each recall method's subset, and each edit distance.

All of it is a flat set of named numbers, which a league tunes and a case base stores:

- "costs.C" is the price of generalizing the concept C. For a concept of counts it multiplies the minerals and
  gas of what the case had and the query lacks. For any other it is a constant.
- "surplus.C" is the share of that price for what the query has and the case did not.
- "subsets.B.C" is 1 if the recall method of the behavior B matches the concept C, and 0 if it ignores it.
- "losing_cost" is the distance that is added to the cases of a line that is sure to lose.
"""

from collections.abc import Mapping

from broodcase.builds.concepts import default_concepts
from broodcase.builds.learned import NEIGHBORHOODS
from broodcase.builds.repertoire import Behavior, repertoire
from broodcase.cbr import GeneralizeMethod, Match, RecallMethod
from broodcase.game.ids import Race
from broodcase.game.items import Item

COSTS = {
    "map": 25,
    "enemy race": 600,
    "line": 250,
    "enemy tech": 0.5,
    "enemy bases": 0.25,
    "enemy army": 0.125,
    "player tech": 1,
    "production buildings": 1,
    "workers": 2,
    "combat units": 1,
}
SURPLUS = {
    "enemy tech": 0.25,
    "enemy bases": 0.25,
    "enemy army": 1,
    "player tech": 0.25,
    "production buildings": 0.25,
    "workers": 0.25,
    "combat units": 0.1,
}
# What each recall method leaves out of its subset.
_IGNORED = {
    Behavior.WORKER: ("map", "enemy tech", "enemy bases"),
    Behavior.COMBAT: ("map", "enemy bases", "combat units"),
    Behavior.TECH: ("map", "enemy bases"),
    Behavior.PRODUCTION: ("map",),
    Behavior.RESEARCH: ("map", "enemy bases", "production buildings"),
}
DEFAULTS: Mapping[str, float] = {
    **{f"costs.{concept}": cost for concept, cost in COSTS.items()},
    **{f"surplus.{concept}": share for concept, share in SURPLUS.items()},
    **{
        f"subsets.{behavior.value}.{concept}": int(concept not in ignored)
        for behavior, ignored in _IGNORED.items()
        for concept in COSTS
    },
    "losing_cost": 1200,
}


def numbers_among(settings: Mapping[str, float]) -> dict[str, float]:
    """The selector's own numbers, from all that a league has tuned."""
    return {name: settings[NEIGHBORHOODS + name] for name in DEFAULTS if NEIGHBORHOODS + name in settings}


class Neighborhoods:
    """The recall and generalize methods for one race. `numbers` replace some of `DEFAULTS`.

    >>> neighborhoods = Neighborhoods(Race.Zerg, {"subsets.train worker.map": 0})
    >>> "map" in [concept.name for concept in neighborhoods.recall[0].concepts]
    False
    """

    def __init__(self, race: Race, numbers: Mapping[str, float]) -> None:
        numbers = {**DEFAULTS, **numbers}
        self.losing_cost = numbers["losing_cost"]
        self.generalize: list[GeneralizeMethod] = default_concepts(
            race,
            {concept: numbers[f"costs.{concept}"] for concept in COSTS},
            {concept: numbers[f"surplus.{concept}"] for concept in SURPLUS},
        )
        self.recall: list[RecallMethod[Item]] = [
            RecallMethod(
                behavior.value,
                repertoire(race, behavior),
                {
                    concept: Match.EXACT
                    for concept, _ in self.generalize
                    if numbers[f"subsets.{behavior.value}.{concept.name}"]
                },
            )
            for behavior in Behavior
        ]
