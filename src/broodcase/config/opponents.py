"""Opponents as users name them: a scripted build, a pool of builds, or a file of bot settings."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from pydantic import RootModel

from broodcase.config.bot import BotConfig, load_config, scripted
from broodcase.config.builds import Build, Pool, builds_in
from broodcase.config.loading import SHIPPED, load, locate

_BUILD_KEYS = Build.model_fields.keys() - BotConfig.model_fields.keys()
_SETTINGS_KEYS = BotConfig.model_fields.keys() - Build.model_fields.keys()


def load_opponent(name_or_path: str | Path) -> BotConfig:
    """The settings that an opponent plays with.

    A file is a build if it has a key that only builds have, such as `steps`. Otherwise it is bot settings.

    >>> load_opponent("four_pool").strategy.build
    'four_pool'
    """
    path = locate("build", "builds", name_or_path)
    return scripted(str(name_or_path)) if _is_build(path) else load_config(path)


def opponent_name(name_or_path: str | Path) -> str:
    """The name that the other player sees, and files its history under.

    >>> opponent_name("bots/rival.yaml")
    'rival'
    """
    return Path(name_or_path).stem


def expand_pools(names: Iterable[str]) -> list[str]:
    """The names, each once, with that of a pool replaced by the pool's builds."""
    expanded: list[str] = []
    for name in names:
        pool = next((pool for pool in get_args(Pool) if pool == name.lower()), None)
        expanded += builds_in(pool) if pool else [name]
    return list(dict.fromkeys(expanded))


def _is_build(path: Path) -> bool:
    """The first key that tells them apart decides. A misspelt one counts, so that its error fits the file."""
    if path.is_relative_to(SHIPPED):
        return True
    document = load(path, RootModel[Any]).root
    for key in document if isinstance(document, dict) else ():
        if nearest := get_close_matches(str(key).lower(), _BUILD_KEYS | _SETTINGS_KEYS, n=1, cutoff=0.7):
            return nearest[0] in _BUILD_KEYS
    return False
