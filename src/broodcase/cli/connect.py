"""`broodcase connect`: play through BWAPI."""

from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Option, echo

from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import ConfigFile, GameTable, Json
from broodcase.cli.output import report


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
    records: Annotated[Path | None, Option(help="A folder for each match's log and trace.")] = None,
    draw: Annotated[bool, Option("--draw", help="Show influence, the chosen case and the plan.")] = False,
    seed: Annotated[
        int | None, Option(min=0, max=2**30, help="Repeat a run exactly; this lifts the frame budget.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play through BWAPI: in StarCraft, OpenBW or `broodcase serve`."""
    from broodcase.bwapi import link

    def settings() -> Any:
        from broodcase.config.bot import load_config

        return load_config(config)

    def on_wait(message: str) -> None:
        if config:  # no game is starting yet, so there is time to find a mistake in the file
            settings()
        echo(message, err=True)

    summaries: list[dict[str, Any]] = []
    with closing(link.connect(on_wait, table, server, wait)) as connection, suppress(KeyboardInterrupt):
        # The server now waits for us, so the slow imports cannot cost the match.
        from broodcase.ladder.live import play_live
        from broodcase.ladder.records import Records

        echo("Connected.", err=True)
        matches = play_live(connection, settings(), seed, draw, Records(records) if records else None)
        for summary in islice(matches, games):
            summaries.append(summary)
            echo(f"Game {len(summaries)}: {_describe(summary)}", err=True)
    wins = sum(summary["won"] is True for summary in summaries)
    report(summaries, f"Won {wins} of {len(summaries)}.", as_json)


def _describe(summary: dict[str, Any]) -> str:
    verdict = {True: "won", False: "lost", None: "undecided"}[summary["won"]]
    return (
        f"{verdict} against {summary['opponent']!r} on {summary['map']!r} at frame {summary['frames']:,}, "
        f"with {summary['errors']} errors and {summary['frame_ms']['mean']:.2f} ms a frame."
    )
