"""Files of a chosen size for the commands to work on. Each function returns their names within `folder`."""

import json
import os
import shutil
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from loguru import logger

from broodcase.config.bot import BotConfig, scripted
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.errors import InputError
from broodcase.experiments.fidelity.report import EXPERIMENTS
from broodcase.game.ids import UnitType
from broodcase.lab.maps import load_map, maps_among
from broodcase.lab.match import play_match

_SUPPLIED = {
    "BROODCASE_REPLAYS": "a folder of replays",
    "BROODCASE_MAPS": "a folder of .scm and .scx maps",
    "BROODCASE_MEASUREMENTS": "the folder that `experiment fidelity` takes",
    "BROODCASE_WINDOWS_PYTHON": "the folder of a Windows embeddable Python, with BWAPI.dll beside it",
}


def supplied(variable: str) -> Path | None:
    """What the project does not ship, and only the user can point to."""
    if not (value := os.environ.get(variable)):
        logger.warning("Some rows are left out: set {} to {}", variable, _SUPPLIED[variable])
    return Path(value).resolve() if value else None


def copies(folder: Path, count: int) -> str:
    """Each under its own name, since `cases merge` reads a file only once."""
    names = [f"cases{number}.npz" for number in range(count)]
    for name in names:
        (folder / name).write_bytes(SHIPPED_CASES.read_bytes())
    return " ".join(names)


def battles(folder: Path, fights: int) -> str:
    units = [
        [UnitType.Protoss_Dragoon.name, player, 1200 + 400 * player, 800 + 40 * place, 64 + 128 * player]
        for player in (0, 1)
        for place in range(12)
    ]
    runs = [{"seed": seed} for seed in range(100)]
    layout = {"units": units, "attack_move_to": [[1600, 1020], [1200, 1020]], "runs": runs}
    battles = [{"name": f"dragoons {number}", "layouts": [layout]} for number in range(fights // len(runs))]
    (folder / "battles.json").write_text(json.dumps({"data": battles}))
    return "battles.json"


def traces(folder: Path, frames: int) -> str:
    names = [f"{side}{frames}.npz" for side in "ab"]
    if (folder / names[0]).exists():
        return " ".join(names)
    configs = scripted("protoss_macro"), scripted("protoss_macro")
    result = play_match(load_map("far"), configs, frame_limit=frames, record_as=("a", "b"))
    for name, recorder in zip(names, result.recorders, strict=True):
        recorder.trace().save(folder / name)
    return " ".join(names)


def replays(folder: Path, files: list[Path], count: int) -> str:
    return _copied_in_turn(files, count, folder / f"replays{count}")


def maps(folder: Path, source: Path, count: int) -> str:
    """Those that need StarCraft's own files are left out."""
    files = []
    for name in maps_among([str(source)])[:count]:
        with suppress(InputError):
            load_map(name)
            files.append(Path(name))
    return _copied_in_turn(files, count, folder / f"maps{count}")


def _copied_in_turn(files: list[Path], count: int, target: Path) -> str:
    target.mkdir()
    for number, file in zip(range(count), cycle(files)):
        shutil.copyfile(file, target / f"{number}{file.suffix}")
    return target.name


def tuning(folder: Path, count: int) -> str:
    """Settings that give so many of the tunable numbers, or all if there are fewer."""
    sections: dict[str, dict[str, float]] = {}
    for setting in islice(BotConfig().tuning.settings(), count):
        sections.setdefault(setting.section, {})[setting.name] = setting.value
    (folder / "tuned.yaml").write_text(json.dumps({"tuning": sections}))
    return "tuned.yaml"


def measurements(folder: Path, source: Path, percent: int) -> str:
    """Every list of experiments, cut short or repeated."""

    def resized(data: Any) -> Any:
        if isinstance(data, dict):
            return {name: resized(part) for name, part in data.items()}
        if not isinstance(data, list):
            return data
        return [data[number % len(data)] for number in range(-(-len(data) * percent // 100))]

    (target := folder / f"measurements{percent}").mkdir()
    for name in EXPERIMENTS:
        reference = json.loads((source / name).read_bytes())
        (target / name).write_text(json.dumps(reference | {"data": resized(reference["data"])}))
    return target.name


def config(folder: Path, cases: str) -> str:
    (folder / "bot.yaml").write_text(f"strategy: {{cases: {cases}}}")
    return "bot.yaml"
