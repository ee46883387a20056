"""Measure every figure that the docs give about a shipped case base, and write it into the docs.

Each part fills the table between its two markers in one page, and notes there the digests of the bases that
it played. A test fails when a base no longer has that digest. A stopped run goes on where it was.
"""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

import typer

from broodcase import api
from broodcase.builds.cases import BuildCases
from broodcase.cli.options import Jobs
from broodcase.cli.output import counting
from broodcase.config.loading import shipped_names
from broodcase.config.scenarios import load_scenario
from broodcase.errors import unknown
from broodcase.experiments.build_orders import tables
from broodcase.files import replacing
from broodcase.lab.intervals import half_width
from broodcase.lab.jobs import Pool
from broodcase.lab.standings import percent
from broodcase.lab.tactics import training as tactics
from broodcase.navigation.tactical import TacticalCases
from broodcase.shipped import SHIPPED_BASES

DOCS = Path(__file__).parents[1] / "docs"
SEED = 1000  # nothing was trained or tuned on it
FRAME_LIMIT = 30_000
PLAIN_SETTINGS = "attack-move.yaml", "micro: {policy: attack-move}\n"
OUTDATED = "*These figures are from earlier shipped bases.*"

_BOTS_BASES = "build-orders", "fighting", "tactical"
_FIGHT_BASELINES = "attack-move", "focus-fire", "kite-script"
_MOVING_BASELINES = "straight", "potential-field"


class Runner(NamedTuple):
    """Where the games are played. Both pools keep their results until the whole script has ended."""

    pool: Pool
    in_turn: Pool  # for commands, which have their own processes
    jobs: int | None
    scale: float

    def games(self, usual: int) -> int:
        return max(2, 2 * round(usual * self.scale / 2))

    def commands(self, lines: Iterable[str]) -> list[dict[str, Any]]:
        """What each `broodcase` command prints with --json."""
        jobs = f" --jobs {self.jobs}" if self.jobs else ""
        return self.in_turn.map(_run_command, [f"{line} --seed {SEED}{jobs}" for line in lines])


def _run_command(line: str) -> dict[str, Any]:
    print(f"broodcase {line}", file=sys.stderr)
    with TemporaryDirectory() as folder:
        Path(folder, PLAIN_SETTINGS[0]).write_text(PLAIN_SETTINGS[1])
        command = [sys.executable, "-m", "broodcase", *line.split(), "--json"]
        return dict(json.loads(subprocess.check_output(command, cwd=folder)))


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))


def _won(rate: Mapping[str, Any]) -> str:
    return f"{rate['wins']} of {rate['games']}, {percent(rate)}"


def _score_scenario(task: tuple[str, str, int]) -> dict[str, Any]:
    scenario, policy, games = task
    return api.score(policy, scenario, games, SEED)


def _scenario_cell(figures: Mapping[str, Any]) -> str:
    digits = 0 if figures["score_mean"] >= 100 else 2
    score = f"{figures['score_mean']:,.{digits}f} ± {figures['score_ci95']:,.{digits}f}"
    if "win_rate" not in figures:
        return score
    return f"{score}; {percent({'win_rate': figures['win_rate'], 'ci95': figures['win_ci95']})}"


def navigation(runner: Runner) -> str:
    """Each shipped navigation base on every scenario of its kind, beside the baselines."""
    skills = {name: load_scenario(name).skill for name in shipped_names("scenarios")}
    sections = []
    for fights, baselines, usual in (True, _FIGHT_BASELINES, 500), (False, _MOVING_BASELINES, 200):
        games, names = (
            runner.games(usual),
            [name for name in skills if (skills[name] == "fighting") == fights],
        )
        tasks = [(name, policy, games) for name in names for policy in (skills[name], *baselines)]
        with counting("Scoring", len(tasks)) as count:
            cells = map(_scenario_cell, runner.pool.map(_score_scenario, tasks, count))
        rows = [
            [f"`{name}`", f"`{skills[name]}`", next(cells), *(next(cells) for _ in baselines)]
            for name in names
        ]
        sections += [
            f"`broodcase replay --scenario S --policy P --games {games} --seed {SEED}`: "
            + ("the margin, and then the games won." if fights else "targets reached, or frames survived."),
            _table(["Scenario", "Base", "Learned", *(f"`{name}`" for name in baselines)], rows),
        ]
    return "\n\n".join(sections)


def tactical(runner: Runner) -> str:
    """The shipped tactical base beside the fixed rules, all on the same fights."""
    fights = runner.games(1000)
    learned = tactics.scores(TacticalCases.load("tactical").decide, fights, SEED, runner.pool)
    rows = [["The shipped base", f"{learned.mean():+.3f} ± {half_width(learned):.3f}", ""]]
    for name, policy in tactics.BASELINES.items():
        baseline = tactics.scores(policy, fights, SEED, runner.pool)
        cells = (f"{each.mean():+.3f} ± {half_width(each):.3f}" for each in (baseline, learned - baseline))
        rows.append([name.capitalize(), *cells])
    table = _table(["Policy", "Score", "The shipped base is ahead by"], rows)
    return f"{fights:,} fights, from seed {SEED}.\n\n{table}"


