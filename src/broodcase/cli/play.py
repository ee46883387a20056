"""`broodcase play`: one match on the embedded engine."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import ConfigFile, Html, Json, Seed
from broodcase.cli.output import progress, report
from broodcase.game.clock import clock


def play(
    map_name: Annotated[
        str, Option("--map", help="A shipped map, a YAML file or a frame-0 dump.")
    ] = "medium",
    race: Annotated[str | None, Option(help="Protoss (the default), Terran or Zerg.")] = None,
    opponent: Annotated[str, Option(help="A shipped build or a YAML file.")] = "balanced_attack",
    selector: Annotated[str | None, Option(help="rand, nns, cfs, gms, rms or cns (the default).")] = None,
    cases: Annotated[Path | None, Option(help="A build-order case base.")] = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Play one match against a scripted opponent, on the embedded engine."""
    from broodcase.config.bot import load_config, scripted
    from broodcase.lab.maps import load_map
    from broodcase.lab.match import play_match
    from broodcase.lab.viewer.page import write_page

    configs = load_config(config, race=race, selector=selector, cases=cases), scripted(opponent)
    game_map = load_map(map_name)
    with progress(f"{configs[0].race.name} v {opponent} on {game_map.name}") as update:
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
