"""Make a 64-bit bundle, start it under Wine as a ladder would, and check that it plays.

    micromamba create -y -p winpy --platform win-64 -c conda-forge python=3.11
    python scripts/try_bundle.py winpy BWAPI.dll

It plays one match from run_proxy.bat and one from the .exe, through the Windows pipe and shared memory,
against `broodcase serve`. It needs Linux, `wine` and pip's index.
"""

import argparse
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
from typing import Any

from broodcase.bwapi.link import Disconnected, connect
from broodcase.bwapi.protocol import memory_name

BROODCASE = sys.executable, "-m", "broodcase"
LAUNCHES = ("cmd", "/c", r"bwapi-data\AI\run_proxy.bat"), ("bwapi-data/AI/broodcase.exe",)
MAX_ZIP_MEGABYTES = 60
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


def play(game: Path, launch: tuple[str, ...], serve_options: list[str]) -> dict[str, Any]:
    """One match: the server's result, and how long the bot took to connect."""
    with ExitStack() as running:

        def start(*command: str | Path, **streams: Any) -> subprocess.Popen[bytes]:
            process = running.enter_context(subprocess.Popen(command, cwd=game, bufsize=0, **streams))
            running.callback(process.terminate)
            return process

        table = f"try_bundle_{os.getpid()}"
        server = start(
            *BROODCASE, "serve", "--json", "--table", table, *serve_options, stdout=subprocess.PIPE
        )
        memory = Path("/dev/shm", memory_name(server.pid))
        while not (memory.exists() and memory.stat().st_size):
            check(server.poll() is None, "the server did not start")
            time.sleep(0.1)
        python, script = (
            "bwapi-data/AI/python/python.exe",
            Path(__file__).resolve().with_name("wine_relay.py"),
        )
        relay = start("wine", python, "-B", script, memory, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert relay.stdin
        assert relay.stdout
        assert server.stdout
        check(relay.stdout.read(1) == b"L", "the relay did not start")

        started = time.monotonic()
        bot = start("wine", *launch, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        check(
            bool(select.select([relay.stdout], [], [], 60)[0] and relay.stdout.read(1)),
            "the bot did not connect",
        )
        connect_seconds = round(time.monotonic() - started, 2)
        with closing(connect(print, pid=server.pid, timeout_seconds=60)) as link, suppress(Disconnected):
            while True:
                link.receive()
                relay.stdin.write(b"T")
                check(bool(relay.stdout.read(1)), "the bot left during the match")
                link.send()
        relay.stdin.close()
        check(bot.wait(60) == 0, "the bot did not end cleanly")
        (result,) = json.load(server.stdout)
    return {"launch": launch[-1], "connect_seconds": connect_seconds, **result}


def files_in(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def check(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"try_bundle: {otherwise}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=Path, help="a conda-forge win-64 environment of this Python's version")
    parser.add_argument("dll", type=Path, help="BWAPI.dll")
    arguments, serve_options = parser.parse_known_args()

    with tempfile.TemporaryDirectory(prefix="try-bundle-") as scratch, ExitStack() as cleanup:
        work = Path(scratch)
        os.environ |= {"WINEPREFIX": str(work / "wine"), "WINEDEBUG": "-all"}
        cleanup.callback(subprocess.run, ["wineserver", "--kill"])  # of this prefix alone
        python = embeddable_from(arguments.python, work)
        options = "--python", python, "--bwapi", arguments.dll, "--bits", "64", "--out", work, "--json"
        made = json.loads(subprocess.check_output([*BROODCASE, "bundle", *options]))
        check(made["megabytes"] < MAX_ZIP_MEGABYTES, f"the zip takes {made['megabytes']} MB")

        game = work / "Star Craft"  # with a space, as under Program Files
        read, write = game / "bwapi-data" / "read", game / "bwapi-data" / "write"
        shutil.unpack_archive(made["zip"], game / "bwapi-data")
        matches = []
        for number, launch in enumerate(LAUNCHES):
            before = files_in(game)
            result = play(game, launch, serve_options)
            changed = {path for path, _ in files_in(game).items() ^ before.items()}
            check(all(path.parent == write for path in changed), f"it wrote outside {write.name}: {changed}")
            check((write / f"match-{number:02}.npz") in changed, "it left no trace")
            log = (write / f"match-{number:02}.log").read_text(encoding="utf-8")
            summary = json.loads(log.rpartition("Result: ")[2])
            check(summary["errors"] == 0 and summary["won"] == result["won"], f"its log says:\n{log}")
            check(summary["build_retrievals"] > 0, "it retrieved no case")
            matches.append(
                result | {"frame_ms": summary["frame_ms"], "wrote": sorted(path.name for path in changed)}
            )
            shutil.copytree(write, read, dirs_exist_ok=True)  # as a ladder does between games
            shutil.rmtree(write)
            write.mkdir()
    print(json.dumps({"zip_megabytes": made["megabytes"], "matches": matches}, indent=2))


if __name__ == "__main__":
    main()
