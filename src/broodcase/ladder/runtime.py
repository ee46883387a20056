"""What runs the bot on Windows: an embeddable Python, the libraries, and the programs that ladders start."""

import compileall
import io
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from py_compile import PycInvalidationMode

import broodcase
from broodcase.errors import InputError

PYTHON_VERSIONS = ("3.11", "3.12")  # those that NumPy 1.26 has wheels for
# Each module that a bundle holds beside Python's own, and the release that it comes from.
LIBRARIES = {
    "numpy": "numpy==1.26.4",  # 2.2.2 and later call a function that Wine 8's C library lacks
    "pydantic": "pydantic==2.7.1",  # later ones need bcryptprimitives.dll, which Wine 8 lacks
    "pydantic_core": "pydantic-core==2.18.2",
    "annotated_types": "annotated-types==0.7.0",
    "typing_extensions": "typing-extensions==4.12.2",
    "yaml": "pyyaml==6.0.2",
    "loguru": "loguru==0.7.3",
    "colorama": "colorama==0.4.6",  # this and the next are Loguru's on Windows
    "win32_setctime": "win32-setctime==1.2.0",
}
# The parts of broodcase that need other libraries.
LEFT_OUT = ("__main__", "cli", "engine", "experiments", "lab", "mapfiles", "viewer")
MAX_PYTHON_BYTES = 300 * 2**20

_BITS_OF_MACHINE = {0x014C: 32, 0x8664: 64}
_WHEEL_PLATFORMS = {32: "win32", 64: "win_amd64"}
# What the wheels hold for testing and compiling. Ladders count it against the bot's disk space.
_UNUSED = (
    "bin",
    "numpy/**/tests",
    "numpy/core/_simd.*",
    "numpy/core/include",
    "numpy/core/lib",
    "numpy/distutils",
    "numpy/f2py",
    "numpy/random/_examples",
    "numpy/random/lib",
    "pydantic/v1",
    "**/*.pyi",
)
# A third of Python's size. A bot uses no network, and hashlib has SHA-256 without it.
_OPENSSL = ("libcrypto*.dll", "libssl*.dll", "_ssl.pyd", "_hashlib.pyd")
# The bot must not inherit the ladder's output. Python does not start under Wine 8 if that is a Unix file,
# and it blocks if that is a pipe which nobody reads, as under AIIDE's manager.
_RUN_PROXY = r"""@echo off
set "console=%~dp0..\write\console.txt"
type nul >"%console%"
if not exist "%console%" set console=nul
"%~dp0python\python.exe" -B -X utf8 -m broodcase.ladder.entry <nul >"%console%" 2>&1
"""


def add_python(source: Path, target: Path, bits: int) -> str:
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
    _remove(target, _OPENSSL)
    # This file is all of sys.path, and makes Python ignore the environment and the registry.
    paths = f"{library.stem}.zip", ".", "Lib", "DLLs", r"..\packages"
    library.with_suffix("._pth").write_text("\n".join(paths) + "\n")
    return version


def bits_of(program: Path) -> int | None:
    """From the machine type in a Windows program's header."""
    image = program.read_bytes()
    header = int.from_bytes(image[0x3C:0x40], "little")
    return _BITS_OF_MACHINE.get(int.from_bytes(image[header + 4 : header + 6], "little"))


def add_packages(target: Path, version: str, bits: int) -> None:
    """Install the libraries and the ladder's part of broodcase, for a Python of this version."""
    fetch_wheels(target, version, _WHEEL_PLATFORMS[bits])
    package = Path(broodcase.__file__).parent
    shutil.copytree(package, target / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    _remove(target, _UNUSED)
    _remove(target / package.name, [part + suffix for part in LEFT_OUT for suffix in ("", ".py")])
    # The bot may not write here, so what is not compiled now is compiled at the start of every match.
    if version == "{}.{}".format(*sys.version_info):
        compileall.compile_dir(
            target, quiet=2, stripdir=str(target), invalidation_mode=PycInvalidationMode.CHECKED_HASH
        )


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def fetch_wheels(target: Path, version: str, platform: str) -> None:
    options = (
        "--platform",
        platform,
        "--python-version",
        version,
        "--only-binary",
        ":all:",
        "--no-compile",
        "--no-deps",
    )
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--target", str(target), *options, *LIBRARIES.values()],
        capture_output=True,
        text=True,
    )
    if pip.returncode:
        cause = [line for line in pip.stderr.splitlines() if line.startswith("ERROR")] or [pip.stderr]
        raise InputError(f"pip could not fetch the {platform} wheels: {cause[-1].strip()}")


def add_launchers(ai: Path, name: str, bits: int) -> None:
    """Ladders start run_proxy.bat or else the one .exe; AIIDE also wants a DLL of the bot's name."""
    (ai / "run_proxy.bat").write_text(_RUN_PROXY, encoding="ascii", newline="\r\n")
    (ai / f"{name}.dll").touch()
    # distlib's launcher runs the command that stands between its own end and a zip.
    launcher = resources.files("distlib").joinpath(f"t{bits}.exe").read_bytes()
    zipfile.ZipFile(empty_zip := io.BytesIO(), "w").close()
    command = rb"#!cmd.exe /c bwapi-data\AI\run_proxy.bat" + b"\n"
    (ai / f"{name}.exe").write_bytes(launcher + command + empty_zip.getvalue())
