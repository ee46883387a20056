"""Fuzz one of the file readers with Atheris (pip install atheris). Anything but an InputError is a finding.

    python scripts/fuzz_readers.py TARGET SAMPLE [libFuzzer's options, such as -max_total_time=60]

SAMPLE is a good file to start from. Checksums stop a fuzzer at the door, so `commands`, `archive`, `chk` and
`dump` change what is inside the sample.
"""

import struct
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["broodcase", "chklib", "yaml"]):
    from chklib.mpq import MpqArchive, write_scenario

    from broodcase.bwapi.dumps import read_map, unpack_dump
    from broodcase.bwapi.layout import map_fields
    from broodcase.config.bot import load_config
    from broodcase.config.builds import load_build
    from broodcase.config.scenarios import load_scenario
    from broodcase.errors import InputError
    from broodcase.lab.battle_files import read_battles
    from broodcase.lab.maps import load_map
    from broodcase.lab.training.map_scenarios import read_scenario, scenario_map
    from broodcase.mapfiles.reading import CHK_MEMBER
    from broodcase.replays.actions import split_actions
    from broodcase.replays.cases import Wanted, draw_cases
    from broodcase.replays.rep import read_replay
    from broodcase.viewer.inspection import inspect_file

READERS: dict[str, Callable[[Path], object]] = {
    "file": inspect_file,
    "map": load_map,
    "build": load_build,
    "bot": load_config,
    "scenario": load_scenario,
    "battle": read_battles,
}
DUMP_FIELDS = (
    "client_version",
    "mapWidth",
    "mapHeight",
    "startLocationCount",
    "startLocations",
    "eventCount",
    "events",
    "units",
    "neutral",
    "mapName",
    "mapHash",
)
Target = tuple[Callable[[bytes], object], list[bytes]]  # what to call, and the inputs to start from


def whole_file(read: Callable[[Path], object], sample: Path, scratch: Path) -> Target:
    def run(data: bytes) -> None:
        scratch.write_bytes(data)
        read(scratch)

    return run, [sample.read_bytes()]


def commands(sample: Path) -> Target:
    replay = read_replay(sample)
    blocks = replay.actions.data.rstrip(b"\0")

    def run(data: bytes) -> None:
        draw_cases(replace(replay, actions=split_actions(data)), Wanted(winners_only=False))

    return run, [blocks + bytes(padding) for padding in range(5)]


def archive(sample: Path, scratch: Path) -> Target:
    """An input is the number of a member, and its bytes."""
    with zipfile.ZipFile(sample) as container:
        members = {name: container.read(name) for name in container.namelist()}

    def run(data: bytes) -> None:
        with zipfile.ZipFile(scratch, "w") as changed:
            for number, (name, content) in enumerate(members.items()):
                changed.writestr(name, data[1:] if data[:1] == bytes([number]) else content)
        inspect_file(scratch).table()

    return run, [bytes([number]) + content for number, content in enumerate(members.values())]


def dump(sample: Path) -> Target:
    """An input is a list of changes, each to one byte of one of the fields that a map is read from."""
    fields = map_fields(np.frombuffer(unpack_dump(sample), np.uint8).copy())
    parts = [fields[name].reshape(-1).view(np.uint8)[: 2**16] for name in DUMP_FIELDS]
    clean = [part.copy() for part in parts]

    def run(data: bytes) -> None:
        for part, before in zip(parts, clean, strict=True):
            part[:] = before
        for field, place, value in struct.iter_unpack("<BHB", data[: len(data) & ~3]):
            part = parts[field % len(parts)]
            part[place % len(part)] = value
        read_map(fields)

    return run, [bytes([field, 0, 0, 1]) for field in range(len(parts))]


def chk(sample: Path, scratch: Path) -> Target:
    """An input is the CHK file inside a map, which is read as a melee map and as a scenario."""

    def run(data: bytes) -> None:
        scratch.write_bytes(write_scenario(data))
        with suppress(InputError):
            load_map(scratch)
        scenario_map(read_scenario(scratch))

    return run, [MpqArchive.from_path(sample).read_file(CHK_MEMBER)]


def main(target: str, sample: Path, options: list[str]) -> None:
    corpus = Path(tempfile.mkdtemp(prefix="fuzz-corpus-"))
    scratch = Path(tempfile.mkdtemp(prefix="fuzz-")) / sample.name
    if target in READERS:
        run, seeds = whole_file(READERS[target], sample, scratch)
    elif target in ("archive", "chk"):
        run, seeds = {"archive": archive, "chk": chk}[target](sample, scratch)
    else:
        run, seeds = {"commands": commands, "dump": dump}[target](sample)
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)

    def test(data: bytes) -> None:
        with suppress(InputError):
            run(data)

    atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", "-rss_limit_mb=1024", *options], test)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
