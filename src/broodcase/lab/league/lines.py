"""Varying a line of play: its timings, counts and order, the mix of its army, its tactics, and a switch.

Each way to vary a line has a name, such as "timing early Protoss_Gateway", and goes up (+1) or down (-1).
"""

from collections.abc import Mapping, Sequence

from broodcase.bot.army.tactics import HARASSERS
from broodcase.builds.item_counts import IS_FIGHTER_ITEM, doubled_supply
from broodcase.builds.repertoire import BEHAVIORS, Behavior
from broodcase.config.builds import MAX_COUNT, MAX_STEPS, Build, BuildStep
from broodcase.game.ids import UnitType
from broodcase.game.items import ITEMS, Item
from broodcase.game.tables import IS_DEFENCE
from broodcase.game.threats import IS_FIGHTER

EARLY_SUPPLY = 26  # steps up to here are varied apart from the later ones
_TIMING_SHARE, _COUNT_SHARE, _WORKER_SHARE = 0.15, 0.3, 0.12  # of its value, by which a number moves
_ORDER_PLACES = 5
_FIRST_SHARE, _SHARE_STEP, _MOST_SHARE = 0.3, 0.15, 0.6  # of the army, for one kind of fighter
_READY_SHARE, _HARASSERS_STEP = 0.33, 6
_BULK_COUNT = 4  # a step that makes this many fighters begins the bulk of a line's army

Changes = Mapping[str, int]


def ways_to_vary(line: Build, donors: Sequence[Build], made: Sequence[int] = ()) -> list[str]:
    """`donors` lend steps for things that the line lacks. Steps that the counts `made` meet are left out."""
    steps = [step for step in line.steps if not made or made[step.make.index] < step.up_to]
    ways = [_way("timing", step) for step in steps if step.at or step.bank]
    ways += [_way("count", step) for step in steps if _has_a_count(step)]
    ways += [_way("order", step) for step in steps if step.make.supply]
    needed = {item for step in line.steps for item in step.having}
    everything = [step.make for build in (line, *donors) for step in build.steps]
    ways += [
        f"use {item.name}"
        for item in everything
        if _is_optional(item) and item not in needed and not (made and made[item.index])
    ]
    ways += [f"share {item.name}" for item in everything if _can_be_mixed_in(item)]
    ways += ["tactics ready"] * bool(line.ready_supply)
    ways += ["tactics harassers"] * any(
        s.make.kind == "unit" and s.make.type in HARASSERS for s in line.steps
    )
    return list(dict.fromkeys(ways))


def ways_that_acted(changes: Changes, most_made: Sequence[int]) -> dict[str, int]:
    """The changes, but for those to items that neither match came to make. `most_made` has item counts.

    A share acts even so, by what was spent on the way to its unit.
    """
    unmade = {item.name for item in ITEMS if not most_made[item.index]}
    return {
        way: direction
        for way, direction in changes.items()
        if way.split()[-1] not in unmade or way.startswith("share")
    }


