"""Tables 3 to 5 of Weber and Mateas, and the test of learning from match to match."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from broodcase.config.arena import MAPS
from broodcase.config.bot import BotConfig
from broodcase.config.strategy import HistoryFolders
from broodcase.errors import InputError
from broodcase.game.names import one_of
from broodcase.lab import arena
from broodcase.lab.arena import FRAME_LIMIT, Fixture, Rules
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.standings import percent, tally, win_rate

# The validation builds that stand in for the paper's opponents.
ROLES = {
    "gateway_army": "Land Attack",
    "five_pool": "Soldier's Rush",
    "mech_push": "Knight's Rush",
    "fast_dark_templar": "Fast Ogre",
}
# The paper's win rates in percent: with perfect and imperfect information, by opponent, and by map.
PAPER = {
    "rand": ((31, 19), (62, 12, 0, 0), (25, 25, 25, 0)),
    "nns": ((69, 50), (62, 62, 38, 38), (62, 12, 88, 25)),
    "cfs": ((56, 44), (100, 50, 12, 12), (38, 50, 50, 38)),
    "gms": ((44, 41), (75, 50, 25, 12), (50, 12, 62, 38)),
    "rms": ((50, 47), (88, 62, 25, 12), (50, 50, 62, 25)),
    "cns": ((75, 66), (100, 75, 50, 38), (75, 62, 75, 50)),
}
row_named = one_of("selector", (*PAPER, "default"))
INFORMATION = {"perfect": False, "imperfect": True}  # whether the bot is under fog


def _with_strategy(bot: BotConfig, **changes: object) -> BotConfig:
    return bot.model_copy(update={"strategy": bot.strategy.model_copy(update=changes)})


def _refuse_build_and_history(bot: BotConfig) -> None:
    if build := bot.strategy.build:
        raise InputError(
            f"this experiment measures retrieval, but `strategy.build` makes the bot follow {build}"
        )
    if bot.strategy.history != HistoryFolders():
        raise InputError(
            "this experiment starts without a history; take `strategy.history` out of the settings"
        )


def compare_selectors(
    bot: BotConfig, rows: Sequence[str], games: int, seed: int, pool: Pool, on_result: Progress | None = None
) -> dict[str, dict[str, Any]]:
    """An arena report for each selector, with and without fog, all on the same opponents, maps and seeds."""
    _refuse_build_and_history(bot)
    if (bot.strategy.selector, bot.strategy.preset) != ("cns", "default"):
        raise InputError(
            "--selectors chooses the rows; take `strategy.selector` and `preset` out of the settings"
        )
    matches = arena.schedule(bot, list(ROLES), MAPS, games, seed)
    fixtures = []
    for row in rows:
        selector, preset = ("cns", "default") if row == "default" else (row, "paper")
        player = _with_strategy(bot, selector=selector, preset=preset)
        for fog in INFORMATION.values():
            fixtures += [match._replace(bot=player, rules=Rules(fog, FRAME_LIMIT)) for match in matches]
    outcomes = arena.play_all(fixtures, pool, on_result)
    reports = (tally(outcomes[first : first + games]) for first in range(0, len(outcomes), games))
    return {row: {information: next(reports) for information in INFORMATION} for row in rows}


def tables(reports: Mapping[str, Mapping[str, Any]]) -> str:
    """Markdown. Each cell is our win rate, its 95% interval, and the paper's figure in brackets."""
    titles = {
        "Table 3: by information": [name.capitalize() for name in INFORMATION],
        "Table 4: by opponent, under fog": [f"{build} [{role}]" for build, role in ROLES.items()],
        "Table 5: by map, under fog": list(MAPS),
    }
    lines = []
    for number, (title, columns) in enumerate(titles.items()):
        lines += [
            f"**{title}**",
            "",
            f"| Selector | {' | '.join(columns)} |",
            "| --- " * (len(columns) + 1) + "|",
        ]
        for row, report in reports.items():
            fogged = report["imperfect"]
            rates = (report.values(), map(fogged["by_opponent"].get, ROLES), map(fogged["by_map"].get, MAPS))
            cells = [
                (percent(rate) if rate else "no games")
                + (f" [{PAPER[row][number][i]}]" if row in PAPER else "")
                for i, rate in enumerate(rates[number])
            ]
            lines.append(f"| {row} | {' | '.join(cells)} |")
        lines.append("")
    order = sorted(reports, key=lambda row: -reports[row]["imperfect"]["win_rate"])
    return "\n".join([*lines, f"Under fog, from best to worst: {', '.join(order)}."])


def compare_learning(
    bot: BotConfig,
    opponent: str,
    maps: Sequence[str],
    runs: int,
    matches: int,
    seed: int,
    pool: Pool,
    on_result: Progress | None = None,
    game_data: Path | None = None,
) -> dict[str, Any]:
    """Series of matches that start with no history. The later half is also played with learning off."""
    _refuse_build_and_history(bot)
    fixtures = arena.schedule(
        bot, [opponent], maps, runs * matches, seed, Rules(frame_limit=FRAME_LIMIT), game_data
    )
    if arena.learns(fixtures):
        raise InputError(
            "each series must start afresh, so neither bot can have `learn_to` or `history.write`"
        )
    series = [fixtures[first : first + matches] for first in range(0, len(fixtures), matches)]
    half = matches // 2
    tasks = [(one, True) for one in series] + [(one[half:], False) for one in series]
    results = [result["outcomes"] for result in pool.map(_play_series, tasks, on_result)]
    learning, fixed = results[:runs], results[runs:]
    return {
        "first_match": win_rate([one[0] for one in learning]),
        "learning_on": win_rate([outcome for one in learning for outcome in one[half:]]),
        "learning_off": win_rate([outcome for one in fixed for outcome in one]),
        "series": [[{"won": outcome["won"], "line": outcome["line"]} for outcome in one] for one in learning],
    }


def learning_text(report: Mapping[str, Any]) -> str:
    titles = {"first_match": "First match", "learning_on": "Later half", "learning_off": "Without learning"}
    series = ["".join("W" if match["won"] else "-" for match in one) for one in report["series"]]
    return "\n".join([*series, *(f"{title:<18}{percent(report[key])}" for key, title in titles.items())])


def _play_series(task: tuple[list[Fixture], bool]) -> dict[str, Any]:
    fixtures, learns = task
    with TemporaryDirectory() as folder:
        history = HistoryFolders(write=Path(folder) if learns else None)
        return {
            "outcomes": [arena.play(f._replace(bot=_with_strategy(f.bot, history=history))) for f in fixtures]
        }
