"""Who takes part in a league: its starting lines and its opponents, and each of them as a player."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Literal

from loguru import logger

from broodcase.builds.item_counts import starting
from broodcase.config.bot import BotConfig, TacticsConfig
from broodcase.config.builds import Build, whole_build
from broodcase.config.micro import MicroConfig
from broodcase.config.openbw import OpenBWConfig
from broodcase.config.opponents import load_opponent, opponent_name
from broodcase.config.strategy import StrategyConfig
from broodcase.errors import InputError
from broodcase.files import user_path
from broodcase.game.ids import Race
from broodcase.game.tables import RACES
from broodcase.lab.league.contest import Contestant
from broodcase.lab.league.state import Line, Opponent
from broodcase.lab.league.switching import switched
from broodcase.replays.export import exported_build
from broodcase.replays.rep import find_replays, read_replay

REPLAYED_LINES = 12  # each line costs matches, so only the commonest openings of the replays are tried
PRESSING_SUPPLY = 4  # real bots attack with as little as this, and so punish a greedy line
_PRESSING_UNSEEN_SHARE = 0.5  # and fear what they have not seen less than the bot does
_OPENING_SUPPLY, _OPENING_BUILDINGS = 50, 6
_SEQUELS = {
    Race.Protoss: "protoss_late_game",
    Race.Terran: "terran_mech_game",
    Race.Zerg: "zerg_hydralisk_game",
}


def starting_lines(builds: Iterable[tuple[str, Build]], race: Race) -> dict[str, Line]:
    """The builds of this race, by name. In a line, a timing attack only says when the army is ready."""
    lines: dict[str, Line] = {}
    for name, build in builds:
        if name in lines:
            raise InputError(f"two builds are named {name!r}; rename one of the files")
        if build.race == race:
            plain = Build.model_construct(
                race=race,
                against=build.against,
                ready_supply=build.attack_supply or build.ready_supply or TacticsConfig().min_attack_supply,
                harassers=build.harassers,
                steps=build.steps,
            )
            lines[name] = Line(build=plain, family=name)
    if not lines:
        raise InputError(f"none of the builds is for {race.name}, so the league has no line to start from")
    return lines


def replayed_builds(paths: Iterable[Path], race: Race) -> list[tuple[str, Build]]:
    """The commonest openings of this race's winners, each named for a replay and given a late game."""
    alike: defaultdict[object, list[tuple[str, Build]]] = defaultdict(list)
    for file in find_replays(list(paths)):
        try:
            replay = read_replay(file)
            if replay.is_duel and replay.winner and replay.winner.race == race:
                build = exported_build(replay, replay.winner, _OPENING_SUPPLY)
                buildings = [
                    step.make for step in build.steps if step.make.is_building and not step.make.is_supply
                ]
                alike[build.against, *buildings[:_OPENING_BUILDINGS]].append((f"replay {file.stem}", build))
        except InputError as error:
            logger.warning("Passing over {}: {}", file.name, error)
    if not alike:
        raise InputError(f"none of the replays is a duel that {race.name} won")
    commonest = sorted(alike.values(), key=len, reverse=True)[:REPLAYED_LINES]
    return [(name, _with_sequel(build)) for (name, build), *_ in commonest]


def _with_sequel(opening: Build) -> Build:
    made = starting(opening.race).tolist()
    for step in opening.steps:
        made[step.make.index] = max(made[step.make.index], step.up_to)
    return switched(opening, whole_build(_SEQUELS[opening.race]), made)


def starting_opponents(names: Sequence[str], race: Race, learned_micro: bool = True) -> dict[str, Opponent]:
    """A build enters as the bot would play it, and again with its timing attack, or else pressing.

    Without `learned_micro` it enters once, as the arena plays it.
    """
    opponents = {}
    for name in names:
        config, title = load_opponent(name), opponent_name(name)
        if title in opponents:
            raise InputError(f"two opponents are named {title!r}; rename one of the files")
        if config.race not in RACES:
            raise InputError(f"{name}: a league's opponent needs a race of its own, not Random")
        if config.strategy.history.write or config.micro.learn_to:
            raise InputError(f"{name}: a league's opponent cannot learn, since its rating must hold still")
        if config.strategy.build != name:
            opponents[title] = Opponent(
                kind="settings", race=config.race, source=str(user_path(name).absolute())
            )
        elif (build := whole_build(name)).is_meant_for(race) or len(names) == 1:
            opponents[title] = Opponent(
                kind="steered" if learned_micro else "scripted", race=build.race, source=title, build=build
            )
            if learned_micro:
                kind: Literal["timed", "pressing"] = "timed" if build.attack_supply else "pressing"
                opponents[f"{title}, {kind}"] = Opponent(
                    kind=kind, race=build.race, source=title, build=build
                )
    if not opponents:
        raise InputError(f"none of the opponents is meant for {race.name}")
    return opponents


def real_opponents(setup: OpenBWConfig, taken: Container[str]) -> dict[str, Opponent]:
    """The bots that a user's OpenBW runs. Their names must not be among those that are `taken`."""
    for name, bot in setup.opponents.items():
        if name in taken:
            raise InputError(f"two opponents are named {name!r}; rename the one on OpenBW")
        if bot.race == "Random":
            raise InputError(f"{name}: a league's opponent needs a race of its own, not Random")
    return {
        name: Opponent(kind="real", race=Race[bot.race], source=name) for name, bot in setup.opponents.items()
    }


def as_player(name: str, opponent: Opponent, folder: Path) -> Contestant:
    if opponent.kind == "settings":
        return Contestant(name, load_opponent(opponent.source))
    if opponent.kind == "self":
        return Contestant(
            name, BotConfig(race=opponent.race, strategy=StrategyConfig(cases=folder / opponent.source))
        )
    if opponent.kind == "scripted" and opponent.build:
        micro = MicroConfig(policy=opponent.build.opponent_micro)
        return Contestant(name, BotConfig(race=opponent.race, micro=micro), opponent.build)
    if opponent.kind == "pressing":
        tactics, tuning = {"min_attack_supply": PRESSING_SUPPLY}, {"unseen_share": _PRESSING_UNSEEN_SHARE}
        settings = {"race": opponent.race, "tactics": tactics, "tuning": {"tactics": tuning}}
        return Contestant(name, BotConfig.model_validate(settings), opponent.build)
    timing = TacticsConfig(keeps_timing=opponent.kind == "timed")
    return Contestant(name, BotConfig(race=opponent.race, tactics=timing), opponent.build)
