"""`broodcase league`: improving a case base and the bot's settings by playing."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import (
    ALL_MAPS,
    Builds,
    ConfigFile,
    GameDataFolder,
    Jobs,
    Json,
    Maps,
    RaceName,
    Scheduler,
    Seed,
    listed,
)
from broodcase.cli.output import progress, report


def league(
    out: Annotated[
        Path, Option(metavar="FOLDER", help="Where the league is kept. One that is there already goes on.")
    ] = Path("league"),
    rounds: Annotated[int, Option(min=0, max=1000, help="Play until it has had this many in all.")] = 6,
    race: RaceName = None,
    builds: Builds = "training",
    replays: Annotated[
        str | None,
        Option(help="Replays or folders of them, with commas. Their winners' openings are lines too."),
    ] = None,
    opponents: Annotated[
        str, Option(help="Builds, pools, or files of bot settings, with commas.")
    ] = "training,recorded",
    openbw: Annotated[
        Path | None, Option(metavar="FILE", help="Also play the real bots that it lists, on OpenBW.")
    ] = None,
    maps: Maps = ALL_MAPS,
    game_data: GameDataFolder = None,
    tune: Annotated[
        str | None,
        Option(
            help="The settings to vary, such as tuning.militia.odds, with commas.  [default: 13 usual ones]"
        ),
    ] = None,
    scale: Annotated[float, Option(min=0.01, max=100, help="Multiplies the matches of a round.")] = 1,
    config: ConfigFile = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    learned_micro: Annotated[
        bool,
        Option(help="Opponents that are builds have the bot's micro, or else their own, as in the arena."),
    ] = True,
    plans: Annotated[
        int | None, Option(min=0, max=1000, help="New lines to plan in a round.  [default: 9, scaled]")
    ] = None,
    real_games: Annotated[
        int | None, Option(min=0, max=1000, help="Games on OpenBW in a round.  [default: 3, scaled]")
    ] = None,
) -> None:
    """Plan lines, vary settings, play, and keep what wins. The case base is cases.npz in the folder."""
    from broodcase.config.bot import load_config
    from broodcase.config.builds import whole_build
    from broodcase.config.loading import load
    from broodcase.config.openbw import OpenBWConfig
    from broodcase.config.opponents import expand_pools, opponent_name
    from broodcase.errors import InputError
    from broodcase.lab.jobs import Pool
    from broodcase.lab.league.entrants import replayed_builds
    from broodcase.lab.league.numbers import USUAL_SETTINGS, setting_named
    from broodcase.lab.league.running import League, LeagueSetup
    from broodcase.lab.maps import maps_among
    from broodcase.viewer.league import PLOT_FILE, as_text, plot_rating

    if real_games is not None and openbw is None:
        raise InputError("--real-games does nothing without --openbw")
    bot = load_config(config, race=race)
    lines = [(opponent_name(name), whole_build(name)) for name in expand_pools(listed(builds))]
    lines += replayed_builds(map(Path, listed(replays)), bot.race) if replays is not None else []
    settings = USUAL_SETTINGS if tune is None else tuple(map(setting_named, listed(tune)))
    rivals = expand_pools(listed(opponents))
    real_bots = load(openbw, OpenBWConfig) if openbw else None
    running = League(
        out,
        LeagueSetup(
            bot,
            lines,
            rivals,
            maps_among(listed(maps)),
            seed,
            settings,
            scale,
            game_data,
            real_bots,
            learned_micro,
            plans,
            real_games,
        ),
    )
    with Pool(jobs, scheduler, resume=True) as pool, progress("League", rounds + 1) as update:
        while running.rounds < rounds:
            running.play_round(
                pool, lambda done, _: update(running.rounds + 1, f"round {running.rounds + 1}, trial {done}")
            )
            plot_rating(running.report(), out / PLOT_FILE)
    standing = running.report()
    report(standing, as_text(standing, out), as_json)
