"""Packing the bot's settings into a bundle, with the case bases, build and histories that they name."""

import shutil
from pathlib import Path
from typing import Any

import yaml

from broodcase.bot.checking import check_settings
from broodcase.bot.units.micro_cases import MicroCases
from broodcase.cbr.folders import Folders
from broodcase.config.bot import BotConfig, load_config
from broodcase.config.builds import as_yaml, whole_build
from broodcase.errors import blaming
from broodcase.ladder.entry import CONFIG_FILE, HISTORY_FOLDER, READ_FOLDER, WRITE_FOLDER
from broodcase.ladder.user_code import pack_managers
from broodcase.shipped import SHIPPED_BASES

_READ, _WRITE = f"../{READ_FOLDER.name}", f"../{WRITE_FOLDER.name}"  # as seen from the settings, in AI/
_SHIPPED_NAMES = {path: name for name, path in SHIPPED_BASES.items()}


def pack_settings(config: BotConfig, ai: Path) -> None:
    """Write the settings that the user has set into `ai`, pointing at copies of their files."""
    settings: dict[str, Any] = config.model_dump(mode="json", exclude_unset=True)
    for section in "strategy", "tactics", "micro":
        if "cases" in settings.setdefault(section, {}):
            settings[section]["cases"] = _pack_base(
                getattr(config, section).cases, ai / f"{section}-cases.npz"
            )
    if config.strategy.build:
        settings["strategy"]["build"] = _pack_build(config.strategy.build, ai)
    else:
        _pack_histories(Folders(config.strategy.history.read, config.strategy.history.write), ai)
        settings["strategy"]["history"] = {"read": _READ, "write": _WRITE}
    if learn_to := config.micro.learn_to:
        MicroCases(config.micro).base.save(start := ai / "micro-cases.npz")  # with all that it has learned
        settings["micro"] |= {
            "cases": start.name,
            "learn_to": f"{_WRITE}/{learn_to.name}",
            "learn_from": _READ,
        }
    settings["managers"] = pack_managers(config.managers, ai)
    written = yaml.safe_dump({key: value for key, value in settings.items() if value != {}})
    (packed := ai / CONFIG_FILE.name).write_text(written, encoding="utf-8")
    with blaming("the bundle would not start"):
        check_settings(load_config(packed))


def _pack_base(base: Path, copy: Path) -> str:
    if base in _SHIPPED_NAMES:
        return _SHIPPED_NAMES[base]
    shutil.copyfile(base, copy)
    return copy.name


def _pack_build(build: str, ai: Path) -> str:
    if not Path(build).is_file():
        return build  # a shipped one
    (copy := ai / "strategy-build.yaml").write_bytes(as_yaml(whole_build(build)))
    return copy.name


def _pack_histories(folders: Folders, ai: Path) -> None:
    files = {
        path.name: path
        for folder in filter(None, (folders.read, folders.write))
        for pattern in ("vs-*.npz", "vs-*.lesson")
        for path in folder.glob(pattern)
    }
    for name, path in files.items():
        if path.stat().st_size:
            (ai / HISTORY_FOLDER.name).mkdir(exist_ok=True)
            shutil.copyfile(path, ai / HISTORY_FOLDER.name / name)
