"""`broodcase play`: one match on the embedded engine."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated

from typer import Option

from broodcase.cli.options import (
    BuildName,
    CasesFile,
    ConfigFile,
    Fog,
    FrameLimit,
    GameDataFolder,
    Html,
    Json,
    MapName,
    Opponent,
    PlayOut,
    PresetName,
    RaceName,
    RecordsFolder,
    Seed,
    SelectorName,
)
from broodcase.cli.output import progress, report, warn
from broodcase.game.clock import LAST_FRAME, clock

if TYPE_CHECKING:
    from broodcase.viewer.live import LivePage


def play(
    map_name: MapName = "medium",
    game_data: GameDataFolder = None,
    race: RaceName = None,
    opponent: Opponent = "balanced_attack",
    build: BuildName = None,
    selector: SelectorName = None,
    preset: PresetName = None,
    cases: CasesFile = None,
    config: ConfigFile = None,
    fog: Fog = True,
    frames: FrameLimit = LAST_FRAME,
    play_out: PlayOut = False,
    seed: Seed = 0,
    html: Html = None,
    watch: Annotated[
        bool, Option("--watch", help="Show the match in a browser on this machine, live.")
    ] = False,
    records: RecordsFolder = None,
    as_json: Json = False,
) -> None:
    """Play one match on the embedded engine, against a scripted build or a bot with other settings."""
    from broodcase.bot.checking import check_settings
    from broodcase.config.bot import load_config
    from broodcase.config.opponents import load_opponent, opponent_name
    from broodcase.files import check_output, check_output_folder
    from broodcase.lab.maps import load_map
    from broodcase.lab.match import BOT_NAME, play_match, player_name
    from broodcase.lab.sides import Sides
    from broodcase.ladder.records import Records
    from broodcase.viewer.page import write_page

    bot = load_config(config, race=race, selector=selector, cases=cases, preset=preset, build=build)
    configs, other = (bot, load_opponent(opponent)), opponent_name(opponent)
    game_map = load_map(map_name, game_data)
    for settings in configs:
        check_settings(settings)
    if html:
        check_output(html, force=True)
    if records:
        check_output_folder(records)
    with (
        _live_page() if watch else nullcontext() as live,
        progress(f"{bot.race.name} v {opponent} on {game_map.name}") as update,
    ):
        result = play_match(
            game_map,
            configs,
            Sides.of_seed(seed),
            names=(player_name(bot), other),
            fog=(fog, True),
            frame_limit=frames,
            adjudicate=not play_out,
            watch=lambda match: update(match.number, _game_time(match.number)),
            record_as=(BOT_NAME, other) if html or live else None,
            show=live.show if live else None,
            records=Records(records) if records else None,
        )
        if live:
            live.finish(result.recorders)
    if html:
        write_page([recorder.trace() for recorder in result.recorders], html)
    summary = result.summary()
    verdict = {0: f"{BOT_NAME} won", 1: f"{opponent} won", None: "Nobody had won"}[result.winner]
    lines = [
        f"{verdict} after {_game_time(result.frames)}.",
        f"{summary['build_retrievals']:,} build retrievals, {summary['navigation_retrievals']:,} navigation "
        f"retrievals, {summary['errors']} errors, {summary['frame_ms']['mean']:.2f} ms a frame.",
    ]
    if result.adjudicated:
        lines.insert(1, "The result was beyond doubt by then; --play-out goes on to the last building.")
    if html:
        lines.append(f"Open {html} in a browser to watch it.")
    report(summary, "\n".join(lines), as_json)
    result.check_saved()


@contextmanager
def _live_page() -> Iterator["LivePage"]:
    """Yields once a browser has the page open. Only a user at a terminal has one opened for them."""
    import webbrowser
    from threading import Thread

    from broodcase.viewer.live import LivePage

    with LivePage() as live:
        warn(f"the match begins once you open {live.url}")
        if sys.stderr.isatty():
            Thread(target=webbrowser.open, args=(live.url,), daemon=True).start()
        live.wait_for_viewer()
        yield live


def _game_time(frames: int) -> str:
    return f"{clock(frames)} of game time (frame {frames:,})"
