"""Whole commands as a user runs them, start-up included, on a small job and on a large one."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from broodcase.config.bot import scripted
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.game.ids import UnitType
from broodcase.lab.bench.rows import Row
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match

_TIMED = """
import atexit, time
atexit.register(lambda: print(time.process_time()))
from broodcase.cli import main
main()
"""
_ONE_CORE = "--jobs 1 --no-resume"


def run() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield Row("--help", _seconds("--help", folder), "s")
        for what, sizes, line_for in _jobs(folder):
            small, large = (_seconds(line_for(size), folder) for size in sizes)
            yield Row(what.format(sizes[0]), small, "s")
            note = f"{large / small:.1f} times as long for {sizes[1] // sizes[0]} times the job"
            yield Row(what.format(sizes[1]), large, "s", note=note)


def _jobs(folder: Path) -> list[tuple[str, tuple[int, int], Callable[[int], str]]]:
    """What is done, the two sizes, and the command line for a size.

    The large size is ten times the usual one, but for whole matches, which merely follow one another.
    """
    fight = "dragoon-mirror"
    alike = f"--maps close {_ONE_CORE}"  # and against `idle`, as real games differ too much in length
    return [
        (
            "cases merge, {} shipped bases",
            (1, 10),
            lambda n: f"cases merge {_copies(folder, n)} --out {n}.npz",
        ),
        ("inspect, {} shipped bases in one", (1, 10), lambda n: f"inspect {n}.npz"),
        ("cases explain, the same {}", (1, 10), lambda n: f"cases explain --have nexus --cases {n}.npz"),
        ("play, the same {}", (1, 10), lambda n: f"play --cases {n}.npz"),
        ("battle, {:,} fights of 12 v 12", (100, 13_000), lambda n: f"battle {_battles(folder, n)}"),
        ("train, {:,} fights", (20, 10_000), lambda n: f"train {fight} --games {n} --score-games 1"),
        ("replay, {:,} fights", (20, 2000), lambda n: f"replay --scenario {fight} --games {n}"),
        ("view, {:,} frames", (2000, 20_000), lambda n: f"view {_traces(folder, n)}"),
        ("arena, {} matches", (1, 10), lambda n: f"arena {alike} --opponents idle --games {n}"),
        (
            "cases generate, {} rounds",
            (1, 10),
            lambda n: f"cases generate {alike} --opponents idle --builds zealot_rush --rounds {n} --force",
        ),
        (
            "experiment learning, {} matches",
            (2, 8),
            lambda n: f"experiment learning {alike} --opponent idle --runs 1 --matches {n}",
        ),
        (
            "experiment build-orders, {} games",
            (1, 4),
            lambda n: f"experiment build-orders --selectors nns --games {n} {_ONE_CORE}",
        ),
        (
            "experiment navigation, {:,} games",
            (5, 1000),
            lambda n: (
                f"experiment navigation --studies target-approximation --runs 1 --games {n} "
                f"--score-games {n} --force {_ONE_CORE}"
            ),
        ),
    ]


def _seconds(line: str, folder: Path) -> float:
    done = subprocess.run(
        [sys.executable, "-c", _TIMED, *line.split()], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"broodcase {line} failed:\n{done.stderr}")
    return float(done.stdout.split()[-1])


def _copies(folder: Path, count: int) -> str:
    """Each under its own name, since `cases merge` reads a file only once."""
    names = [f"cases{number}.npz" for number in range(count)]
    for name in names:
        (folder / name).write_bytes(SHIPPED_CASES.read_bytes())
    return " ".join(names)


def _battles(folder: Path, fights: int) -> str:
    units = [
        [UnitType.Protoss_Dragoon.name, player, 1200 + 400 * player, 800 + 40 * place, 64 + 128 * player]
        for player in (0, 1)
        for place in range(12)
    ]
    runs = [{"seed": seed} for seed in range(100)]
    layout = {"units": units, "attack_move_to": [[1600, 1020], [1200, 1020]], "runs": runs}
    battles = [{"name": f"dragoons {number}", "layouts": [layout]} for number in range(fights // len(runs))]
    (folder / "battles.json").write_text(json.dumps({"data": battles}))
    return "battles.json"


def _traces(folder: Path, frames: int) -> str:
    configs = scripted("protoss_macro"), scripted("protoss_macro")
    result = play_match(load_map("far"), configs, frame_limit=frames, record_as=("a", "b"))
    for name, recorder in zip("ab", result.recorders, strict=True):
        recorder.trace().save(folder / f"{name}.npz")
    return "a.npz b.npz"
