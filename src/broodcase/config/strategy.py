"""How the bot decides what to make."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator

from broodcase.builds.learned import MAX_NUMBER
from broodcase.builds.neighborhoods import COSTS, SURPLUS
from broodcase.builds.repertoire import Behavior
from broodcase.builds.selectors import Selection, SelectorName
from broodcase.config.fields import CaseBasePath, FilePath, NameOrFile, any_case
from broodcase.config.loading import Schema, locate
from broodcase.game.names import Preset, one_of
from broodcase.shipped import SHIPPED_BASES

SHIPPED_CASES = SHIPPED_BASES["build-orders"]


class HistoryFolders(Schema):
    """Where each opponent's past matches are kept. The two folders may be the same."""

    read: FilePath | None = None
    write: FilePath | None = None


def _named(kind: str, names: Iterable[str]) -> Any:
    lookup = one_of(kind, tuple(names))
    return BeforeValidator(lambda name: lookup(str(name)))


_Number = Annotated[float, Field(ge=0, le=MAX_NUMBER)]
_Concept = Annotated[str, _named("concept", COSTS)]


class NeighborhoodsConfig(Schema):
    """Changes to the default selector's recall subsets and edit distances. See builds/neighborhoods.py.

    >>> NeighborhoodsConfig.model_validate({"costs": {"Enemy Army": 2}}).numbers()
    {'costs.enemy army': 2.0}
    """

    subsets: dict[Annotated[str, _named("behavior", (b.value for b in Behavior))], tuple[_Concept, ...]] = (
        Field(default={})
    )
    costs: dict[_Concept, _Number] = Field(default={})
    surplus: dict[Annotated[str, _named("concept of counts", SURPLUS)], _Number] = Field(default={})
    losing_cost: _Number | None = None

    @classmethod
    def of_numbers(cls, numbers: Mapping[str, float]) -> Self:
        """From a value for each of `neighborhoods.DEFAULTS`."""
        return cls(
            subsets={b.value: tuple(c for c in COSTS if numbers[f"subsets.{b.value}.{c}"]) for b in Behavior},
            costs={concept: numbers[f"costs.{concept}"] for concept in COSTS},
            surplus={concept: numbers[f"surplus.{concept}"] for concept in SURPLUS},
            losing_cost=numbers["losing_cost"],
        )

    def numbers(self) -> dict[str, float]:
        """What is set here, by the names of `neighborhoods.DEFAULTS`."""
        return {
            **{f"subsets.{b}.{c}": int(c in subset) for b, subset in self.subsets.items() for c in COSTS},
            **{f"costs.{concept}": cost for concept, cost in self.costs.items()},
            **{f"surplus.{concept}": share for concept, share in self.surplus.items()},
            **({} if self.losing_cost is None else {"losing_cost": self.losing_cost}),
        }


class StrategyConfig(Schema):
    build: NameOrFile | None = None  # follow this scripted build, a name or a file, and retrieve nothing
    selector: Annotated[SelectorName, any_case(SelectorName)] = "cns"
    preset: Annotated[Preset, any_case(Preset)] = "default"
    selection: Annotated[Selection, any_case(Selection)] | None = None  # in place of the selector's own rule
    cases: CaseBasePath = SHIPPED_CASES
    history: HistoryFolders = HistoryFolders()
    neighborhoods: NeighborhoodsConfig = NeighborhoodsConfig()

    def selector_options(self) -> dict[str, Any]:
        """The keyword arguments that give a `Selector` these settings."""
        numbers = tuple(self.neighborhoods.numbers().items())
        return {"name": self.selector, "preset": self.preset, "numbers": numbers, "selection": self.selection}

    @field_validator("build")
    @classmethod
    def _is_known(cls, build: str | None) -> str | None:
        if build is not None:
            locate("build", "builds", build)
        return build
