"""Users' own managers, as the `managers` section of the bot's settings names them."""

import importlib.abc
import importlib.util
import sys
import traceback
from dataclasses import dataclass, field, replace
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo

from broodcase.config.fields import FilePath, any_case
from broodcase.config.loading import Schema
from broodcase.errors import InputError, unknown

# In the order in which they run.
ManagerName = Literal[
    "intelligence",
    "inventory",
    "strategy",
    "production",
    "construction",
    "scouting",
    "overlords",
    "repair",
    "militia",
    "economy",
    "detection",
    "tactics",
    "squads",
    "micro",
]


class LoadedClass(NamedTuple):
    cls: type
    files: tuple[Path, ...]  # its own file, and those beside or below it that this imported


@dataclass(frozen=True)
class UserClass:
    """A class in a user's Python file, which the settings write as `mine.py:Scout`."""

    path: Path
    name: str
    sources: tuple[tuple[Path, bytes], ...] = field(default=(), repr=False)  # run in place of these files

    def __str__(self) -> str:
        return f"{self.path}:{self.name}"

    def with_sources(self) -> "UserClass":
        """The same class, holding its code as it is now, so that later edits do not reach it."""
        sources = tuple((file, file.read_bytes()) for file in self.load().files)
        return replace(self, path=self.path.absolute(), sources=sources)

    def load(self) -> LoadedClass:
        """Run the file afresh, so that no match sees what another left in its variables.

        While it runs, it can import the modules beside it. They are forgotten afterwards, since the
        opponent's folder may hold others of the same names.
        """
        path = self.path.absolute()
        spec = importlib.util.spec_from_file_location(f"_users_managers_{path.stem}", path)
        assert spec is not None  # the settings take only .py files
        module = importlib.util.module_from_spec(spec)
        known = set(sys.modules)
        sys.modules[spec.name] = module
        sys.path.insert(0, str(path.parent))
        sys.meta_path.insert(0, held := _HeldSources(path.parent, dict(self.sources)))
        try:
            held.exec_module(module)
        except (Exception, SystemExit) as error:
            raise InputError(describe_failure(self.path, error)) from None
        finally:
            sys.path.remove(str(path.parent))
            sys.meta_path.remove(held)
            siblings = _forget_modules(set(sys.modules) - known, path.parent)
        classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
        if self.name not in classes:
            raise InputError(f"{self.path}: {unknown('class', self.name, classes)}")
        return LoadedClass(classes[self.name], tuple(dict.fromkeys([path, *siblings])))


class _HeldSources(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports a folder's modules from their code in memory, where it has that."""

    def __init__(self, folder: Path, sources: dict[Path, bytes]) -> None:
        self._folder, self._sources = folder, sources

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = self._folder.joinpath(*fullname.split("."))
        for file, package_folders in (stem / "__init__.py", [str(stem)]), (stem.with_suffix(".py"), None):
            if file in self._sources:
                return importlib.util.spec_from_file_location(
                    fullname, file, loader=self, submodule_search_locations=package_folders
                )
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = Path(str(module.__file__))
        source = self._sources[file] if file in self._sources else file.read_bytes()
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))


def describe_failure(path: Path, error: BaseException) -> str:
    """One line for an exception from a user's file, with the line of that file where it arose."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == path.absolute()]
    place = f"{path}:{lines[-1]}" if lines else path
    return f"{place}: {type(error).__name__}: {error}"


def _forget_modules(names: set[str], folder: Path) -> list[Path]:
    """Unload those of the named modules that were imported from `folder`, and return their files."""
    files = []
    for name in sorted(names):
        module, top = sys.modules[name], name.partition(".")[0]
        file = getattr(module, "__file__", None)
        home = Path(file or next(iter(getattr(module, "__path__", ())), ""))
        if top in names and (home == folder / f"{top}.py" or home.is_relative_to(folder / top)):
            del sys.modules[name]
            files += [home] if file else []
    return files


def _user_class(value: Any, info: ValidationInfo) -> UserClass:
    if isinstance(value, UserClass):
        return value
    file, _, name = (part.strip() for part in str(value).rpartition(":"))
    if not isinstance(value, str) or not file.endswith(".py") or not name.isidentifier():
        raise ValueError("should name a Python file and a class in it, as in mine.py:Scout")
    path = _FILE.validate_python(file, context=info.context)
    if not path.is_file():
        raise ValueError(f"{path}: no such file")
    return UserClass(path, name)


_FILE: TypeAdapter[Path] = TypeAdapter(FilePath)
UserClassName = Annotated[UserClass, PlainValidator(_user_class), PlainSerializer(UserClass.__str__)]


class ManagersConfig(Schema):
    """Managers that run after the bot's own, and managers that run in place of them."""

    add: tuple[UserClassName, ...] = ()
    replace: dict[Annotated[ManagerName, any_case(ManagerName)], UserClassName] = {}  # noqa: RUF012
