"""The embedded engine behind BWAPI's protocol, for one client or two to play on."""

from collections.abc import Callable, Sequence

from loguru import logger

from broodcase.bwapi.layout import map_fields
from broodcase.bwapi.link import Disconnected, Link
from broodcase.bwapi.writer import FrameWriter, take_commands, write_menu
from broodcase.engine.match import Match
from broodcase.game.commands import Command
from broodcase.game.frame import Agent, Frame

# Is shown both sides' frames, and names the side that has won if the result is beyond doubt.
Judge = Callable[[Sequence[Frame]], int | None]


def serve_match(
    link: Link,
    match: Match,
    opponent: Agent | Link,
    frame_limit: int,
    watch: Callable[[Frame], object] = id,
    *,
    side: int = 0,
    judge: Judge | None = None,
) -> bool | None:
    """Host one match, and return whether the client on `link` won it: None if nobody did.

    That client plays `side`, and `watch` is shown each of its frames. The opponent is an agent in this
    process, or a second client. A client that leaves the game or disconnects has lost. Raises Disconnected
    if a client has gone before the match begins.
    """
    players = (link, opponent) if side == 0 else (opponent, link)
    clients = {seat: _Client(player) for seat, player in enumerate(players) if isinstance(player, Link)}
    for client in clients.values():
        write_menu(client.data)
    _take_turns(clients)
    if any(client.is_disconnected for client in clients.values()):
        raise Disconnected

    frames = match.frame(0), match.frame(1)
    writers = {
        seat: FrameWriter(client.data, frames[seat].match, name=frames[1 - seat].match.enemy_name)
        for seat, client in clients.items()
    }
    while True:
        watch(frames[side])
        for seat, client in clients.items():  # each thinks while the other's frame is being written
            writers[seat].write(frames[seat])
            client.give_turn()
        for seat, player in enumerate(players):
            commands = clients[seat].wait() if isinstance(player, Link) else player.step(frames[seat])
            match.command(seat, commands)
        match.step()
        if leavers := [seat for seat, client in clients.items() if client.has_left]:
            winner = 1 - leavers[0] if len(leavers) == 1 else None
            break
        winner = judge(frames) if judge and not match.over else match.winner
        if winner is not None or match.over or match.number >= frame_limit:
            break
        frames = match.frame(0), match.frame(1)

    has_won = [None if winner is None else winner == seat for seat in (0, 1)]
    if not isinstance(opponent, Link):
        opponent.finish(has_won[1 - side])
    for seat, client in clients.items():
        if client.is_disconnected:
            logger.warning("{} disconnected on frame {}", frames[1 - seat].match.enemy_name, match.number)
        writers[seat].end(match.number, has_won[seat])
    _take_turns(clients)
    for client in clients.values():
        write_menu(client.data)
    _take_turns(clients)
    return has_won[side]


class _Client:
    """The server's end of one client's link. Once the client has disconnected, its turns are empty."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.data = map_fields(link.memory)
        self.has_left = self.is_disconnected = False

    def give_turn(self) -> None:
        try:
            self._link.send()
        except Disconnected:
            self.has_left = self.is_disconnected = True

    def wait(self) -> list[Command]:
        """Sleep until the client ends its turn, and return its orders."""
        try:
            self._link.receive()
        except Disconnected:
            self.has_left = self.is_disconnected = True
            return []
        commands, self.has_left = take_commands(self.data)
        return commands


def _take_turns(clients: dict[int, _Client]) -> None:
    """Show the clients a step outside the match, in which orders count for nothing."""
    for client in clients.values():
        client.give_turn()
    for client in clients.values():
        client.wait()
