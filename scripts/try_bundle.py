"""Make 64-bit bundles, start them under Wine just as each ladder does, and check that they play.

    micromamba create -y -p winpy --platform win-64 -c conda-forge python=3.11
    python scripts/try_bundle.py winpy

Four whole matches are played against `broodcase serve`, through the Windows pipe and shared memory:

- As on BASIL: the zip is unpacked into AI/, and the bot's output goes to a file. The bot has the example's
  worker harassment in place of its tactics.
- As under AIIDE's manager: the folder is copied, and the output goes to a pipe that nobody reads. The bot has
  a manager that prints and fails on every run, and both matches are in one round.

Each is started once from run_proxy.bat and once from the .exe. Further options go to `serve`.
It needs Linux, `wine` and pip's index.
"""

import argparse
import hashlib
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO, Any

from ladders import Aiide, Basil, Ladder, megabytes_in

from broodcase.bot.units.micro_cases import MicroCases
from broodcase.builds.history import History
from broodcase.bwapi.link import Disconnected, connect
from broodcase.bwapi.protocol import memory_name
from broodcase.config.bot import load_config
from broodcase.config.micro import MicroConfig
from broodcase.ladder import bundle

SERVE = sys.executable, "-m", "broodcase", "serve", "--json", "--map", "close", "--opponent", "four_pool"
HARASSMENT = Path(__file__).resolve().parents[1] / "examples" / "worker_harassment.py"
FAILING_MANAGER = """
from broodcase.bot.manager import Manager

class Failing(Manager):
    def run(self, board):
        print("It writes far more than a pipe holds. " * 10, flush=True)
        raise RuntimeError("it always does")
"""
_NOT_EMBEDDED = {"site-packages", "test", "idlelib", "tkinter", "ensurepip", "turtledemo", "__pycache__"}
_SUPPORT_DLLS = (
    "ffi-*.dll",
    "libbz2.dll",
    "liblzma.dll",
    "libexpat.dll",
    "libcrypto*.dll",
    "libssl*.dll",
    "zlib*.dll",
)


def embeddable_from(conda: Path, work: Path) -> Path:
    """conda-forge's Python in the shape of python.org's embeddable zip: flat, with its library zipped."""
    with zipfile.ZipFile(work / "embeddable.zip", "w") as archive:
        patterns = "python.exe", "python3*.dll", "vcruntime*.dll", "DLLs/*.pyd"
        for pattern in *patterns, *(f"Library/bin/{dll}" for dll in _SUPPORT_DLLS):
            for path in conda.glob(pattern):
                archive.write(path, path.name)
        name = next(conda.glob("python3[0-9]*.dll")).with_suffix(".zip").name
        with zipfile.PyZipFile(str(work / name), "w", zipfile.ZIP_DEFLATED) as library:
            for path in sorted((conda / "Lib").iterdir()):
                if path.name not in _NOT_EMBEDDED and (path.is_dir() or path.suffix == ".py"):
                    library.writepy(str(path), filterfunc=lambda found: "tests" not in Path(found).parts[-2:])
        archive.write(work / name, name)
    return work / "embeddable.zip"


def make_bundle(work: Path, name: str, python: Path, managers: dict[str, Any]) -> bundle.Bundle:
    """BWAPI.dll is only loaded by the game, so a stand-in is passed off as a release."""
    (dll := work / "BWAPI.dll").write_bytes(stand_in := b"stands in for BWAPI.dll")
    bundle.BWAPI_MD5[hashlib.md5(stand_in).hexdigest()] = "4.4.0"
    (settings := work / "bot.yaml").write_text(
        json.dumps({"micro": {"learn_to": "mine.npz"}, "managers": managers})
    )
    return bundle.make_bundle(work / "dist", name, load_config(settings), python, dll, bits=64)


