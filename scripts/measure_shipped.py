"""Measure every figure that the docs give about a shipped case base, and write it into the docs.

Each part fills the table between its two markers in one page, and notes there the digests of the bases that
it played. A test fails when a base no longer has that digest. A stopped run goes on where it was.
"""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
import yaml

from broodcase.builds.cases import BuildCases
from broodcase.cli.options import Jobs
from broodcase.cli.output import counting
from broodcase.config.bot import steered
from broodcase.config.builds import builds_in, load_build
from broodcase.config.learned import with_learned
from broodcase.config.loading import shipped_names
from broodcase.config.scenarios import load_scenario
from broodcase.errors import unknown
from broodcase.experiments import neighborhoods
from broodcase.files import replacing
from broodcase.game.ids import Race
from broodcase.lab.intervals import half_width
from broodcase.lab.jobs import Pool
from broodcase.lab.standings import percent
from broodcase.lab.tactics import fitting
from broodcase.lab.tactics import training as tactics
from broodcase.lab.training import lessons
from broodcase.lab.training.even_fights import FIGHT_SCRIPTS
from broodcase.navigation import matchups
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.matchups import Matchups
from broodcase.navigation.tactical import TacticalCases
from broodcase.shipped import SHIPPED_BASES

DOCS = Path(__file__).parents[1] / "docs"
SEED = 1000  # nothing was trained or tuned on it
FRAME_LIMIT = 30_000
RIVAL_POLICIES = "attack-move", "full-micro"  # each command finds a POLICY.yaml that sets `micro.policy`
FIRST_TEACHERS = "gateway_expand", "zealots_then_dragoons", "one_gate_dragoons", "dark_templar_rush"
OUTDATED = "*These figures are from earlier shipped bases.*"

_FILES = SHIPPED_BASES | {"matchups": matchups.SHIPPED}
_BOTS_BASES = "build-orders", "fighting", "tactical", "matchups"
_FIGHTS = (
    *("m5v5", "d2z3", "m15v16", "w15v17", "goliaths-v-dragoons", "dragoon-mirror", "dragoons-v-marines"),
    *(
        "vulture-v-3-zealots",
        "4-dragoons-v-6-zealots",
        "zealots-hold-a-choke",
        "fighting-retreat",
        "skirmishes",
    ),
)
_HELD_OUT = "held-out-fights"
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
        for policy in RIVAL_POLICIES:
            Path(folder, f"{policy}.yaml").write_text(f"micro: {{policy: {policy}}}\n")
        for build in _teachers():
            Path(folder, f"{build}.yaml").write_text(_in_the_bots_hands(build))
        command = [sys.executable, "-m", "broodcase", *line.split(), "--json"]
        return dict(json.loads(subprocess.check_output(command, cwd=folder)))


def _teachers() -> list[str]:
    """The hand-written builds for Protoss against Protoss. Each command finds a BUILD.yaml for each."""
    builds = {name: load_build(name) for name in builds_in("training")}
    return [name for name, it in builds.items() if it.race == Race.Protoss and it.is_meant_for(Race.Protoss)]


def _in_the_bots_hands(build: str) -> str:
    """The settings of the default bot, tuned numbers included, but following a build."""
    tuned = with_learned(
        steered(build), BuildCases.load("build-orders").learned.settings.get(Race.Protoss, {})
    )
    return yaml.safe_dump(tuned.model_dump(mode="json", exclude_unset=True))


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))


def _won(rate: Mapping[str, Any]) -> str:
    return f"{rate['wins']} of {rate['games']}, {percent(rate)}"


class _Games(NamedTuple):
    """Games of a shipped scenario, or of just one of its `forces`, by a baseline or a shipped base."""

    scenario: str
    forces: int | None
    policy: str
    games: int
    seed: int = SEED


def _score(task: _Games) -> dict[str, Any]:
    scenario = load_scenario(task.scenario)
    if task.forces is not None:
        scenario = scenario.model_copy(update={"forces": (scenario.forces[task.forces],)})
    player = NavigationCases.load(task.policy) if task.policy in SHIPPED_BASES else task.policy
    return lessons.summary(lessons.score(player, scenario, task.games, task.seed), scenario)


def _scores(runner: Runner, tasks: Sequence[_Games]) -> Iterator[dict[str, Any]]:
    with counting("Scoring", len(tasks)) as count:
        return iter(runner.pool.map(_score, tasks, count))


def _best_scripts(
    runner: Runner, fights: Sequence[tuple[str, int | None]]
) -> list[tuple[str, dict[str, Any]]]:
    """Each fight's best script and its figures. All play a heat on other seeds, and the best two a final."""
    heats = _scores(
        runner, [_Games(*f, name, runner.games(24), SEED + 1) for f in fights for name in FIGHT_SCRIPTS]
    )
    finalists = []
    for _ in fights:
        means = {name: next(heats)["score_mean"] for name in FIGHT_SCRIPTS}
        finalists.append(sorted(means, key=means.__getitem__)[-2:])
    tasks = [
        _Games(*f, name, runner.games(200)) for f, two in zip(fights, finalists, strict=True) for name in two
    ]
    finals = _scores(runner, tasks)
    return [
        max(((name, next(finals)) for name in two), key=lambda pair: pair[1]["score_mean"])
        for two in finalists
    ]


