"""How each ladder installs a bot, starts it, and copies its folders between games.

The facts are from basil-ladder/basil (Scbw.kt), basil-ladder/sc-docker (play_bot.sh, play_common.sh and
docker_utils.py) and davechurchill/StarcraftAITournamentManager (Client.java and Server.java).
"""

import json
import shutil
from abc import ABC, abstractmethod
from pathlib import Path


class Ladder(ABC):
    """`home` is the bot's folder on the ladder's server. No ladder ever deletes a file from it."""

    def __init__(self, home: Path) -> None:
        self.home = home
        for folder in "AI", "read", "write":
            (home / folder).mkdir(parents=True, exist_ok=True)

    def set_up(self, game: Path) -> None:
        """Give a game, which runs in the folder `game`, copies of AI and read, and an empty write folder."""
        for folder in "AI", "read":
            shutil.copytree(self.home / folder, game / "bwapi-data" / folder)
        (game / "bwapi-data" / "write").mkdir()

    @abstractmethod
    def collect(self, game: Path) -> None:
        """Take what a finished game wrote."""

    @abstractmethod
    def end_round(self) -> None: ...


class Basil(Ladder):
    """BASIL runs games with sc-docker, and what one wrote is in the next one's read folder."""

    def install(self, upload: Path) -> None:
        shutil.unpack_archive(upload, self.home / "AI")
        if not (self.home / "AI" / "BWAPI.dll").is_file() or len(list(self.home.glob("AI/*.exe"))) != 1:
            raise ValueError("BASIL needs BWAPI.dll and exactly one .exe at the top of the zip")

    def collect(self, game: Path) -> None:
        shutil.copytree(game / "bwapi-data" / "write", self.home / "read", dirs_exist_ok=True)

    def end_round(self) -> None:
        """It has no rounds."""


class Aiide(Ladder):
    """AIIDE's manager gathers each game's files in the server's write folder until the round ends."""

    def install(self, folder: Path) -> None:
        shutil.copytree(folder, self.home, dirs_exist_ok=True)
        name = json.loads((folder / "bot.json").read_bytes())["name"]
        if not all((self.home / "AI" / file).is_file() for file in (f"{name}.dll", "run_proxy.bat")):
            raise ValueError(f"AIIDE's manager needs AI/{name}.dll and AI/run_proxy.bat")

    def collect(self, game: Path) -> None:
        shutil.copytree(game / "bwapi-data" / "write", self.home / "write", dirs_exist_ok=True)

    def end_round(self) -> None:
        shutil.copytree(self.home / "write", self.home / "read", dirs_exist_ok=True)


def megabytes_in(folder: Path) -> float:
    return round(sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6, 1)