def varied(line: Build, changes: Changes, donors: Sequence[Build] = ()) -> Build:
    """The line with these changes. Up means later, more, further down the order, or in use.

    >>> line = Build.model_validate({"race": "protoss", "steps": [{"make": "gateway", "at": 10}]})
    >>> varied(line, {"timing early Protoss_Gateway": -1}).steps[0].at
    9
    """
    placed = [
        (place + _ORDER_PLACES * changes.get(_way("order", step), 0), _shifted(step, changes))
        for place, step in enumerate(line.steps)
        if changes.get(f"use {step.make.name}", 0) >= 0
    ]
    used = {step.make for step in line.steps}
    for donor in donors:
        lent = [
            (place * len(line.steps) // len(donor.steps), step)
            for place, step in enumerate(donor.steps)
            if step.make not in used and changes.get(f"use {step.make.name}", 0) > 0
        ]
        placed += lent
        used |= {step.make for _, step in lent}
    placed.sort(key=lambda pair: pair[0])
    steps = [step for _, step in placed]
    for item in dict.fromkeys(step.make for build in (line, *donors) for step in build.steps):
        if direction := changes.get(f"share {item.name}"):
            steps = _with_share(steps, item, direction)
    return _with_tactics(_with_steps(line, steps), changes)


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
    return _with_steps(sequel, [*before, *after, *workers]).model_copy(update={"against": opening.against})


def supply_of(made: Sequence[int]) -> int:
    """The supply, as on screen, that these item counts take."""
    return doubled_supply(made) // 2


def _way(kind: str, step: BuildStep) -> str:
    is_early = (
        step.at <= EARLY_SUPPLY
        if step.at
        else step.up_to * max(step.make.supply, 8 * step.make.is_building) <= 2 * EARLY_SUPPLY
    )
    return f"{kind} {'early' if is_early and not step.bank else 'late'} {step.make.name}"


def _is_optional(item: Item) -> bool:
    """Research, fighters and defences. Anything that they need is made unasked."""
    return BEHAVIORS.get(item) in (Behavior.RESEARCH, Behavior.COMBAT) or bool(IS_DEFENCE[item.type])


def _has_a_count(step: BuildStep) -> bool:
    return step.up_to > 1 + step.make.is_building and not step.share


def _can_be_mixed_in(item: Item) -> bool:
    return bool(IS_FIGHTER_ITEM[item.index] and (IS_FIGHTER[item.type] or item.type == UnitType.Terran_Medic))


def _with_share(steps: list[BuildStep], item: Item, direction: int) -> list[BuildStep]:
    """The steps, with more or less of the army in this fighter. A new share goes before the army's bulk."""
    is_bulk = [IS_FIGHTER_ITEM[s.make.index] and s.up_to >= _BULK_COUNT and not s.seen for s in steps]
    place = next((place for place, step in enumerate(steps) if step.make is item and step.share), None)
    if place is None:
        place, new = (
            [*is_bulk, True].index(True),
            BuildStep.model_construct(make=item, up_to=MAX_COUNT, share=_FIRST_SHARE),
        )
        return [*steps[:place], *[new] * (direction > 0), *steps[place:]]
    share = min(round(steps[place].share + direction * _SHARE_STEP, 2), max(_MOST_SHARE, steps[place].share))
    changed = [steps[place].model_copy(update={"share": share})] if share > 0 else []
    return [*steps[:place], *changed, *steps[place + 1 :]]


def _with_tactics(line: Build, changes: Changes) -> Build:
    ready, harassers = (
        line.ready_supply,
        line.harassers + _HARASSERS_STEP * changes.get("tactics harassers", 0),
    )
    if ready and (direction := changes.get("tactics ready")):
        ready = min(_moved(ready, direction, _READY_SHARE), MAX_COUNT)
    return line.model_copy(update={"ready_supply": ready, "harassers": min(max(harassers, 0), MAX_COUNT)})


def _shifted(step: BuildStep, changes: Changes) -> BuildStep:
    timing, count = changes.get(_way("timing", step), 0), changes.get(_way("count", step), 0)
    update = {}
    if timing:
        update["at"] = step.at and min(_moved(step.at, timing, _TIMING_SHARE), 200)
        update["bank"] = step.bank and _moved(step.bank, timing, 2 * _TIMING_SHARE)
    if count and _has_a_count(step):
        share = _WORKER_SHARE if BEHAVIORS.get(step.make) is Behavior.WORKER else _COUNT_SHARE
        update["up_to"] = min(_moved(step.up_to, count, share), MAX_COUNT)
    return step.model_copy(update=update) if update else step


def _moved(number: int, direction: int, share: float) -> int:
    return max(1, number + direction * max(1, int(share * number)))


def _with_steps(line: Build, steps: Sequence[BuildStep]) -> Build:
    return line.model_copy(update={"steps": tuple(steps[:MAX_STEPS])})
