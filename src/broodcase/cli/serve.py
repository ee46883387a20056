"""`broodcase serve`: the embedded engine, for one BWAPI client or two."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from broodcase.bwapi.link import Disconnected, Link
from broodcase.bwapi.listener import listen, seat_id
from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import FrameLimit, GameDataFolder, GameTable, Json, MapName, Seed, table_name
from broodcase.cli.output import progress, report
from broodcase.errors import InputError
from broodcase.game.clock import LAST_FRAME

if TYPE_CHECKING:
    from broodcase.game.frame import Frame

CLIENT = "client"


def _player_name(name: str | None) -> str | None:
    """Refuse a name that a client would not see as it was typed."""
    from broodcase.bwapi.dumps import encode_text
    from broodcase.bwapi.layout import PLAYER_DATA, decode_text

    if name is not None and (
        not name or decode_text(encode_text(name, PLAYER_DATA["name"].itemsize)) != name
    ):
        raise InputError(f"{name!r} cannot be a player's name: BWAPI takes 1 to 24 bytes of CP949 text")
    return name


def serve(
    map_name: MapName = "medium",
    game_data: GameDataFolder = None,
    race: Annotated[str, Option(help="The client's race: Protoss, Terran, Zerg or Random.")] = "Protoss",
    name: Annotated[
        str, Option(callback=_player_name, help="The client's name, as its opponent sees it.")
    ] = CLIENT,
    table: GameTable = GAME_TABLE,
    opponent: Annotated[
        str, Option(help="A build, a file of bot settings, or `client` for a second BWAPI client.")
    ] = "idle",
    opponent_race: Annotated[str | None, Option(help="The second client's race.  [default: Protoss]")] = None,
    opponent_name: Annotated[
        str | None,
        Option(callback=_player_name, help="The opponent's name.  [default: its file's, or `opponent`]"),
    ] = None,
    opponent_table: Annotated[
        str | None,
        Option(
            metavar="NAME",
            callback=table_name,
            help="Where the second client finds its seat.  [default: --table]",
        ),
    ] = None,
    wait: Annotated[
        float | None,
        Option(min=0, max=10**6, metavar="SECONDS", help="Give up if a client does not turn up."),
    ] = None,
    games: Annotated[int, Option(min=1, help="How many matches; the sides change after each.")] = 1,
    frames: FrameLimit = LAST_FRAME,
    adjudicate: Annotated[
        bool, Option("--adjudicate", help="Stop a game once its result is beyond doubt, as `arena` does.")
    ] = False,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Offer the embedded engine to any BWAPI client, against a built-in opponent or a second client."""
    from broodcase.bot.bot import Bot
    from broodcase.cbr.retention import NotSaved
    from broodcase.config import opponents
    from broodcase.engine.match import Match
    from broodcase.engine.server import serve_match
    from broodcase.game.names import lobby_race_named
    from broodcase.lab.maps import load_map
    from broodcase.lab.sides import Sides
    from broodcase.lab.snapshot import Snapshot

    game_map, tables = load_map(map_name, game_data), [table]
    if opponent.lower() == CLIENT:
        rival, names = None, (name, opponent_name or "opponent")
        races = lobby_race_named(race), lobby_race_named(opponent_race or "Protoss")
        tables.append(opponent_table or table)
    elif opponent_race or opponent_table:
        raise InputError(f"--opponent-race and --opponent-table need --opponent client, not {opponent!r}")
    else:
        rival = opponents.load_opponent(opponent)
        rival = Snapshot([rival]).settings(rival)
        names = name, opponent_name or opponents.opponent_name(opponent)
        races = lobby_race_named(race), rival.race

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the shared memory is removed
    judge = _judge if adjudicate else None
    results: list[dict[str, object]] = []
    unsaved: list[str] = []
    with ExitStack() as cleanup, suppress(Disconnected):
        links = _seat_clients(tables, game_map.name, wait, cleanup)
        for sides in map(Sides.of_seed, range(seed, seed + games)):
            match = Match(game_map, sides.arrange(races), sides.pair_seed, names=sides.arrange(names))
            other_race = match.races[sides.swapped().side]
            bot = rival and Bot(rival.model_copy(update={"race": other_race}), sides.swapped().seed)
            with progress(f"Game {len(results) + 1}") as update:
                watch = partial(_show, update)
                won = serve_match(
                    links[0], match, bot or links[1], frames, watch, side=sides.side, judge=judge
                )
            results.append({"won": won, "frames": match.number})
            unsaved += bot.summary()["unsaved"] if bot else []
    if len(results) < games:
        echo(f"A client went away before game {len(results) + 1}.", err=True)
    wins, losses = (sum(result["won"] is won for result in results) for won in (True, False))
    report(results, f"{names[0]} won {wins} of {len(results)}, and {names[1]} won {losses}.", as_json)
    if unsaved:
        raise NotSaved(unsaved[0])


def _seat_clients(
    tables: Sequence[str], map_name: str, wait_seconds: float | None, cleanup: ExitStack
) -> list[Link]:
    """Offer a seat in each table, and wait until all are taken."""
    listeners = [cleanup.enter_context(listen(table, seat_id(seat))) for seat, table in enumerate(tables)]
    ids = " and ".join(str(listener.pid) for listener in listeners)
    whom = "a BWAPI client" + " in each seat" * (len(tables) > 1)
    echo(f"Serving {map_name!r} as process {ids}; waiting for {whom}.", err=True)
    deadline = None if wait_seconds is None else time.monotonic() + wait_seconds
    links = []
    for table, listener in zip(tables, listeners, strict=True):
        try:
            links.append(listener.accept(None if deadline is None else max(deadline - time.monotonic(), 0)))
        except TimeoutError:
            raise InputError(
                f"no game: a client did not turn up in {wait_seconds:g} s at table {table}"
            ) from None
    return links


def _judge(frames: Sequence["Frame"]) -> int | None:
    """The arena's rule, asked as often as it is there."""
    from broodcase.lab.adjudication import CHECK_FRAMES, adjudicate

    return None if (frames[0].number + 1) % CHECK_FRAMES else adjudicate(frames)


def _show(update: Callable[[int, str], None], frame: "Frame") -> None:
    if frame.number % 240 == 0:
        supply = frame.player.supply_used // 2
        update(frame.number, f"frame {frame.number:,}; the client has {supply} supply")