def _scenario_cell(figures: Mapping[str, Any]) -> str:
    digits = 0 if figures["score_mean"] >= 100 else 2
    score = f"{figures['score_mean']:,.{digits}f} ± {figures['score_ci95']:,.{digits}f}"
    if "win_rate" not in figures:
        return score
    return f"{score}; {percent({'win_rate': figures['win_rate'], 'ci95': figures['win_ci95']})}"


def navigation(runner: Runner) -> str:
    """The shipped bases for units that only move, on every scenario of their kind, beside the baselines."""
    skills = {name: load_scenario(name).skill for name in shipped_names("scenarios")}
    games, names = runner.games(200), [name for name in skills if skills[name] != "fighting"]
    tasks = [
        _Games(name, None, policy, games) for name in names for policy in (skills[name], *_MOVING_BASELINES)
    ]
    cells = map(_scenario_cell, _scores(runner, tasks))
    rows = [[f"`{name}`", f"`{skills[name]}`", *islice(cells, 1 + len(_MOVING_BASELINES))] for name in names]
    table = _table(["Scenario", "Base", "Learned", *(f"`{name}`" for name in _MOVING_BASELINES)], rows)
    command = f"broodcase replay --scenario S --policy P --games {games} --seed {SEED}"
    return f"`{command}`: targets reached, or frames survived.\n\n{table}"


def fights(runner: Runner) -> str:
    """The shipped fighting base on the shipped fights, beside attack-move and the best script."""
    games = runner.games(200)
    tasks = [_Games(name, None, policy, games) for name in _FIGHTS for policy in ("fighting", "attack-move")]
    cells, best = (
        map(_scenario_cell, _scores(runner, tasks)),
        _best_scripts(runner, [(f, None) for f in _FIGHTS]),
    )
    rows = [
        [f"`{name}`", next(cells), next(cells), _scenario_cell(figures), f"`{script}`"]
        for name, (script, figures) in zip(_FIGHTS, best, strict=True)
    ]
    table = _table(["Scenario", "The shipped base", "`attack-move`", "The best script", "Which"], rows)
    command = f"broodcase replay --scenario S --policy P --games {games} --seed {SEED}"
    return f"`{command}`: the margin, and then the games won.\n\n{table}"


def held_out(runner: Runner) -> str:
    """The shipped fighting base beside each fight's best script, on types and sizes that it never met."""
    games, each = runner.games(200), [(_HELD_OUT, n) for n in range(len(load_scenario(_HELD_OUT).forces))]
    learned = list(_scores(runner, [_Games(*fight, "fighting", games) for fight in each]))
    scripted = [figures for _, figures in _best_scripts(runner, each)]
    row = []
    for key, form in ("score_mean", "+.3f"), ("win_rate", ".0%"):
        row += [f"{np.mean([figures[key] for figures in side]):{form}}" for side in (learned, scripted)]
    leads = np.array(
        [ours["score_mean"] - its["score_mean"] for ours, its in zip(learned, scripted, strict=True)]
    )
    return (
        f"{len(each)} fights of {games} games, from seed {SEED}. The interval is across fights.\n\n"
        + _table(
            ["", "The shipped base", "Each fight's best script"], [["Margin", *row[:2]], ["Won", *row[2:]]]
        )
        + f"\n\nThe base leads by **{leads.mean():+.3f} ± {half_width(leads):.3f}**. It is ahead in"
        f" {(leads > 0).sum()} fights, by up to {leads.max():.2f}, and more than 0.05 behind in"
        f" {(leads < -0.05).sum()}; its least lead is {leads.min():+.2f}."
    )


def tactical(runner: Runner) -> str:
    """The forecast beside the plain rule, and the tactical base beside the fixed rules."""
    battles, fights = runner.games(3000), runner.games(2000)
    named = fitting.winners_named(Matchups.shipped(), fitting.scoring_battles(battles, SEED, runner.pool))
    rates = [f"{each.mean():.1%} ± {half_width(each):.1%}" for each in named]
    forecasts = _table(
        ["Estimate", "Winners named"], zip(("The forecast", "The plain rule"), rates, strict=True)
    )
    learned = tactics.scores(
        tactics.Contender(TacticalCases.load("tactical").decide), fights, SEED, runner.pool
    )
    rows = [["The shipped base", f"{learned.mean():+.3f} ± {half_width(learned):.3f}", ""]]
    for name, contender in tactics.BASELINES.items():
        baseline = tactics.scores(contender, fights, SEED, runner.pool)
        cells = (f"{each.mean():+.3f} ± {half_width(each):.3f}" for each in (baseline, learned - baseline))
        rows.append([name.capitalize(), *cells])
    table = _table(["Policy", "Score", "The shipped base is ahead by"], rows)
    near = f"{battles:,} battles whose plain odds are between 1:2 and 2:1."
    return f"{fights:,} fights, from seed {SEED}.\n\n{table}\n\n{near}\n\n{forecasts}"


