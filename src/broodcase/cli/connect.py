"""`broodcase connect`: play through BWAPI."""

from contextlib import closing, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option, echo

from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import ConfigFile, GameTable, Json, RecordsFolder
from broodcase.cli.output import report, warn
from broodcase.errors import InputError

if TYPE_CHECKING:
    from broodcase.config.bot import BotConfig
    from broodcase.game.frame import MatchInfo


def connect(
    games: Annotated[
        int | None, Option(min=1, help="Stop after so many. [default: when the server goes]")
    ] = None,
    config: ConfigFile = None,
    server: Annotated[int | None, Option(min=1, metavar="PID", help="Join this server and no other.")] = None,
    table: GameTable = GAME_TABLE,
    wait: Annotated[
        float | None, Option(min=0, metavar="SECONDS", help="Give up if no server turns up.")
    ] = None,
    records: RecordsFolder = None,
    save_maps: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Save each map that is played there, for --map and --maps."),
    ] = None,
    draw: Annotated[bool, Option("--draw", help="Show influence, the chosen case and the plan.")] = False,
    seed: Annotated[
        int | None, Option(min=0, max=2**30, help="Repeat a run exactly; this lifts the frame budget.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play through BWAPI: in StarCraft, OpenBW or `broodcase serve`."""
    from broodcase.bwapi import link

    if server and table != GAME_TABLE:
        raise InputError("--server names the server itself, so it takes no --table")
    settings = cache(partial(_checked_settings, config, records, save_maps))

    def on_wait(message: str) -> None:
        if config or records or save_maps:  # no game is starting yet, so there is time to find a mistake
            settings()
        echo(message, err=True)

    summaries: list[dict[str, Any]] = []
    with closing(link.connect(on_wait, table, server, wait)) as connection, suppress(KeyboardInterrupt):
        # The server now waits for us, so the slow imports cannot cost the match.
        from broodcase.ladder.live import play_live
        from broodcase.ladder.records import Records

        echo("Connected.", err=True)
        kept, on_start = (
            Records(records) if records else None,
            partial(_save_map, save_maps) if save_maps else None,
        )
        matches = play_live(connection, settings(), seed, draw, kept, on_start=on_start)
        for summary in islice(matches, games):
            summaries.append(summary)
            echo(f"Game {len(summaries)}: {_describe(summary)}", err=True)
            for message in summary["unsaved"]:  # the opponent is owed its next match, so play goes on
                warn(message)
    wins = sum(summary["won"] is True for summary in summaries)
    report(summaries, f"Won {wins} of {len(summaries)}.", as_json)
    if any(summary["unsaved"] for summary in summaries):
        raise Exit(1)


def _checked_settings(path: Path | None, *outputs: Path | None) -> "BotConfig":
    """The bot's settings, with the files that they name held as they are now for all the matches."""
    from broodcase.builds.cases import BuildCases
    from broodcase.config.bot import load_config
    from broodcase.files import check_output_folder
    from broodcase.game.names import race_named
    from broodcase.lab.snapshot import Snapshot

    for folder in filter(None, outputs):
        check_output_folder(folder)
    config = load_config(path)
    if path is None:
        return config
    if not config.strategy.build:  # the lobby decides the race, so cases for any one race will do
        races = BuildCases.load(config.strategy.cases).describe()["cases_by_race"]
        if races and config.race.name not in races:
            config = config.model_copy(update={"race": race_named(next(iter(races)))})
    return Snapshot([config]).settings(config)


def _save_map(folder: Path, match: "MatchInfo") -> None:
    from broodcase.bwapi.dumps import save_dump

    try:
        echo(f"The map is in {save_dump(match.map, folder)}.", err=True)
    except OSError as error:  # the match has begun, so play goes on
        warn(f"{error.filename}: {error.strerror}")


def _describe(summary: dict[str, Any]) -> str:
    verdict = {True: "won", False: "lost", None: "undecided"}[summary["won"]]
    return (
        f"{verdict} against {summary['opponent']!r} on {summary['map']!r} at frame {summary['frames']:,}, "
        f"with {summary['errors']} errors and {summary['frame_ms']['mean']:.2f} ms a frame."
    )
