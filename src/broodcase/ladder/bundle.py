"""The folder and zip that ladders take: the bot, its libraries and a Windows Python to run them."""

import compileall
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import Any, NamedTuple

import yaml

import broodcase
from broodcase.bot.bot import Bot
from broodcase.config.bot import BotConfig
from broodcase.config.builds import load_build
from broodcase.errors import InputError
from broodcase.files import check_output, replacing
from broodcase.ladder.entry import CONFIG_FILE, READ_FOLDER, WRITE_FOLDER

BWAPI_MD5 = {"cf7a19fe79fad87f88177c6e327eaedc": "4.4.0", "2f6fb401c0dcf65925ee7ad34dc6414a": "4.2.0"}
PYTHON_VERSIONS = ("3.11", "3.12")  # those that NumPy 1.26 has wheels for
REQUIREMENTS = (
    "numpy==1.26.4",  # 2.2.2 and later call a function that Wine 8's C library lacks
    "pydantic==2.7.1",  # later ones need bcryptprimitives.dll, which Wine 8 lacks
    "pyyaml==6.0.2",
    "loguru==0.7.3",
    "colorama",  # these two are Loguru's on Windows, which pip overlooks when it runs elsewhere
    "win32-setctime",
)
MAX_PYTHON_BYTES = 300 * 2**20

_BITS_OF_MACHINE = {0x014C: 32, 0x8664: 64}
_WHEEL_PLATFORMS = {32: "win32", 64: "win_amd64"}
_ENTRY = "broodcase.ladder.entry"


class Bundle(NamedTuple):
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
    Bot(config)  # a case base that does not load is better found here than on the ladder
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".bundle") as scratch:
        staged = Path(scratch) / name
        ai = staged / "AI"
        on_stage("unpacking Python")
        version = _add_python(python, ai / "python", bits)
        _add_config(config, ai)
        on_stage("fetching Windows wheels")
        _add_packages(ai / "packages", version, bits)
        _add_launchers(ai, name, bits)
        shutil.copyfile(dll, staged / "BWAPI.dll")
        (staged / "bot.json").write_text(
            json.dumps({"name": name, "race": config.race.name, "botType": "EXE"})
        )
        for learned in "read", "write":
            (staged / learned).mkdir()
        on_stage("zipping")
        packed = shutil.make_archive(str(staged), "zip", staged)
        with replacing(archive) as stream:
            stream.write(Path(packed).read_bytes())
        if folder.exists():
            _keep_learning(folder, staged)
            folder.rename(Path(scratch) / ".replaced")
        staged.rename(folder)
    return Bundle(folder, archive, bwapi_version, version)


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


def _add_python(source: Path, target: Path, bits: int) -> str:
    """Unpack an embeddable Python, point it at the packages beside it, and return its version."""
    if source.is_dir():
        if not (source / "python.exe").is_file():
            raise InputError(f"{source}: holds no python.exe")
        shutil.copytree(source, target)
    else:
        try:
            with zipfile.ZipFile(source) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_PYTHON_BYTES:
                    raise InputError(f"{source}: unpacks to more than {MAX_PYTHON_BYTES >> 20} MB")
                archive.extractall(target)
        except zipfile.BadZipFile as error:
            raise InputError(f"{source}: not the zip of a Windows embeddable Python ({error})") from None
    library = next(target.glob("python3[0-9]*.dll"), None)
    if library is None or not (target / "python.exe").is_file():
        raise InputError(
            f"{source}: not a Windows embeddable Python: python.exe and its DLL belong at the top"
        )
    version = f"3.{library.stem.removeprefix('python3')}"
    if version not in PYTHON_VERSIONS:
        raise InputError(f"{source}: is Python {version}; a bundle needs {' or '.join(PYTHON_VERSIONS)}")
    if (found := bits_of(target / "python.exe")) != bits:
        hint = f"; pass --bits {found} if your ladder runs that" if found else ""
        raise InputError(f"{source}: is not a {bits}-bit x86 Python{hint}")
    # This file is all of sys.path, and makes Python ignore the environment and the registry.
    paths = f"{library.stem}.zip", ".", "Lib", "DLLs", r"..\packages"
    library.with_suffix("._pth").write_text("\n".join(paths) + "\n")
    return version


