"""`broodcase experiment build-orders`, `neighborhoods` and `learning`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import (
    ALL_MAPS,
    CasesFile,
    ConfigFile,
    Force,
    GameDataFolder,
    Jobs,
    Json,
    Maps,
    Opponent,
    RaceName,
    Resume,
    Scheduler,
    Seed,
    listed,
)
from broodcase.cli.output import counting, report


def build_orders(
    games: Annotated[int, Option(min=1, max=100_000, help="For each selector and kind of information.")] = 64,
    selectors: Annotated[str, Option(help="The rows to play.")] = "rand,nns,cfs,gms,rms,cns,default",
    out: Annotated[Path | None, Option(help="Also write the tables to this Markdown file.")] = None,
    race: RaceName = None,
    cases: CasesFile = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    force: Force = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Weber and Mateas's Tables 3 to 5: each selector against the validation opponents."""
    from broodcase.config.bot import load_config
    from broodcase.experiments import build_orders as lab
    from broodcase.files import check_output, replacing
    from broodcase.lab.jobs import Pool

    if out:
        check_output(out, force)
    bot = load_config(config, race=race, cases=cases)
    rows = list(dict.fromkeys(map(lab.row_named, listed(selectors))))
    total = len(rows) * len(lab.INFORMATION) * games
    learns = bot.micro.learn_to is not None
    with Pool(jobs, scheduler, resume, in_turn=learns) as pool, counting("Playing", total) as count:
        reports = lab.compare_selectors(bot, rows, games, seed, pool, count)
        text = lab.tables(reports)
        if out:
            with replacing(out) as stream:
                stream.write(f"{text}\n".encode())
    report(reports, text, as_json)


def neighborhoods(
    games: Annotated[int, Option(min=1, max=10_000, help="For each selector and kind of information.")] = 32,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Tables 3 to 5 from the paper's 36 traces, and the effect of the base's size, weighting and subsets."""
    from itertools import count as counter

    from broodcase.experiments import neighborhoods as lab
    from broodcase.lab.jobs import Pool

    done = counter(1)
    with Pool(jobs, scheduler, resume) as pool, counting("Playing", lab.task_count(games)) as count:
        result = lab.study(games, seed, pool, lambda _, latest: count(next(done), latest))
    report(result, lab.as_text(result), as_json)


def learning(
    opponent: Opponent,
    runs: Annotated[int, Option(min=1, max=1000, help="Series to play, each from no history.")] = 4,
    matches: Annotated[int, Option(min=2, max=1000, help="Matches in a series.")] = 20,
    maps: Maps = ALL_MAPS,
    game_data: GameDataFolder = None,
    race: RaceName = None,
    cases: CasesFile = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Play one opponent again and again, and compare the later matches with those of a bot that forgets."""
    from broodcase.config.bot import load_config
    from broodcase.experiments.build_orders import compare_learning, learning_text
    from broodcase.lab.jobs import Pool
    from broodcase.lab.maps import maps_among

    bot = load_config(config, race=race, cases=cases)
    with Pool(jobs, scheduler, resume) as pool, counting("Playing series", 2 * runs) as count:
        result = compare_learning(
            bot, opponent, maps_among(listed(maps)), runs, matches, seed, pool, count, game_data
        )
    report(result, learning_text(result), as_json)
