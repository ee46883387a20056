"""Many matches of one bot against some opponents on the embedded engine: the schedule, and playing it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

import numpy as np

from broodcase.bot.bot import Bot
from broodcase.builds.cases import BuildCases, Game
from broodcase.builds.revising import with_matches
from broodcase.config.bot import BotConfig
from broodcase.config.opponents import load_opponent, opponent_name
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.errors import InputError
from broodcase.files import check_output
from broodcase.game.arrays import Records
from broodcase.game.clock import LAST_FRAME
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.match import BOT_NAME, play_match, player_name
from broodcase.lab.sides import Sides
from broodcase.lab.snapshot import Snapshot
from broodcase.replays.recorder import Recorder
from broodcase.replays.review import Review, review

FRAME_LIMIT = 30_000  # where experiments and case generation give up on a match; most end before 20,000


class Rules(NamedTuple):
    """What holds for every match of a run."""

    fog: bool = True  # for the bot; its opponent is always under fog
    frame_limit: int = LAST_FRAME  # a match that is still open here is undecided
    adjudicate: bool = True  # stop a match once its result is beyond doubt
    traces: Path | None = None  # a folder for both players' traces; on OpenBW, the bot's alone
    retains: bool = False  # each outcome brings the bot's game and its cases, for `learn`


class Fixture(NamedTuple):
    """One match that is to be played. `opponent` and `map` are as the user named them."""

    bot: BotConfig
    opponent: str
    map: str
    seed: int
    rules: Rules
    files: Snapshot
    opponent_config: BotConfig | None = None  # None for a bot that OpenBW runs

    @property
    def file_stem(self) -> str:
        """What the names of the match's traces and replay begin with."""
        return f"{opponent_name(self.opponent)}-{Path(self.map).stem}-{self.seed}"


class Outcome(TypedDict):
    """One match that has been played, as `arena --json` lists it."""

    opponent: str
    map: str
    seed: int
    won: bool | None
    frames: int
    errors: int  # of both bots' managers
    line: str  # the line of play that most of the bot's opening came from
    adjudicated: NotRequired[bool]
    traces: NotRequired[list[str]]
    review: NotRequired[Review]  # of a loss
    game: NotRequired[Game]  # these two only until `learn` has taken them
    cases: NotRequired[Records]


def match_seeds(seed: int, purpose: str, count: int) -> list[int]:
    """Each purpose has its own stream, so that no score comes from the seeds that made the cases."""
    seeds: list[int] = np.random.default_rng([seed, *purpose.encode()]).integers(2**30, size=count).tolist()
    return seeds


def schedule(
    bot: BotConfig,
    opponents: Sequence[str],
    maps: Sequence[str],
    games: int,
    seed: int,
    rules: Rules = Rules(),  # noqa: B008
    game_data: Path | None = None,
) -> list[Fixture]:
    """Matches against builds or files of bot settings. All files are checked and read now."""
    configs = {opponent: load_opponent(opponent) for opponent in opponents}
    files = Snapshot([bot, *configs.values()], maps, game_data)
    return [
        Fixture(bot, opponent, map_name, match_seed, rules, files, configs[opponent])
        for opponent, map_name, match_seed in draw(opponents, maps, games, seed)
    ]