def build_orders(runner: Runner) -> str:
    """The default bot through `arena`: as each race, with random retrieval, and against an expansion."""
    options = {
        "The default bot": f"--games {runner.games(64)}",
        "Any legal case, at random": f"--selector rand --games {runner.games(16)}",
        "As Terran": f"--race terran --games {runner.games(24)}",
        "As Zerg": f"--race zerg --games {runner.games(24)}",
        "Against an early expansion": f"--opponents gateway_expand --games {runner.games(8)}",
    }
    reports = runner.commands(f"arena {option} --frames {FRAME_LIMIT}" for option in options.values())
    base = BuildCases.load("build-orders").describe()
    races = ", ".join(f"{count:,} {race}" for race, count in base["cases_by_race"].items())
    runs = [[title, f"`{options[title]}`", _won(each)] for title, each in zip(options, reports, strict=True)]
    groups = [
        [f"{word} `{name}`", _won(rate)]
        for word, key in (("against", "by_opponent"), ("on", "by_map"))
        for name, rate in reports[0][key].items()
    ]
    return "\n\n".join(
        [
            f"The base has {base['cases']:,} cases ({races}) from {base['games_with_cases']:,} wins."
            f" Each row is\n`broodcase arena --frames {FRAME_LIMIT} --seed {SEED}` with its options.",
            _table(["Bot", "Options", "Won"], runs),
            _table(["The default bot", "Won"], groups),
        ]
    )


def micro(runner: Runner) -> str:
    """Whole matches of the default bot against itself with attack-move in place of the fighting base."""
    line = f"arena --opponents {PLAIN_SETTINGS[0]} --games {runner.games(32)} --frames {FRAME_LIMIT}"
    (report,) = runner.commands([line])
    lost = report["games"] - report["wins"] - report["undecided"]
    row = [_won(report), str(lost), str(report["undecided"])]
    return f"`broodcase {line} --seed {SEED}`\n\n{_table(['Won', 'Lost', 'Undecided'], [row])}"


def paper_selectors(runner: Runner) -> str:
    """The paper's Tables 3 to 5."""
    line = "experiment build-orders --selectors rand,nns,cfs,gms,rms,cns"
    line += f" --config {PLAIN_SETTINGS[0]} --games {runner.games(64)}"
    (reports,) = runner.commands([line])
    return f"`broodcase {line} --seed {SEED}`\n\n{tables(reports)}"


def learning(runner: Runner) -> str:
    """What a history gains over twenty matches against one opponent."""
    options = ["--opponent marine_all_in --maps close", "--opponent gateway_expand --maps far"]
    line = f"experiment learning --runs 3 --matches {runner.games(20)}"
    reports = runner.commands(f"{line} {option}" for option in options)
    rows = [
        [f"`{option}`", *(_won(report[key]) for key in ("first_match", "learning_on", "learning_off"))]
        for option, report in zip(options, reports, strict=True)
    ]
    table = _table(["Options", "First matches won", "Learning on", "Learning off"], rows)
    return f"`broodcase {line} --seed {SEED}`\n\n{table}"


class Part(NamedTuple):
    """One marked block of the docs, and how to measure what it says."""

    name: str
    page: str
    bases: tuple[str, ...]
    measure: Callable[[Runner], str]
    is_slow: bool = False  # it runs only when named; until then its block says if it is out of date

    def digests(self) -> str:
        """Those of the bases as they are now."""
        return " ".join(
            f"{base}={hashlib.sha256(SHIPPED_BASES[base].read_bytes()).hexdigest()[:12]}"
            for base in self.bases
        )

    def block(self) -> re.Match[str]:
        """Where it stands in its page, with the groups `digests` and `text`."""
        pattern = rf"<!-- measured {self.name}: (?P<digests>.*?) -->\n\n(?P<text>.*?)\n\n<!-- end -->"
        found = re.search(pattern, (DOCS / self.page).read_text(encoding="utf-8"), re.DOTALL)
        if found is None:
            raise LookupError(f"docs/{self.page} has lost the markers of {self.name!r}")
        return found

    def write(self, digests: str, text: str) -> None:
        old = self.block()
        block = f"<!-- measured {self.name}: {digests} -->\n\n{text}\n\n<!-- end -->"
        with replacing(DOCS / self.page) as stream:
            stream.write(f"{old.string[: old.start()]}{block}{old.string[old.end() :]}".encode())

    def mark_if_outdated(self) -> None:
        old = self.block()
        if old["digests"] != self.digests() and not old["text"].startswith(OUTDATED):
            self.write(old["digests"], f"{OUTDATED}\n\n{old['text']}")


PARTS = {
    part.name: part
    for part in (
        Part("navigation", "navigation.md", ("fighting", "navigating", "avoiding"), navigation),
        Part("tactical", "tactics.md", ("tactical",), tactical),
        Part("build-orders", "build-orders.md", _BOTS_BASES, build_orders),
        Part("micro", "navigation.md", _BOTS_BASES, micro),
        Part(
            "paper-selectors", "build-orders.md", ("build-orders", "tactical"), paper_selectors, is_slow=True
        ),
        Part("learning", "build-orders.md", _BOTS_BASES, learning, is_slow=True),
    )
}


def main(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.  [default: all but the last two]")
    ] = None,
    scale: Annotated[float, typer.Option(min=0, help="Play this many times the usual games.")] = 1,
    jobs: Jobs = None,
) -> None:
    """Measure the shipped case bases, and write the figures into the docs."""
    for name in set(parts or ()) - set(PARTS):
        raise typer.BadParameter(str(unknown("part", name, PARTS)))
    for part in PARTS.values():
        part.block()  # fail now, not after the games, if its markers are gone
        if part.is_slow:
            part.mark_if_outdated()
    with Pool(jobs, resume=True) as pool, Pool(1, resume=True) as in_turn:
        for part in PARTS.values():
            if part.name in parts if parts else not part.is_slow:
                part.write(part.digests(), text := part.measure(Runner(pool, in_turn, jobs, scale)))
                print(f"docs/{part.page}:\n\n{text}\n")


if __name__ == "__main__":
    typer.run(main)