def bits_of(program: Path) -> int | None:
    """From the machine type in a Windows program's header."""
    image = program.read_bytes()
    header = int.from_bytes(image[0x3C:0x40], "little")
    return _BITS_OF_MACHINE.get(int.from_bytes(image[header + 4 : header + 6], "little"))


def _add_config(config: BotConfig, ai: Path) -> None:
    """The settings that differ from the defaults, with copies of the files that they name."""
    settings: dict[str, Any] = config.model_dump(mode="json", exclude_defaults=True)
    for section in "strategy", "micro":
        if cases := settings.get(section, {}).get("cases"):
            shutil.copyfile(cases, copy := ai / f"{section}-cases.npz")
            settings[section]["cases"] = copy.name
    if (build := config.strategy.build) and Path(build).is_file():
        # Written out with the steps of its `then`, which may be another file.
        whole = load_build(build).model_dump(mode="json", exclude_defaults=True, exclude={"then", "then_at"})
        (copy := ai / "strategy-build.yaml").write_text(yaml.safe_dump(whole), encoding="utf-8")
        settings["strategy"]["build"] = copy.name
    folders = {"read": f"../{READ_FOLDER.name}", "write": f"../{WRITE_FOLDER.name}"}  # from AI/
    settings.setdefault("strategy", {})["history"] = folders
    if config.micro.learn_to:
        settings["micro"]["learn_to"] = f"../{WRITE_FOLDER.name}/{config.micro.learn_to.name}"
        settings["micro"]["learn_from"] = f"../{READ_FOLDER.name}"
    (ai / CONFIG_FILE.name).write_text(yaml.safe_dump(settings), encoding="utf-8")


def _add_packages(target: Path, version: str, bits: int) -> None:
    fetch_wheels(target, version, _WHEEL_PLATFORMS[bits])
    for unused in [*target.glob("numpy/**/tests"), target / "bin"]:
        shutil.rmtree(unused, ignore_errors=True)
    package = Path(broodcase.__file__).parent
    shutil.copytree(package, target / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    # The bot may not write here, so what is not compiled now is compiled at the start of every match.
    if version == "{}.{}".format(*sys.version_info):
        compileall.compile_dir(
            target, quiet=2, stripdir=str(target), invalidation_mode=PycInvalidationMode.CHECKED_HASH
        )


def fetch_wheels(target: Path, version: str, platform: str) -> None:
    options = "--platform", platform, "--python-version", version, "--only-binary", ":all:", "--no-compile"
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--target", str(target), *options, *REQUIREMENTS],
        capture_output=True,
        text=True,
    )
    if pip.returncode:
        cause = [line for line in pip.stderr.splitlines() if line.startswith("ERROR")] or [pip.stderr]
        raise InputError(f"pip could not fetch the {platform} wheels: {cause[-1].strip()}")


def _add_launchers(ai: Path, name: str, bits: int) -> None:
    """Ladders start run_proxy.bat or else the one .exe; AIIDE also wants a DLL of the bot's name."""
    (ai / "run_proxy.bat").write_bytes(f'@"%~dp0python\\python.exe" -B -m {_ENTRY}\r\n'.encode())
    (ai / f"{name}.dll").touch()
    # distlib's launcher runs the interpreter named after its own end on the zip that follows.
    program = io.BytesIO()
    with zipfile.ZipFile(program, "w") as archive:
        archive.writestr("__main__.py", f"from {_ENTRY} import main\n\nmain()\n")
    launcher = resources.files("distlib").joinpath(f"t{bits}.exe").read_bytes()
    shebang = b"#!<launcher_dir>\\python\\python.exe -B\n"
    (ai / f"{name}.exe").write_bytes(launcher + shebang + program.getvalue())
