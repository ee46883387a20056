"""A player's build order from a replay, as a scripted build with supply counts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import yaml

from broodcase.builds.item_counts import after, doubled_supply, starting
from broodcase.config.builds import MAX_COUNT, MAX_STEPS, Build
from broodcase.errors import InputError
from broodcase.game.clock import clock
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.names import plain_name
from broodcase.replays.cases import Wanted
from broodcase.replays.recovery import Made, recover
from broodcase.replays.rep import Participant, Replay

FULL_SUPPLY = 200


class _Step(NamedTuple):
    item: Item
    up_to: int
    supply: int  # in use when it was ordered, as on screen
    frame: int


def export_build(
    replay: Replay, player: Participant, until_supply: int = FULL_SUPPLY, then: str | None = None
) -> str:
    """The YAML text of a build that makes what `player` made, each thing at the supply at which they did.

    It ends at `until_supply`, or where the build order can no longer be told. `then` names a build that
    takes over from there. `exported_build` gives the same as a `Build`.

        replay = read_replay(Path("game.rep"))
        Path("mine.yaml").write_text(export_build(replay, choose_player(replay), then="protoss_late_game"))
    """
    if replay.warning:
        raise InputError(replay.warning)
    order = recover(replay, player)
    steps = [step for step in _steps(order.made, player.race) if step.supply <= until_supply][:MAX_STEPS]
    if not steps:
        raise InputError(f"the player made nothing up to {until_supply} supply")
    lines = [f"race: {player.race.name.lower()}"]
    if replay.is_duel:
        (enemy,) = (other for other in replay.contestants if other != player)
        lines.append(f"against: {enemy.race.name.lower()}")
    lines += ["steps:", *map(_as_line, steps)]
    sequel = yaml.safe_dump({"then": then, "then_at": steps[-1].supply}) if then else ""
    return "\n".join(lines) + "\n" + sequel


def exported_build(replay: Replay, player: Participant, until_supply: int = FULL_SUPPLY) -> Build:
    """What `export_build` writes, as a `Build` with no sequel."""
    return Build.model_validate(yaml.safe_load(export_build(replay, player, until_supply)))


def choose_player(replay: Replay, wanted: Wanted = Wanted()) -> Participant:  # noqa: B008
    """The one player who has the wanted name and race. Where several have, it is the winner."""
    players = [player for player in replay.contestants if not player.is_computer and wanted.takes(player)]
    if not players:
        raise InputError("no player of that name and race made anything")
    if len(players) == 1:
        return players[0]
    if replay.winner is None:
        raise InputError("the winner cannot be told; choose a player by name or race")
    return replay.winner


def _steps(made: Sequence[Made], race: Race) -> list[_Step]:
    """A step for each thing made. Units of one type that were made in a row share a step."""
    steps: list[_Step] = []
    for step in _counted(made, race):
        if steps and steps[-1].item == step.item and not step.item.is_building:
            steps[-1] = steps[-1]._replace(up_to=step.up_to)
        elif step.item.type != UnitType.Zerg_Creep_Colony or step.item.kind != "unit":
            # A step keeps its count up, so one for creep colonies would replace each that became a sunken.
            steps.append(step)
    return steps


def _counted(made: Iterable[Made], race: Race) -> Iterator[_Step]:
    counts = starting(race)
    for entry in made:
        supply = (doubled_supply(counts) + 1) // 2
        counts = after(counts, entry.item)
        yield _Step(entry.item, min(int(counts[entry.item.index]), MAX_COUNT), supply, entry.frame)


def _as_line(step: _Step) -> str:
    count = f", up_to: {step.up_to}" if step.item.kind == "unit" else ""
    name = plain_name(step.item.name).lower()
    return f"  - {{make: {name}{count}, at: {step.supply}}}  # {clock(step.frame)}"
