"""Packing users' own managers into a bundle, and refusing code that could not run on a ladder."""

import ast
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from broodcase.config.managers import ManagersConfig, UserClass
from broodcase.errors import InputError
from broodcase.ladder.runtime import LEFT_OUT, LIBRARIES

# The parts of the standard library that a bundle's Python lacks.
_NOT_EMBEDDED = {
    *("crypt", "curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios"),
    *("tty", "distutils", "ensurepip", "idlelib", "ssl", "tkinter", "turtle", "venv"),
}
_ON_A_LADDER = {*sys.stdlib_module_names, *LIBRARIES, "broodcase"} - _NOT_EMBEDDED


def pack_managers(managers: ManagersConfig, ai: Path) -> dict[str, Any]:
    """Copy the managers' files below `ai`/managers, and return the settings that name the copies."""
    folders: dict[Path, Path] = {}  # each of the user's folders gets its own, as they may hold like names

    def pack(manager: UserClass) -> str:
        home = manager.path.absolute().parent
        packed = folders.setdefault(home, Path("managers", str(len(folders) + 1)))
        for file in _files_of(manager):
            (copy := ai / packed / file.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        return f"{(packed / manager.path.name).as_posix()}:{manager.name}"

    added = [pack(manager) for manager in managers.add]
    replaced = {name: pack(manager) for name, manager in managers.replace.items()}
    return {"add": added, "replace": replaced} if added or replaced else {}


def _files_of(manager: UserClass) -> list[Path]:
    """Its file, the modules beside it that this imports, and the data files that their text names."""
    home, modules = manager.path.absolute().parent, manager.load().files
    own = {module.relative_to(home).parts[0].removesuffix(".py") for module in modules}
    data: list[Path] = []
    for module in modules:
        if module.suffix != ".py":
            raise InputError(f"{module}: is compiled for this machine; a bundle takes only Python source")
        tree = ast.parse(module.read_bytes())
        for line, name in _required_imports(tree):
            _check_import(name, own, f"{module}:{line}")
        data += _files_named(tree, module.parent)
    return [*modules, *data]


def _required_imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and name of each absolute import, but those for type checkers or with a fallback."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import():
            yield from ((node.lineno, alias.name) for alias in node.names)
        case ast.ImportFrom(level=0):
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)
        case ast.If() if ast.unparse(node.test).endswith("TYPE_CHECKING"):
            children = [*node.orelse]
        case ast.Try() if any(map(_catches_import_error, node.handlers)):
            children = [*node.handlers, *node.finalbody]
    for child in children:
        yield from _required_imports(child)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _check_import(name: str, own_modules: set[str], place: str) -> None:
    top, *below = name.split(".")
    if top == "broodcase" and below and below[0] in LEFT_OUT:
        raise InputError(f"{place}: imports broodcase.{below[0]}, which does not run on a ladder")
    if top not in _ON_A_LADDER | own_modules:
        raise InputError(
            f"{place}: imports {top}, which a ladder does not have. A bundle holds NumPy, Pydantic, PyYAML, "
            "Loguru, and the modules beside a manager's file that it imports at its top"
        )


def _files_named(tree: ast.AST, folder: Path) -> Iterator[Path]:
    """The files in or below `folder` whose relative path stands in the code as a string."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            path = Path(os.path.normpath(folder / node.value))
            if path.is_relative_to(folder) and os.path.isfile(path):  # noqa: PTH113 (Path's raises for long text)
                yield path
