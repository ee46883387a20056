"""`broodcase play`: one match on the embedded engine."""

from pathlib import Path

from broodcase.cli.options import (
    CasesFile,
    ConfigFile,
    Html,
    Json,
    MapName,
    Opponent,
    PresetName,
    RaceName,
    Seed,
    SelectorName,
)
from broodcase.cli.output import progress, report
from broodcase.game.clock import clock


def play(
    map_name: MapName = "medium",
    race: RaceName = None,
    opponent: Opponent = "balanced_attack",
    selector: SelectorName = None,
    preset: PresetName = None,
    cases: CasesFile = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Play one match against a scripted opponent, on the embedded engine."""
    from broodcase.config.bot import load_config, scripted
    from broodcase.lab.maps import load_map
    from broodcase.lab.match import play_match
    from broodcase.viewer.page import write_page

    bot = load_config(config, race=race, selector=selector, cases=cases, preset=preset)
    configs = bot, scripted(opponent)
    game_map = load_map(map_name)
    with progress(f"{bot.race.name} v {opponent} on {game_map.name}") as update:
        result = play_match(
            game_map,
            configs,
            seed,
            watch=lambda match: update(match.number, _game_time(match.number)),
            record_as=("broodcase", Path(opponent).stem) if html else None,
        )
    if html:
        write_page([recorder.trace() for recorder in result.recorders], html)
    summary = result.summary()
    verdict = {0: "broodcase won", 1: f"{opponent} won", None: "Nobody had won"}[result.winner]
    text = (
        f"{verdict} after {_game_time(result.frames)}.\n"
        f"{summary['build_retrievals']:,} build retrievals, {summary['navigation_retrievals']:,} navigation "
        f"retrievals, {summary['errors']} errors, {summary['frame_ms']['mean']:.2f} ms a frame."
    )
    if html:
        text += f"\nOpen {html} in a browser to watch it."
    report(summary, text, as_json)


def _game_time(frames: int) -> str:
    return f"{clock(frames)} of game time (frame {frames:,})"
