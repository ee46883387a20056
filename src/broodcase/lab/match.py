"""One match between two bots on the embedded engine."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from broodcase.bot.bot import Bot
from broodcase.bot.manager import Manager
from broodcase.cbr.retention import NotSaved
from broodcase.config.bot import BotConfig
from broodcase.engine.match import Match
from broodcase.game.clock import LAST_FRAME
from broodcase.game.frame import Agent
from broodcase.game.ids import Race
from broodcase.game.map import GameMap
from broodcase.lab import adjudication
from broodcase.lab.sides import Sides
from broodcase.ladder.records import Records
from broodcase.replays.recorder import Recorder
from broodcase.replays.review import REVIEW_PERIOD_FRAMES, Review, review

BOT_NAME = "broodcase"


@dataclass(frozen=True)
class MatchResult:
    """How a match ended. Player 0 is the first of the two settings, whichever side it played on.

    result = play_match(game_map, configs)
    print(result.winner, result.summary()["frame_ms"])
    """

    winner: int | None  # None when the frame limit came first
    frames: int
    bots: tuple[Bot, Bot]
    recorders: Sequence[Recorder] = ()
    races: tuple[Race, ...] = ()  # as played, also where the settings say random
    adjudicated: bool = False  # stopped early, since the result was beyond doubt

    def summary(self, player: int = 0) -> dict[str, Any]:
        """One player's figures, as `play --json` prints them."""
        ending = {"frames": self.frames, "adjudicated": self.adjudicated, "race": self.races[player].name}
        return self.bots[player].summary() | ending

    def review(self) -> Review:
        """Why the first bot lost, or how it won. The match must have been recorded, or `reviewed`."""
        return review(self.recorders[0].trace())

    def check_saved(self) -> None:
        """Raise NotSaved if either bot could not keep what the match taught it."""
        for bot in self.bots:
            for message in bot.summary()["unsaved"]:
                raise NotSaved(message)


def player_name(config: BotConfig) -> str:
    """The name under which an opponent files its history of this bot."""
    return Path(config.strategy.build or BOT_NAME).stem


def play_match(
    game_map: GameMap,
    configs: Sequence[BotConfig],
    seed: int | Sides = 0,
    *,
    names: tuple[str, str] | None = None,
    fog: tuple[bool, bool] = (True, True),
    frame_limit: int = LAST_FRAME,
    adjudicate: bool = False,
    managers: Sequence[Manager] = (),
    watch: Callable[[Match], None] | None = None,
    record_as: tuple[str, str] | None = None,
    records: Records | None = None,
    reviewed: bool = False,
    show: Callable[[Sequence[Recorder]], None] | None = None,
) -> MatchResult:
    """Play two bots' settings against each other, until one wins or `frame_limit` comes.

    With a plain `seed` the first bot plays side 0; `Sides.of_seed(n)` gives the match of `play --seed n`.
    `names` are what the players know each other by. `adjudicate` stops the match once its result is beyond
    doubt. `managers` join the first bot's own, and `records` keeps its log and trace. `watch` is shown the
    match every few seconds of game time. With `record_as`, two names, the result has a recorder for each bot,
    and `show` is given those as often as `watch`. `reviewed` records enough for `MatchResult.review`.
    """
    sides = seed if isinstance(seed, Sides) else Sides(seed)
    match = Match(
        game_map,
        sides.arrange([config.race for config in configs]),
        sides.pair_seed,
        fog=sides.arrange(fog),
        names=sides.arrange(names or [player_name(config) for config in configs]),
    )
    races = sides.arrange(match.races)
    first, second = (c.model_copy(update={"race": race}) for c, race in zip(configs, races, strict=True))
    bots = Bot(first, sides.seed, managers), Bot(second, sides.swapped().seed)
    recorders = list(map(Recorder, bots, record_as or ()))
    agents: list[Agent] = [*(recorders or bots)]
    if records:
        records.open_log(match.info(sides.side), sides.seed)
        agents[0] = recorder = records.tracing(bots[0])
        recorders[:1] = [recorder]
    elif reviewed and not recorders:
        recorders = [Recorder(bots[0], BOT_NAME, REVIEW_PERIOD_FRAMES, explained=False)]
        agents[0] = recorders[0]
    bots_by_side, agents_by_side = sides.arrange(bots), sides.arrange(agents)
    winner = None
    _freeze_loaded_objects()
    while winner is None and not match.over and match.number < frame_limit:
        run_bots(
            match, bots_by_side, min(match.number + adjudication.CHECK_FRAMES, frame_limit), agents_by_side
        )
        winner = match.winner
        if adjudicate and not match.over and match.number % adjudication.CHECK_FRAMES == 0:
            winner = adjudication.adjudicate([bot.board.frame for bot in bots_by_side if bot.board])
        if watch:
            watch(match)
        if show:
            show(recorders)
    if winner is not None:
        winner = sides.arrange((0, 1))[winner]
    for player, agent in enumerate(agents):
        agent.finish(None if winner is None else winner == player)
    result = MatchResult(winner, match.number, bots, recorders, races, winner is not None and not match.over)
    if records:
        records.close(
            {"map": game_map.name, "opponent": match.info(sides.side).enemy_name} | result.summary()
        )
    return result


def run_bots(match: Match, bots: Sequence[Bot], until_frame: int, wrappers: Sequence[Agent] = ()) -> None:
    """Advance a match, showing each bot only the frames on which it has something to do."""
    agents = wrappers or bots
    while not match.over and (now := match.number) < until_frame:
        for player, bot in enumerate(bots):
            if bot.next_frame <= now:
                match.command(player, agents[player].step(match.frame(player)))
        match.step(max(min(until_frame, *(bot.next_frame for bot in bots)) - now, 1))


@cache
def _freeze_loaded_objects() -> None:
    """Hide all that is loaded from the garbage collector, whose full pass would stall some frame by 15 ms.

    Only a process's first match does so, so that what later matches leave behind is collected as usual.
    """
    gc.freeze()
