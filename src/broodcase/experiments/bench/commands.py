"""Whole commands as a user runs them, start-up included, on a small job and on a large one."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from broodcase.experiments.bench import inputs
from broodcase.experiments.bench.rows import Row
from broodcase.ladder.runtime import bits_of
from broodcase.replays.rep import find_replays

_TIMED = """
import atexit, os
atexit.register(lambda: print(sum(os.times()[:4])))
from broodcase.cli import main
main()
"""
_ONE_CORE = "--jobs 1 --no-resume"


class Workload(NamedTuple):
    what: str
    sizes: tuple[int, int]  # the second is ten times the usual one, but for whole matches
    line: Callable[[int], str]  # the command, for a size
    partners: tuple[Callable[[int], str], ...] = ()  # those that must run beside it


def run() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield Row("--help", _seconds(folder, "--help"), "s")
        for job in (*_jobs(folder), *_jobs_on_supplied_files(folder)):
            yield from _rows(folder, job)


def _rows(folder: Path, job: Workload) -> Iterator[Row]:
    what, (few, many), lines = job.what, job.sizes, (job.line, *job.partners)
    small, large = (_seconds(folder, *(line(size) for line in lines)) for size in job.sizes)
    yield Row(what.format(few), small, "s")
    note = f"{large / small:.1f} times as long for {many // few} times the job"
    yield Row(what.format(many), large, "s", note=note)


def _jobs(folder: Path) -> Iterator[Workload]:
    yield Workload(
        "cases merge, {} shipped bases",
        (1, 10),
        lambda n: f"cases merge {inputs.copies(folder, n)} --out {n}.npz",
    )
    yield Workload("inspect, {} shipped bases in one", (1, 10), "inspect {}.npz".format)
    yield Workload("cases explain, the same {}", (1, 10), "cases explain --have nexus --cases {}.npz".format)
    yield Workload("cases diff, the same {}", (1, 10), "cases diff {0}.npz {0}.npz".format)
    yield Workload("play, the same {}", (1, 10), "play --cases {}.npz".format)
    yield Workload(
        "battle, {:,} fights of 12 v 12", (100, 13_000), lambda n: f"battle {inputs.battles(folder, n)}"
    )
    yield Workload(
        "train, {:,} fights", (20, 10_000), "train dragoon-mirror --games {} --score-games 1".format
    )
    yield Workload("replay, {:,} fights", (20, 2000), "replay --scenario dragoon-mirror --games {}".format)
    fighters = "fighting fighting --scenario dragoon-mirror"
    yield Workload("cases diff, {:,} fights", (2, 200), lambda n: f"cases diff {fighters} --games {n}")
    one_run = f"--runs 1 --checkpoints 0 --baselines attack-move --force {_ONE_CORE}"
    yield Workload(
        "study, a run of {:,} fights",
        (20, 10_000),
        lambda n: f"study vulture-v-3-zealots {one_run} --games {n} --score-games {n // 5}",
    )
    yield Workload(
        "tuning, {} numbers set", (1, 100), lambda n: f"tuning --config {inputs.tuning(folder, n)}"
    )
    yield Workload("view, {:,} frames", (2000, 20_000), lambda n: f"view {inputs.traces(folder, n)}")
    yield Workload("inspect, the same {:,}", (2000, 20_000), lambda n: f"inspect {inputs.traces(folder, n)}")

    table = f"--table broodcase_bench_{os.getpid()}"
    serve, connect = f"serve {table} --frames 2000 --games {{}}", f"connect {table} --wait 60 --games {{}}"
    yield Workload("serve, {} games of 2,000 frames", (1, 10), serve.format, (connect.format,))
    yield Workload("connect, the same {}", (1, 10), connect.format, (serve.format,))
    both, second = f"{serve} --opponent client --opponent-{table[2:]}_2", connect.replace(table, f"{table}_2")
    yield Workload("serve to two clients, the same {}", (1, 10), both.format, (connect.format, second.format))

    alike = f"--maps close {_ONE_CORE}"  # and against `idle`, as real games differ too much in length
    yield Workload("arena, {} matches", (1, 10), lambda n: f"arena {alike} --opponents idle --games {n}")
    yield Workload(
        "cases generate, {} rounds",
        (1, 10),
        lambda n: f"cases generate {alike} --opponents idle --builds zealot_rush --rounds {n} --force",
    )
    yield Workload(
        "experiment learning, {} matches",
        (2, 8),
        lambda n: f"experiment learning {alike} --opponent idle --runs 1 --matches {n}",
    )
    yield Workload(
        "experiment build-orders, {} games",
        (1, 4),
        lambda n: f"experiment build-orders --selectors nns --games {n} {_ONE_CORE}",
    )
    study = f"experiment navigation --studies target-approximation --runs 1 --force {_ONE_CORE}"
    yield Workload(
        "experiment navigation, {:,} games", (5, 1000), lambda n: f"{study} --games {n} --score-games {n}"
    )


def _jobs_on_supplied_files(folder: Path) -> Iterator[Workload]:
    if replays := inputs.supplied("BROODCASE_REPLAYS"):
        files = find_replays([replays])
        yield Workload(
            "cases import, {:,} replays",
            (10, 3000),
            lambda n: f"cases import {inputs.replays(folder, files, n)} --jobs 1 --force",
        )
    if maps := inputs.supplied("BROODCASE_MAPS"):
        brief = f"--opponents idle --frames 24 {_ONE_CORE}"
        yield Workload(
            "arena, the first second on {} map files",
            (2, 40),
            lambda n: f"arena --maps {inputs.maps(folder, maps, n)} --games {2 * n} {brief}",
        )
    if measured := inputs.supplied("BROODCASE_MEASUREMENTS"):
        yield Workload(
            "experiment fidelity, {:,}% of the cases",
            (10, 1000),
            lambda n: f"experiment fidelity {inputs.measurements(folder, measured, n)}",
        )
    if python := inputs.supplied("BROODCASE_WINDOWS_PYTHON"):
        parts = shlex.join(["--python", str(python), "--bwapi", str(python.with_name("BWAPI.dll"))])
        bits = bits_of(python / "python.exe")
        yield Workload(
            "bundle, {} shipped bases in one",
            (1, 10),
            lambda n: f"bundle {parts} --bits {bits} --config {inputs.config(folder, f'{n}.npz')} --force",
        )


def _seconds(folder: Path, line: str, *partners: str) -> float:
    """The CPU time of the first command, and of any programs that it runs."""
    commands = [[sys.executable, "-c", _TIMED, *shlex.split(each)] for each in (line, *partners)]
    with ExitStack() as running:
        for command in commands[1:]:
            quiet = subprocess.DEVNULL
            partner = running.enter_context(subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet))
            running.callback(partner.terminate)
        done = subprocess.run(commands[0], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"broodcase {line} failed:\n{done.stderr}")
    return float(done.stdout.split()[-1])
