"""The user's files as they were when a run began, so that editing one cannot change the run's results."""

import atexit
import hashlib
import shutil
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from pydantic import BaseModel

from broodcase.bot.checking import check_settings
from broodcase.bwapi.dumps import DUMP_SUFFIX, pack_dump
from broodcase.config.bot import BotConfig
from broodcase.config.builds import as_yaml, whole_build
from broodcase.config.loading import locate
from broodcase.config.managers import UserClass
from broodcase.config.micro import MicroConfig
from broodcase.config.strategy import HistoryFolders
from broodcase.files import writing_to
from broodcase.game.map import GameMap
from broodcase.lab.maps import load_map
from broodcase.mapfiles.reading import is_map_file

_PACKAGE = Path(__file__).parents[1]

_Source = Path | UserClass | str  # a file or a folder of histories, a user's manager, or a build


class Snapshot:
    """Checks some bots' settings and some maps, and keeps all of the user's files that they read.

    Those are builds, maps, case bases, managers' code, and histories that are read but not written. What the
    bots learn into is left out. A snapshot pickles with its contents, so a worker needs none of the files.

    >>> snapshot = Snapshot([config := BotConfig()], maps=["close"])
    >>> snapshot.settings(config) == config, snapshot.map("close").name
    (True, 'close')
    """

    def __init__(
        self, configs: Iterable[BotConfig] = (), maps: Iterable[str] = (), game_data: Path | None = None
    ) -> None:
        self._contents: dict[Path, bytes] = {}  # by the path of each copy, within the snapshot's folder
        self._copies: dict[Path, Path] = {}  # that path, by the original's
        self._classes: dict[UserClass, UserClass] = {}
        self._package = _PACKAGE
        self._maps = {name: locate("map", "maps", name) for name in maps}
        for config in configs:
            check_settings(config)
            _with_sources(config, self._keep)
        for path in self._maps.values():
            self._keep_map(path, load_map(path, game_data))
        self.journal_key = self._digest()
        self._folder = _unpacked(self) if self._copies else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.journal_key == other.journal_key

    def __hash__(self) -> int:
        return hash(self.journal_key)

    def settings(self, config: BotConfig) -> BotConfig:
        """The same settings, naming the snapshot's copies in place of the user's files."""
        kept: BotConfig = _with_sources(config, self._copy_of)
        return kept

    def build(self, name: str) -> str:
        """What to load in place of a build that one of the settings named."""
        return str(self._copy_of(name))

    def map(self, name: str) -> GameMap:
        """Each process loads a map once, and so analyses it once."""
        return _loaded_map(self._copy_of(self._maps[name]))

    def _keep(self, source: _Source) -> _Source:
        if isinstance(source, UserClass):
            self._classes[source] = source.with_sources()
            return source
        path = locate("build", "builds", source) if isinstance(source, str) else source
        if path in self._copies or path.is_relative_to(_PACKAGE):
            return source
        self._copies[path] = copy = Path(str(len(self._copies)), path.name)  # builds and maps go by file name
        if isinstance(source, str):
            self._contents[copy] = as_yaml(whole_build(source))
        elif not path.is_file():  # histories; `check_settings` has found any other file that is missing
            self._contents |= {copy / file.name: file.read_bytes() for file in sorted(path.glob("vs-*"))}
        else:
            self._contents[copy] = path.read_bytes()
        return source

    def _keep_map(self, path: Path, game_map: GameMap) -> None:
        """An .scm or .scx file is kept as a dump, so that a worker needs no tilesets."""
        if not is_map_file(path):
            self._keep(path)
        elif path not in self._copies:
            self._copies[path] = copy = Path(str(len(self._copies)), path.stem + DUMP_SUFFIX)
            self._contents[copy] = pack_dump(game_map)

    def _copy_of(self, source: _Source) -> Any:
        if isinstance(source, UserClass):
            return self._classes[source]
        if isinstance(source, Path) and source.is_relative_to(self._package):
            return _PACKAGE / source.relative_to(self._package)  # a worker may have it installed elsewhere
        if (copy := self._copies.get(Path(source))) is None:
            return source
        # Workers on this machine use the folder that the run began with; any other makes its own.
        folder = self._folder if self._folder and self._folder.is_dir() else _unpacked(self)
        return str(folder / copy) if isinstance(source, str) else folder / copy

    def _digest(self) -> str:
        digest = hashlib.sha256(repr(self._copies).encode())
        for files in self._contents, *(dict(manager.sources) for manager in self._classes.values()):
            for path, contents in files.items():
                digest.update(repr(path).encode() + hashlib.sha256(contents).digest())
        return digest.hexdigest()

    def _write_to(self, folder: Path) -> None:
        with writing_to(folder.parent):
            for copy, contents in self._contents.items():
                (folder / copy).parent.mkdir(parents=True, exist_ok=True)
                (folder / copy).write_bytes(contents)


@lru_cache(maxsize=8)
def _unpacked(snapshot: Snapshot) -> Path:
    """A folder with the copies in it, which is removed when this process ends."""
    folder = Path(mkdtemp(prefix="broodcase-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    snapshot._write_to(folder)
    return folder


_loaded_map = lru_cache(maxsize=8)(load_map)


def _with_sources(value: Any, change: Callable[[_Source], Any], key: str = "") -> Any:
    """Some settings, with `change` applied to each file that they only read."""
    if isinstance(value, Path | UserClass) or (key == "build" and isinstance(value, str)):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_with_sources(item, change) for item in value)
    if isinstance(value, dict):
        return {name: _with_sources(item, change) for name, item in value.items()}
    if not isinstance(value, BaseModel):
        return value
    if isinstance(value, HistoryFolders) and value.write:
        return value
    learned_in = ("learn_to", "learn_from") if isinstance(value, MicroConfig) else ()
    parts = {name: _with_sources(part, change, name) for name, part in value if name not in learned_in}
    changed = {name: part for name, part in parts.items() if part != getattr(value, name)}
    return value.model_copy(update=changed) if changed else value
