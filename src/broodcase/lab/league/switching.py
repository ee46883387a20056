"""Switching from one line of play to another in mid-game."""

from collections.abc import Sequence

from broodcase.builds.item_counts import doubled_supply
from broodcase.builds.repertoire import BEHAVIORS, Behavior
from broodcase.config.builds import MAX_STEPS, Build


def switched(opening: Build, sequel: Build, made: Sequence[int]) -> Build:
    """A line that follows `opening` until it has the item counts `made`, and `sequel` from then on."""
    supply = supply_of(made)
    before = [
        step.model_copy(update={"up_to": min(step.up_to, made[step.make.index])})
        for step in opening.steps
        if made[step.make.index] and step.at <= supply and not step.share
    ]
    after = [step.model_copy(update={"at": max(step.at, supply)}) for step in sequel.steps]
    # Workers must not wait for the supply of the switch, or a few early losses would stall the line for good.
    workers = [
        step for step in opening.steps if BEHAVIORS.get(step.make) is Behavior.WORKER and step.at <= supply
    ]
    steps = (*before, *after, *workers)[:MAX_STEPS]
    return sequel.model_copy(update={"steps": steps, "against": opening.against})


def supply_of(made: Sequence[int]) -> int:
    """The supply, as on screen, that these item counts take."""
    return doubled_supply(made) // 2
