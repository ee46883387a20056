"""`broodcase serve`: the embedded engine, for any BWAPI client."""

import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import GameTable, Json, MapName, Opponent, Seed
from broodcase.cli.output import progress, report
from broodcase.game.clock import LAST_FRAME

if TYPE_CHECKING:
    from broodcase.game.frame import Frame


def serve(
    map_name: MapName = "medium",
    race: Annotated[str, Option(help="The client's race.")] = "Protoss",
    opponent: Opponent = "idle",
    games: Annotated[int, Option(min=1)] = 1,
    frames: Annotated[int, Option(min=1, help="Stop a game, undecided, at this frame.")] = LAST_FRAME,
    table: GameTable = GAME_TABLE,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Offer the embedded engine to any BWAPI client, with a scripted opponent."""
    from broodcase.bot.bot import Bot
    from broodcase.bwapi.link import Disconnected
    from broodcase.bwapi.listener import listen
    from broodcase.config.bot import scripted
    from broodcase.engine.match import Match
    from broodcase.engine.server import serve_match
    from broodcase.game.names import race_named
    from broodcase.lab.maps import load_map

    game_map, own_race, rival = load_map(map_name), race_named(race), scripted(opponent)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the shared memory is removed
    results: list[dict[str, object]] = []
    with listen(table) as listener, suppress(Disconnected):
        echo(f"Serving {game_map.name!r} as process {listener.pid}; waiting for a BWAPI client.", err=True)
        link = listener.accept()
        for game_seed in range(seed, seed + games):
            match = Match(game_map, (own_race, rival.race), game_seed)
            with progress(f"Game {len(results) + 1}") as update:
                won = serve_match(link, match, Bot(rival, game_seed), frames, partial(_show, update))
            results.append({"won": won, "frames": match.number})
    if len(results) < games:
        echo(f"The client went away before the end of game {len(results) + 1}.", err=True)
    wins = sum(result["won"] is True for result in results)
    report(results, f"The client won {wins} of {len(results)}.", as_json)


def _show(update: Callable[[int, str], None], frame: "Frame") -> None:
    if frame.number % 24 == 0:
        supply = frame.player.supply_used // 2
        update(frame.number, f"frame {frame.number:,}; the client has {supply} supply")
