"""The loop that plays an Agent through BWAPI, game after game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import Generic, NamedTuple, TypeVar

from broodcase.bwapi.layout import MAX_OUTGOING, GameCommand, GameData, map_fields
from broodcase.bwapi.link import Disconnected, Link
from broodcase.bwapi.reader import FrameReader
from broodcase.game.commands import Command
from broodcase.game.drawing import Shape
from broodcase.game.frame import Agent, MatchInfo
from broodcase.game.ids import EventType
from broodcase.game.tables import RACES

A = TypeVar("A", bound=Agent)
Draw = Callable[[], Sequence[Shape]]  # what to show over the frame that has just been played

_MATCH_START, _MATCH_END = int(EventType.MatchStart), int(EventType.MatchEnd)
_TEXT_SIZE = 1  # BWAPI's default
_MAX_TEXT_BYTES = 1023


class Played(NamedTuple, Generic[A]):
    """A match that has ended, with the agent that played it. `play_games` yields these."""

    agent: A
    match: MatchInfo
    won: bool | None  # None when the match was cut off undecided


def play_games(
    link: Link, make_agent: Callable[[MatchInfo], A], draw: Draw | None = None, frame_limit: float = inf
) -> Iterator[Played[A]]:
    """Play each match that the server starts with a new agent, until the server goes away.

    Each match is yielded while the server is still waiting for the client's last turn, so the caller has
    time to save what it learned. At `frame_limit` the client leaves the game.

        for played in play_games(connect(print), lambda match: MyAgent()):
            print(played.won)
    """
    data = map_fields(link.memory)
    with suppress(Disconnected):
        link.receive()
        while True:
            if _MATCH_START in _event_types(data) and _is_player(data):
                yield _play(link, data, make_agent, draw, frame_limit)
            else:
                link.send()
                link.receive()


def _play(
    link: Link, data: GameData, make_agent: Callable[[MatchInfo], A], draw: Draw | None, frame_limit: float
) -> Played[A]:
    reader = FrameReader(data)
    agent = make_agent(reader.match)
    # Turn off latency compensation. For three frames after an order it shows a guess at the order's effect,
    # and on the third frame that guess contradicts the real state.
    _tell_game(data, GameCommand.SetLatCom, 0)
    played_frame = -1
    won = None
    try:
        while True:
            frame = reader.read()
            if frame.number >= frame_limit:
                _tell_game(data, GameCommand.LeaveGame)
                break
            if frame.number != played_frame:  # a paused game repeats its frame
                played_frame = frame.number
                write_commands(data, agent.step(frame))
            if draw:
                write_shapes(data, draw())
            link.send()
            link.receive()
            kinds = _event_types(data)
            if _MATCH_END in kinds:
                won = _verdict(data, kinds.index(_MATCH_END), reader.match.self_id)
                break
            if _MATCH_START in kinds or not data["isInGame"]:
                break
    except Disconnected:
        data["eventCount"][()] = 0  # or frame 0's MatchStart event would seem to begin another match
    agent.finish(won)
    return Played(agent, reader.match, won)


def _is_player(data: GameData) -> bool:
    """False if the client is only watching: a replay, or a game in which it is an observer."""
    return not data["isReplay"] and data["self"] >= 0 and data["players"]["race"][data["self"]] in RACES


def _event_types(data: GameData) -> list[int]:
    types: list[int] = data["events"]["type"][: data["eventCount"].item()].tolist()
    return types


def _verdict(data: GameData, match_end: int, self_id: int) -> bool | None:
    """MatchEnd tells only whether we won. A match that ends without our defeat either is undecided."""
    if data["events"]["v1"][match_end]:
        return True
    return False if data["players"]["isDefeated"][self_id] else None


def _tell_game(data: GameData, command: GameCommand, value: int = 0) -> None:
    data["commands"][0] = command, value, 0
    data["commandCount"][()] = 1


def write_commands(data: GameData, commands: Sequence[Command]) -> None:
    """Put this frame's orders in the shared memory. Those past BWAPI's limit are dropped."""
    if commands:
        commands = commands[:MAX_OUTGOING]
        data["unitCommands"][: len(commands)] = commands
        data["unitCommandCount"][()] = len(commands)


def write_shapes(data: GameData, shapes: Sequence[Shape]) -> None:
    """Put this frame's drawings in the shared memory. A text goes in the string of its shape's number."""
    rows = []
    for index, shape in enumerate(shapes[:MAX_OUTGOING]):
        extras = shape.radius_px, 0
        if shape.text is not None:
            data["strings"][index] = shape.text.encode("cp949", "replace")[:_MAX_TEXT_BYTES]
            extras = index, _TEXT_SIZE
        rows.append((*shape[:6], *extras, shape.color, shape.solid))
    if rows:
        data["shapes"][: len(rows)] = rows
        data["shapeCount"][()] = data["stringCount"][()] = len(rows)