def draw(opponents: Sequence[str], maps: Sequence[str], games: int, seed: int) -> list[tuple[str, str, int]]:
    """The opponent, map and seed of each match.

    In a round the bot meets each opponent once, and then each again with the sides swapped. From round to
    round an opponent moves on to the next map. A longer run begins with the matches of a shorter one.

    >>> [(opponent, map_name, seed % 2) for opponent, map_name, seed in draw("ab", "XY", 5, seed=0)]
    [('a', 'X', 0), ('b', 'Y', 1), ('a', 'X', 1), ('b', 'Y', 0), ('a', 'Y', 0)]
    """
    pair_seeds = match_seeds(seed, "arena", games)
    matches = []
    for number in range(games):
        leg, place = divmod(number, len(opponents))
        sides = Sides(pair_seeds[leg // 2 * len(opponents) + place], (leg + place) % 2)
        matches.append((opponents[place], maps[(leg // 2 + place) % len(maps)], sides.seed))
    return matches


def learns(fixtures: Iterable[Fixture]) -> bool:
    """Whether a bot saves what each match teaches it, so that the order of the matches matters."""
    configs = (config for fixture in fixtures for config in (fixture.bot, fixture.opponent_config))
    return any(config and (config.strategy.history.write or config.micro.learn_to) for config in configs)


def play_all(fixtures: Sequence[Fixture], pool: Pool, on_result: Progress | None = None) -> list[Outcome]:
    """The outcomes, in the order of the fixtures. They are played map by map, if the order is free."""
    order = list(range(len(fixtures)))
    if not learns(fixtures):  # a process keeps its analyses of only the last few maps
        order.sort(key=lambda number: fixtures[number].map)
    outcomes = dict(zip(order, pool.map(play, [fixtures[n] for n in order], on_result), strict=True))
    return [outcomes[number] for number in range(len(fixtures))]


def play(fixture: Fixture) -> Outcome:
    """One match. It raises NotSaved if a bot could not keep what it learned."""
    assert fixture.opponent_config is not None
    files, rules = fixture.files, fixture.rules
    names = player_name(fixture.bot), opponent_name(fixture.opponent)
    result = play_match(
        files.map(fixture.map),
        (files.settings(fixture.bot), files.settings(fixture.opponent_config)),
        Sides.of_seed(fixture.seed),
        names=names,
        fog=(rules.fog, True),
        frame_limit=rules.frame_limit,
        adjudicate=rules.adjudicate,
        record_as=(BOT_NAME, names[1]) if rules.traces else None,
        reviewed=True,
    )
    result.check_saved()
    summary = result.summary()
    outcome = Outcome(
        opponent=fixture.opponent,
        map=fixture.map,
        seed=fixture.seed,
        won=summary["won"],
        frames=result.frames,
        errors=summary["errors"] + result.summary(1)["errors"],
        line=summary.get("build_line", ""),  # a user's own strategy manager may have none
        adjudicated=result.adjudicated,
    )
    return with_records(outcome, fixture, result.recorders)


def learning_to(path: Path, bot: BotConfig) -> BotConfig:
    """The settings of a bot whose matches will be added to this file. It plays from it, once it exists."""
    if "strategy" in bot.managers.replace:
        raise InputError("--learn-to keeps the cases of the bot's own strategy manager, which is replaced")
    check_output(path, force=True)
    if not path.exists() or bot.strategy.build:
        BuildCases.load(
            path if path.exists() else bot.strategy.cases
        )  # a bad one is refused before any match
        return bot
    if bot.strategy.cases.resolve() not in (path.resolve(), SHIPPED_CASES.resolve()):
        raise InputError(
            f"{path}: the bot goes on from this file, so it cannot also play from {bot.strategy.cases}"
        )
    return bot.model_copy(update={"strategy": bot.strategy.model_copy(update={"cases": path})})


def learn(path: Path, bot: BotConfig, outcomes: Iterable[Outcome]) -> None:
    """Move the outcomes' games and cases into this file, which starts as the base that was played from."""
    matches = [BuildCases.of_rows([outcome.pop("game")], outcome.pop("cases")) for outcome in outcomes]
    with_matches(BuildCases.load(path if path.exists() else bot.strategy.cases), matches).save(path)


def with_records(outcome: Outcome, fixture: Fixture, recorders: Sequence[Recorder]) -> Outcome:
    """Add the review of a loss, and any traces and cases that are wanted. The bot's recorder is first."""
    if fixture.rules.retains:
        bot = recorders[0].agent
        assert isinstance(bot, Bot)
        played = bot.strategy.played
        outcome["game"], outcome["cases"] = played.games[0]._replace(won=outcome["won"]), played.cases
    if outcome["won"] is False:
        outcome["review"] = review(recorders[0].trace())
    if folder := fixture.rules.traces:
        outcome["traces"] = []
        for recorder, player in zip(recorders, ("bot", "opponent"), strict=False):
            recorder.trace().save(path := folder / f"{fixture.file_stem}-{player}.npz")
            outcome["traces"].append(str(path))
    return outcome
