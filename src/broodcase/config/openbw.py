"""A user's own OpenBW installation, and the bots to play on it."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from broodcase.config.fields import FilePath, any_case
from broodcase.config.loading import Schema

LobbyRace = Literal["Protoss", "Terran", "Zerg", "Random"]


def _existing(path: Path) -> Path:
    """Refuse a missing file. The path is made absolute, since each launcher runs in a folder of its own."""
    path = path.absolute()
    if not path.exists():
        raise ValueError(f"{path} does not exist")
    return path


Existing = Annotated[FilePath, AfterValidator(_existing)]


class Opponent(Schema):
    """A real bot, as in `{module: ~/bots/zzzkbot.so, race: Zerg}`."""

    module: Existing  # a BWAPI module built for OpenBW
    race: Annotated[LobbyRace, any_case(LobbyRace)]
    files: Existing | None = None  # a folder whose contents are copied to where it runs


class OpenBWConfig(Schema):
    """The file that `arena --openbw` takes. docs/ladder.md shows one."""

    launcher: Existing  # a BWAPILauncher that serves clients
    game_data: Existing  # the folder with the game's three MPQ files
    maps: Annotated[list[Existing], Field(min_length=1)]
    opponents: Annotated[dict[str, Opponent], Field(min_length=1)]
    timeout_seconds: Annotated[float, Field(gt=0, le=86_400)] = 1800  # for a match, as on BASIL
