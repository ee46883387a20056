"""Options that mean the same in every command."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.config.arena import MAPS
from broodcase.errors import InputError
from broodcase.files import user_path


def _page_path(path: Path | None) -> Path | None:
    """Pages are overwritten without asking, so refuse a name that could be some other file's."""
    if path and (path.suffix.lower() not in (".html", ".htm") or path.is_dir()):
        raise InputError(f"{path}: name a file that ends in .html")
    return path


def table_name(name: str | None) -> str | None:
    """Refuse what cannot name a block of shared memory, since a client would wait for it for ever."""
    if name is not None and not re.fullmatch(r"[^/\\]{1,200}", name):
        raise InputError(f"{name!r} cannot name a game table: use 1 to 200 characters, and no slash")
    return name


def _existing_folder(path: Path | None) -> Path | None:
    if path and not user_path(path).is_dir():
        raise InputError(f"{path}: not a folder")
    return path


Json = Annotated[bool, Option("--json", help="Print one JSON value on standard output.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed repeats a run exactly.")]
Force = Annotated[bool, Option("--force", help="Overwrite the output if it exists.")]
ConfigFile = Annotated[Path | None, Option("--config", help="A YAML file of bot settings.")]
Jobs = Annotated[int | None, Option(min=1, max=1024, help="Processes to run.  [default: one per core]")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")]
Resume = Annotated[bool, Option(help="Keep finished games, so that a stopped run goes on where it was.")]
GameTable = Annotated[
    str,
    Option(
        "--table",
        metavar="NAME",
        callback=table_name,
        help="The shared memory in which BWAPI servers list themselves.",
    ),
]
Html = Annotated[Path | None, Option(metavar="FILE", callback=_page_path, help="Write a page that shows it.")]
MapName = Annotated[
    str, Option("--map", help="A shipped map, an .scm or .scx file, a YAML file or a frame-0 dump.")
]
GameDataFolder = Annotated[
    Path | None,
    Option(
        "--game-data",
        metavar="FOLDER",
        envvar="BROODCASE_GAME_DATA",
        callback=_existing_folder,
        help="StarCraft's folder, whose tilesets give the terrain of .scm and .scx maps.",
    ),
]
Opponent = Annotated[str, Option(help="A shipped build, a YAML build, or a YAML file of bot settings.")]
BuildName = Annotated[
    str | None, Option("--build", help="Follow this scripted build, shipped or YAML, in place of cases.")
]
CasesOut = Annotated[Path, Option(help="The case base to write.")]
Builds = Annotated[
    str, Option(help="Builds or YAML files, with commas; `training`, `validation` and `recorded` are pools.")
]
Maps = Annotated[str, Option(help="Shipped maps, files as for --map, or folders of them, with commas.")]
RaceName = Annotated[str | None, Option("--race", help="Protoss (the default), Terran, Zerg or Random.")]
SelectorName = Annotated[
    str | None, Option("--selector", help="rand, nns, cfs, gms, rms or cns.  [default: cns; see --preset]")
]
PresetName = Annotated[
    str | None,
    Option(
        "--preset",
        help="`paper` gives the selector just as the paper has it, without what the league learned.",
    ),
]
CasesFile = Annotated[
    Path | None, Option("--cases", help="A build-order case base.  [default: the shipped one]")
]
Fog = Annotated[bool, Option(help="Without it the bot, and not its opponent, sees everything.")]
FrameLimit = Annotated[int, Option("--frames", min=1, help="Stop a match, undecided, at this frame.")]
PlayOut = Annotated[
    bool, Option("--play-out", help="Play on to the last building, even when the result is beyond doubt.")
]
RecordsFolder = Annotated[
    Path | None, Option("--records", metavar="FOLDER", help="Keep each match's log and trace there.")
]

ALL_MAPS = ",".join(MAPS)


def listed(text: str) -> list[str]:
    """
    >>> listed("close, far,")
    ['close', 'far']
    """
    return [name.strip() for name in text.split(",") if name.strip()] or [text]
