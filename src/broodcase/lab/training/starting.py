"""The case base that a training run starts from: a new one, another run's, or that of a stopped run."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from broodcase.config.learner import check_effect
from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError, blaming
from broodcase.game.names import Preset
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.settings import Exploration, Settings

_GOAL_ATTRIBUTES = {"to goal", "target cell"}


@dataclass(frozen=True)
class Overrides:
    """The options of `train` that choose the learner. They win over the scenario, unless None."""

    preset: Preset | None = None
    exploration: Exploration | None = None
    threshold: float | None = None

    def applied_to(self, settings: Settings) -> Settings:
        threshold = settings.threshold if self.threshold is None else self.threshold
        return replace(settings, exploration=self.exploration or settings.exploration, threshold=threshold)


def new_base(scenario: Scenario, overrides: Overrides) -> NavigationCases:
    settings = scenario.settings(overrides.preset or "default", overrides.exploration)
    return NavigationCases(overrides.applied_to(settings))


def adapt(base: NavigationCases, path: Path, scenario: Scenario, overrides: Overrides, resume: bool) -> None:
    """Give a stored base the scenario's reward and learner changes, or refuse it.

    Its facets stay, since its cases are described by them. A resumed run must have the changes already.
    """
    stored = base.settings
    if scenario.fights and not stored.fights:
        raise InputError(f"{path} has no attacks, so it cannot learn a fight")
    if stored.by_candidates and not scenario.fights:
        raise InputError(f"{path} only fights, so it cannot learn to reach targets or to survive")
    if scenario.targets and not any(_GOAL_ATTRIBUTES & set(facet.weights) for facet in stored.facets):
        raise InputError(f"{path} does not describe where the target is, so it cannot learn to reach one")
    if overrides.preset not in (None, preset_of(stored)):
        raise InputError(f"--preset {overrides.preset} needs a new base: {path} has the other learner")
    settings = scenario.applied_to(stored)
    if (settings.facets, settings.similarities) != (stored.facets, stored.similarities):
        raise InputError(
            f"{path} has facets of its own, so only a new base takes other facets or similarities"
        )
    if not resume:
        check_effect(settings, scenario.reward, scenario.learner, overrides.exploration)
        base.games = 0
    settings = overrides.applied_to(settings)
    if settings.advance_value != stored.advance_value:
        raise InputError(f"learner.advance_value would have no effect: {path} has learned its own values")
    if not resume and scenario.learner.teachers:
        raise InputError(f"learner.teachers would have no effect: {path} has learned its own values")
    if resume and (keys := _differences(overrides.applied_to(stored), settings)):
        raise InputError(
            f"{path} was begun with another {', '.join(keys)}; repeat that run's scenario and options,"
            " or start a new run with --from"
        )
    if settings.reward.extra:
        with blaming(path):
            settings.reward.extra.check()
    base.settings = settings


def preset_of(settings: Settings) -> Preset:
    is_papers = all(set(facet.weights) <= set(PAPER_ATTRIBUTES) for facet in settings.facets)
    return "paper" if is_papers else "default"


def _differences(first: Settings, second: Settings) -> list[str]:
    ours, theirs = (asdict(each) | {"reward": None} | asdict(each.reward) for each in (first, second))
    return [key for key in ours if ours[key] != theirs[key]]
