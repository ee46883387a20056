"""Run broodcase from a checkout, setting up .venv first where that is needed.

Usage: python scripts/run.py play [OPTIONS]   (or any other broodcase command)
       python scripts/run.py test [PYTEST OPTIONS]
       python scripts/run.py lint
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install(extras: str) -> None:
    """Install the checkout, unless it is installed as pyproject.toml now describes it."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print(f"Installing broodcase into {VENV}; this takes a minute, once.", file=sys.stderr)
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's messages are above.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    match arguments:
        case ["test", *options]:
            install("[dev]")
            return subprocess.call(
                [BIN / "pytest", "--numprocesses=auto", "--maxprocesses=4", *options], cwd=ROOT
            )
        case ["lint"]:
            install("[dev]")
            return max(abs(subprocess.call([BIN / tool, *options], cwd=ROOT)) for tool, *options in LINTERS)
        case _:
            install("")
            return subprocess.call([BIN / "broodcase", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