def build_orders(runner: Runner) -> str:
    """The default bot through `arena`: as each race, and beside other selectors on the same cases."""
    options = {
        "The default": f"--games {runner.games(200)}",
        "`nns`": f"--selector nns --games {runner.games(200)}",
        "`cfs`": f"--selector cfs --games {runner.games(200)}",
        "As Terran": f"--race terran --games {runner.games(100)}",
        "As Zerg": f"--race zerg --games {runner.games(100)}",
    }
    reports = runner.commands(f"arena {option} --frames {FRAME_LIMIT}" for option in options.values())
    base = BuildCases.load("build-orders").describe()
    races = ", ".join(f"{count:,} {race}" for race, count in base["cases_by_race"].items())
    runs = [[title, f"`{options[title]}`", _won(each)] for title, each in zip(options, reports, strict=True)]
    groups = [
        [f"{word} `{name}`", *(f"{it[key][name]['wins']} of {it[key][name]['games']}" for it in reports)]
        for word, key in (("against", "by_opponent"), ("on", "by_map"))
        for name in reports[-1][key]
    ]
    return "\n\n".join(
        [
            f"The base has {base['cases']:,} cases ({races}) from {base['games_with_cases']:,} games."
            f" Each row is\n`broodcase arena --frames {FRAME_LIMIT} --seed {SEED}` with its options.",
            _table(["Bot", "Options", "Won"], runs),
            _table(["Won", *options], groups),
        ]
    )


def teachers(runner: Runner) -> str:
    """The default bot against the hand-written builds, played with its own micro, tactics and settings."""
    others = [name for name in _teachers() if name not in FIRST_TEACHERS]
    groups = {FIRST_TEACHERS: runner.games(24), tuple(others): runner.games(8)}
    files = (",".join(f"{name}.yaml" for name in names) for names in groups)
    reports = runner.commands(
        f"arena --opponents {its} --games {each * len(names)} --frames {FRAME_LIMIT}"
        for its, (names, each) in zip(files, groups.items(), strict=True)
    )
    rows = []
    for title, report in zip(("these four", "these others"), reports, strict=True):
        rows += [[f"`{Path(name).stem}`", _won(rate)] for name, rate in report["by_opponent"].items()]
        rows.append([f"**All of {title}**", f"**{_won(report)}**"])
    command = f"broodcase arena --opponents BUILD.yaml,... --frames {FRAME_LIMIT} --seed {SEED}"
    return f"`{command}`\n\n{_table(['Against', 'Won'], rows)}"


def micro(runner: Runner) -> str:
    """Whole matches of the default bot against itself with a script in place of the fighting base."""
    options = f"--games {runner.games(100)} --frames {FRAME_LIMIT}"
    reports = runner.commands(f"arena --opponents {policy}.yaml {options}" for policy in RIVAL_POLICIES)
    rows = [
        [f"`{policy}`", _won(it), str(it["games"] - it["wins"] - it["undecided"]), str(it["undecided"])]
        for policy, it in zip(RIVAL_POLICIES, reports, strict=True)
    ]
    table = _table(["Its own settings, but with", "Won", "Lost", "Undecided"], rows)
    return f"`broodcase arena --opponents POLICY.yaml {options} --seed {SEED}`\n\n{table}"


def paper_selectors(runner: Runner) -> str:
    """The paper's Tables 3 to 5 under its own protocol, and one change to its selector at a time."""
    line = f"experiment neighborhoods --games {runner.games(32)}"
    (report,) = runner.commands([line])
    return f"`broodcase {line} --seed {SEED}`\n\n{neighborhoods.as_text(report)}"


def learning(runner: Runner) -> str:
    """What a history gains over twenty matches, against the validation opponents that win most often."""
    options = [
        "--race zerg --opponent marines_and_vessels",
        "--race terran --opponent storm_and_reavers",
        "--race zerg --opponent gateway_army",
    ]
    line = f"experiment learning --runs 2 --matches {runner.games(20)}"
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
            f"{base}={hashlib.sha256(_FILES[base].read_bytes()).hexdigest()[:12]}" for base in self.bases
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
        Part("navigation", "navigation.md", ("navigating", "avoiding"), navigation),
        Part("fights", "fighting.md", ("fighting",), fights),
        Part("held-out", "fighting.md", ("fighting",), held_out),
        Part("tactical", "tactics.md", ("tactical", "matchups"), tactical),
        Part("build-orders", "build-orders.md", _BOTS_BASES, build_orders),
        Part("teachers", "build-orders.md", _BOTS_BASES, teachers),
        Part("micro", "fighting.md", _BOTS_BASES, micro),
        Part("paper-selectors", "build-orders.md", ("tactical", "matchups"), paper_selectors, is_slow=True),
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
