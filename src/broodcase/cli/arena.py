"""`broodcase arena`: many matches, on the embedded engine or on a user's own OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import (
    ALL_MAPS,
    BuildName,
    CasesFile,
    ConfigFile,
    Fog,
    FrameLimit,
    GameDataFolder,
    Jobs,
    Json,
    Maps,
    PlayOut,
    PresetName,
    RaceName,
    Resume,
    Scheduler,
    Seed,
    SelectorName,
    listed,
)
from broodcase.cli.output import counting, report
from broodcase.errors import InputError
from broodcase.game.clock import LAST_FRAME


def arena(
    opponents: Annotated[
        str | None,
        Option(
            help="Builds, files of bot settings, or the pools `training`, `validation` and `recorded`,"
            " with commas.  [default: validation]"
        ),
    ] = None,
    maps: Maps = ALL_MAPS,
    game_data: GameDataFolder = None,
    games: Annotated[int, Option(min=1, max=100_000, help="How many matches.")] = 32,
    race: RaceName = None,
    build: BuildName = None,
    selector: SelectorName = None,
    preset: PresetName = None,
    cases: CasesFile = None,
    fog: Fog = True,
    frames: FrameLimit = LAST_FRAME,
    play_out: PlayOut = False,
    traces: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep the traces of each match there.")
    ] = None,
    openbw: Annotated[
        Path | None, Option(metavar="FILE", help="Play on OpenBW, with the launcher, maps and bots it lists.")
    ] = None,
    replays: Annotated[
        Path | None, Option(metavar="FOLDER", help="With --openbw, keep the replay of each match there.")
    ] = None,
    learn_to: Annotated[
        Path | None,
        Option(metavar="FILE", help="Add the matches to this case base, and play from it if it exists."),
    ] = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Play many matches against builds, other settings or real bots, and report the win rates."""
    from broodcase.config.bot import load_config
    from broodcase.config.opponents import expand_pools
    from broodcase.files import check_output_folder, user_path
    from broodcase.lab import arena as lab
    from broodcase.lab.jobs import Pool
    from broodcase.lab.maps import maps_among
    from broodcase.lab.standings import as_text, tally

    bot = load_config(config, race=race, selector=selector, cases=cases, preset=preset, build=build)
    if learn_to:
        learn_to = user_path(learn_to).absolute()
        bot = lab.learning_to(learn_to, bot)
    rules = lab.Rules(fog, frames, not play_out, traces and traces.absolute(), retains=bool(learn_to))
    if replays and not openbw:
        raise InputError("--replays needs --openbw: the embedded engine writes traces, and no replays")
    for folder in filter(None, (traces, replays)):
        check_output_folder(folder)
    if openbw:
        from broodcase.lab.openbw import arrange

        if (opponents, maps, fog) != (None, ALL_MAPS, True):
            raise InputError(f"{openbw}: it sets the opponents and maps, and OpenBW keeps the fog on")
        play_on_openbw, fixtures = arrange(openbw, bot, games, seed, rules, replays and replays.absolute())
    else:
        names = expand_pools(listed("validation" if opponents is None else opponents))
        fixtures = lab.schedule(bot, names, maps_among(listed(maps)), games, seed, rules, game_data)
    with (
        Pool(jobs, scheduler, resume, in_turn=lab.learns(fixtures)) as pool,
        counting("Playing", games) as count,
    ):
        outcomes = (
            pool.map(play_on_openbw, fixtures, count) if openbw else lab.play_all(fixtures, pool, count)
        )
        if learn_to:
            lab.learn(learn_to, bot, outcomes)
    result = tally(outcomes, in_pairs=not openbw)
    report(result, as_text(result), as_json)
