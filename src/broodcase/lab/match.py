"""One match between two bots on the embedded engine."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from broodcase.bot.bot import Bot
from broodcase.bot.manager import Manager
from broodcase.config.bot import BotConfig
from broodcase.engine.match import Match
from broodcase.game.clock import LAST_FRAME
from broodcase.game.frame import Agent
from broodcase.game.map import GameMap
from broodcase.game.tables import UNITS
from broodcase.game.threats import IS_THREAT
from broodcase.replays.recorder import Recorder

_WATCH_FRAMES = 240


@dataclass(frozen=True)
class MatchResult:
    winner: int | None  # None when the frame limit came first
    frames: int
    bots: tuple[Bot, Bot]
    recorders: Sequence[Recorder] = ()

    def summary(self, player: int = 0) -> dict[str, Any]:
        return self.bots[player].summary()


def play_match(
    game_map: GameMap,
    configs: Sequence[BotConfig],
    seed: int = 0,
    *,
    fog: tuple[bool, bool] = (True, True),
    frame_limit: int = LAST_FRAME,
    adjudicate: bool = False,
    managers: Sequence[Manager] = (),
    watch: Callable[[Match], None] | None = None,
    record_as: tuple[str, str] | None = None,
) -> MatchResult:
    """Play to the end. `watch` is shown the match every few seconds of game time.

    With `adjudicate`, a player who can never fight or mine again has lost, once the other has an army.
    `managers` join the first bot's own.
    With `record_as`, the players' names, the result has a recorder for each.
    """
    names = [Path(config.strategy.build or "broodcase").stem for config in configs]  # histories go by name
    match = Match(game_map, (configs[0].race, configs[1].race), seed, fog=fog, names=names)
    bots = Bot(configs[0], 2 * seed, managers), Bot(configs[1], 2 * seed + 1)
    recorders = list(map(Recorder, bots, record_as or ()))
    winner = None
    gc.freeze()  # a full collection of all that is loaded would stall some frame by 15 ms
    while winner is None and not match.over and match.number < frame_limit:
        run_bots(match, bots, min(match.number + _WATCH_FRAMES, frame_limit), recorders)
        winner = _adjudge(bots) if adjudicate and not match.over else match.winner
        if watch:
            watch(match)
    gc.unfreeze()
    agents: Sequence[Agent] = recorders or bots
    for player, agent in enumerate(agents):
        agent.finish(None if winner is None else winner == player)
    return MatchResult(winner, match.number, bots, recorders)


def run_bots(match: Match, bots: Sequence[Bot], until_frame: int, wrappers: Sequence[Agent] = ()) -> None:
    """Advance a match, showing each bot only the frames on which it has something to do."""
    agents = wrappers or bots
    while not match.over and (now := match.number) < until_frame:
        for player, bot in enumerate(bots):
            if bot.next_frame <= now:
                match.command(player, agents[player].step(match.frame(player)))
        match.step(max(min(until_frame, *(bot.next_frame for bot in bots)) - now, 1))


def _adjudge(bots: Sequence[Bot]) -> int | None:
    frames = [bot.board.frame for bot in bots if bot.board]
    for winner, (own, other) in enumerate((frames, frames[::-1])):
        can_restart = other.player.minerals >= 50 and UNITS.can_produce[other.mine.buildings.type].any()
        if len(own.mine.army) and not can_restart and not IS_THREAT[other.mine.type].any():
            return winner
    return None
