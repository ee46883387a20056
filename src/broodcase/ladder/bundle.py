"""The folder and the zip that ladders take: the bot, its libraries and a Windows Python to run them."""

import hashlib
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from broodcase.bot.checking import check_settings
from broodcase.config.bot import BotConfig
from broodcase.errors import InputError
from broodcase.files import check_output, replacing
from broodcase.ladder.packing import pack_settings
from broodcase.ladder.runtime import add_launchers, add_packages, add_python

BWAPI_MD5 = {"cf7a19fe79fad87f88177c6e327eaedc": "4.4.0", "2f6fb401c0dcf65925ee7ad34dc6414a": "4.2.0"}


class Bundle(NamedTuple):
    """What `make_bundle` made: the folder for AIIDE and sc-docker, and the zip for BASIL and SSCAIT."""

    folder: Path
    zip: Path
    bwapi_version: str
    python_version: str


def make_bundle(
    out: Path,
    name: str,
    config: BotConfig,
    python: Path,
    dll: Path,
    bits: int = 32,
    force: bool = False,
    on_stage: Callable[[str], object] = str,
) -> Bundle:
    """Make `out`/`name` and `out`/`name`.zip. Nothing is put there until all of it is ready."""
    if not re.fullmatch(r"\w[\w-]{0,23}", name, re.ASCII) or "BWAPI" in name.upper():
        raise InputError(f"a bot's name is 1 to 24 letters, digits, - or _, without 'BWAPI'; not {name!r}")
    folder, archive = out / name, out / f"{name}.zip"
    check_output(archive, force)
    if folder.exists() and not (force and (folder / "bot.json").is_file()):
        raise InputError(f"{folder}: already exists; --force replaces it only if it is an earlier bundle")
    bwapi_version = _bwapi_version(dll)
    check_settings(config)  # a case base that does not load is better found here than on the ladder
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".bundle") as scratch:
        staged = Path(scratch) / name
        ai = staged / "AI"
        for learned in "read", "write":
            (staged / learned).mkdir(parents=True)
        on_stage("unpacking Python")
        version = add_python(python, ai / "python", bits)
        pack_settings(config, ai)
        on_stage("fetching Windows wheels")
        add_packages(ai / "packages", version, bits)
        add_launchers(ai, name, bits)
        shutil.copyfile(dll, staged / "BWAPI.dll")
        (staged / "bot.json").write_text(
            json.dumps({"name": name, "race": config.race.name, "botType": "EXE"})
        )
        on_stage("zipping")
        _zip_upload(staged, archive)
        if folder.exists():
            _keep_learning(folder, staged)
            folder.rename(Path(scratch) / ".replaced")
        staged.rename(folder)
    return Bundle(folder, archive, bwapi_version, version)


def _zip_upload(folder: Path, archive: Path) -> None:
    """BASIL and SSCAIT unpack an upload into AI/, so it holds what AI/ does, and BWAPI.dll."""
    with (
        replacing(archive) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as upload,
    ):
        upload.write(folder / "BWAPI.dll", "BWAPI.dll")
        for path in sorted((folder / "AI").rglob("*")):
            upload.write(path, path.relative_to(folder / "AI"))


def _keep_learning(old: Path, new: Path) -> None:
    """A bundle that has been playing holds what it learned."""
    for learned in "read", "write":
        if (old / learned).is_dir():
            shutil.copytree(old / learned, new / learned, dirs_exist_ok=True)


def _bwapi_version(dll: Path) -> str:
    with dll.open("rb") as stream:
        md5 = hashlib.file_digest(stream, "md5").hexdigest()
    if md5 not in BWAPI_MD5:
        known = " or ".join(BWAPI_MD5.values())
        raise InputError(f"{dll}: is not the released BWAPI.dll of {known} (its MD5 is {md5}); ladders check")
    return BWAPI_MD5[md5]
