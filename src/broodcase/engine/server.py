"""The embedded engine behind BWAPI's protocol, for any client to play on."""

from collections.abc import Callable
from contextlib import suppress

from broodcase.bwapi.layout import map_fields
from broodcase.bwapi.link import Disconnected, Link
from broodcase.bwapi.writer import FrameWriter, take_commands, write_menu
from broodcase.engine.match import Match
from broodcase.game.commands import Command
from broodcase.game.frame import Agent, Frame

CLIENT, OPPONENT = 0, 1


def serve_match(
    link: Link, match: Match, opponent: Agent, frame_limit: int, watch: Callable[[Frame], object] = id
) -> bool | None:
    """Host one match, and return whether the client won it: None at the frame limit.

    Raises Disconnected if the client goes before the end. `watch` is shown each of the client's frames.
    """
    data = map_fields(link.memory)

    def clients_turn() -> tuple[list[Command], bool]:
        link.send()
        link.receive()
        return take_commands(data)

    write_menu(data)
    clients_turn()
    frame = match.frame(CLIENT)
    writer = FrameWriter(data, frame.match)
    while True:
        watch(frame)
        writer.write(frame)
        commands, left = clients_turn()
        match.command(CLIENT, commands)
        match.command(OPPONENT, opponent.step(match.frame(OPPONENT)))
        match.step()
        if left or match.over or match.number >= frame_limit:
            break
        frame = match.frame(CLIENT)

    winner = OPPONENT if left else match.winner
    won = None if winner is None else winner == CLIENT
    opponent.finish(None if won is None else not won)
    with suppress(Disconnected):  # a client that has its result need not stay
        writer.end(match.number, won)
        clients_turn()
        write_menu(data)
        clients_turn()
    return won