def play(game: Path, launch: list[str], output: IO[bytes] | int, serve_options: list[str]) -> dict[str, Any]:
    """Start the bot and then the game, as ladders do, and return the server's result."""
    with ExitStack() as running:

        def start(*command: str | Path, **streams: Any) -> subprocess.Popen[bytes]:
            process = running.enter_context(subprocess.Popen(command, cwd=game, bufsize=0, **streams))
            running.callback(process.terminate)
            return process

        bot = start("wine", *launch, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        server = start(*SERVE, "--table", f"try_bundle_{os.getpid()}", *serve_options, stdout=subprocess.PIPE)
        memory = Path("/dev/shm", memory_name(server.pid))
        while not (memory.exists() and memory.stat().st_size):
            check(server.poll() is None, "the server did not start")
            time.sleep(0.1)
        relay = start(
            *("wine", "bwapi-data/AI/python/python.exe", "-B"),
            *(Path(__file__).resolve().with_name("wine_relay.py"), memory),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
        assert relay.stdin
        assert server.stdout

        def expect(signal: bytes, otherwise: str) -> None:
            assert relay.stdout
            if not select.select([relay.stdout], [], [], 120)[0] or relay.stdout.read(1) != signal:
                time.sleep(1)  # for a bot that has crashed to finish its traceback
                said = b"".join(path.read_bytes() for path in game.glob("bwapi-data/write/console.txt"))
                check(False, f"{otherwise}. Its console ends:\n{said[-3000:].decode(errors='replace')}")

        expect(b"L", "the relay did not start")
        expect(b"C", "the bot did not connect")
        with closing(connect(print, pid=server.pid, timeout_seconds=60)) as link, suppress(Disconnected):
            while True:
                link.receive()
                relay.stdin.write(b"T")
                expect(b"T", "the bot blocked, or left during the match")
                link.send()
        relay.stdin.close()
        check(bot.wait(120) == 0, "the bot did not end cleanly")
        (result,) = json.load(server.stdout)
    return dict(result)


def ladder_match(ladder: Ladder, game: Path, program: str, serve_options: list[str]) -> dict[str, Any]:
    """One match, from the bot's folder on the ladder and back to it."""
    ladder.set_up(game)
    before, write = files_in(game), game / "bwapi-data" / "write"
    path = game / "bwapi-data" / "AI" / program
    if isinstance(ladder, Basil):
        with game.with_name("bot.log").open("ab") as output:
            launch = ["cmd", "/c", str(path)] if path.suffix == ".bat" else [str(path)]
            result = play(game, launch, output, serve_options)
    else:
        folder = "Z:" + str(game).replace("/", "\\")
        line = rf"cd {folder} & {folder}\bwapi-data\AI\{program}"
        result = play(game, ["cmd", "/c", *line.split()], subprocess.PIPE, serve_options)

    changed = {path for path, _ in files_in(game).items() ^ before.items()}
    check(all(path.parent == write for path in changed), f"it wrote outside {write.name}: {changed}")
    check(any(write.glob("match-*.npz")), "it left no trace")
    log = next(write.glob("match-*.log")).read_text(encoding="utf-8")
    summary = json.loads(log.rpartition("Result: ")[2])
    check(result["won"] is not None, "the match was not played to its end")
    check(summary["won"] == result["won"] and not summary["unsaved"], f"its log says:\n{log}")
    check(summary["build_retrievals"] > 0, "it retrieved no case")
    is_meant_to_fail = isinstance(ladder, Aiide)
    check(summary["errors"] > 100 if is_meant_to_fail else summary["errors"] == 0, f"its log says:\n{log}")
    ladder.collect(game)
    figures = {key: summary[key] for key in ("opponent", "errors", "frame_ms")}
    console_bytes = (write / "console.txt").stat().st_size
    shutil.rmtree(game)
    return {
        "ladder": type(ladder).__name__,
        "program": program,
        **result,
        **figures,
        "console_bytes": console_bytes,
    }


def check_kept(ladder: Ladder, opponent: str, matches: int) -> None:
    ladder.end_round()
    read = ladder.home / "read"
    learned = MicroCases(MicroConfig(learn_to=ladder.home / "mine.npz", learn_from=read)).base.games
    kept = {
        "logs": len(list(read.glob("match-*.log"))),
        "traces": len(list(read.glob("match-*.npz"))),
        "matches in the history": len(History(opponent, read, None).matches.games),
        "matches in mine.npz": learned - MicroCases(MicroConfig()).base.games,
    }
    check(set(kept.values()) == {matches}, f"of {matches} matches it kept {kept}")


def files_in(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def check(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"{Path(sys.argv[0]).stem}: {otherwise}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=Path, help="a conda-forge win-64 environment of this Python's version")
    arguments, serve_options = parser.parse_known_args()

    with tempfile.TemporaryDirectory(prefix="try-bundle-") as scratch, ExitStack() as cleanup:
        work = Path(scratch)
        os.environ |= {"WINEPREFIX": str(work / "wine"), "WINEDEBUG": "-all"}
        cleanup.callback(subprocess.run, ["wineserver", "--kill"])  # of this prefix alone
        subprocess.run(
            ["wineboot", "--init"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )
        python = embeddable_from(arguments.python, work)
        (work / "failing.py").write_text(FAILING_MANAGER)
        basil, aiide = Basil(work / "basil"), Aiide(work / "aiide")
        made = make_bundle(
            work, "harasser", python, {"replace": {"tactics": f"{HARASSMENT}:WorkerHarassment"}}
        )
        basil.install(made.zip)
        aiide.install(make_bundle(work, "failing", python, {"add": ["failing.py:Failing"]}).folder)

        sizes = {"zip": round(made.zip.stat().st_size / 1e6, 1), "AI": megabytes_in(made.folder / "AI")}
        matches = []
        for ladder, name in (basil, "harasser"), (aiide, "failing"):
            for program in "run_proxy.bat", f"{name}.exe":
                matches.append(ladder_match(ladder, work / "StarCraft", program, serve_options))
            check_kept(ladder, matches[-1]["opponent"], 2)
    print(json.dumps({"megabytes": sizes, "matches": matches}, indent=2))


if __name__ == "__main__":
    main()
