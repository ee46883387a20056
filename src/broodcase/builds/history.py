"""Retaining: the matches against one opponent, as a case base in a file of its own."""

import hashlib
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
from loguru import logger

from broodcase.builds.cases import BuildCases
from broodcase.errors import InputError
from broodcase.game.arrays import Ints

GAMES_KEPT = 100
WINS_WITH_CASES = 8
FORESIGHT_FRAMES = 2000  # about as long as an answer takes to build


def file_name(opponent: str) -> str:
    """Safe on any file system, and different for different opponents.

    >>> file_name("../CON")
    'vs-CON-d1d3a747342f.npz'
    """
    digest = hashlib.sha256(opponent.encode(errors="replace")).hexdigest()[:12]
    return f"vs-{re.sub('[^A-Za-z0-9]', '', opponent)[:32]}-{digest}.npz"


class History:
    """Never raises for a bad file or folder: that costs the history, and not the match."""

    def __init__(self, opponent: str, read: Path | None, write: Path | None) -> None:
        self._name, self._write = file_name(opponent), write
        self.matches = self._read([folder / self._name for folder in (write, read) if folder])
        lost = [number for number, game in enumerate(self.matches.games) if not game.won]
        self._last_loss = self.matches.only(lost[-1:]).cases

    def expected(self, frame: int) -> Ints | None:
        """What the opponent was found to have, a little later than this, in the last match that was lost."""
        known = int(self._last_loss["frame"].searchsorted(frame + FORESIGHT_FRAMES, side="right"))
        return self._last_loss["enemy"][known - 1] if known else None

    def retain(self, match: BuildCases) -> None:
        """Add a match. Only the latest wins and the latest loss keep their cases."""
        if self._write is None:
            return
        matches = BuildCases.merge([self.matches, match])
        matches = matches.only(range(len(matches.games))[-GAMES_KEPT:])
        won = np.array([bool(game.won) for game in matches.games], np.bool_)
        kept = [*np.flatnonzero(won)[-WINS_WITH_CASES:], *np.flatnonzero(~won)[-1:]]
        cases = matches.cases[np.isin(matches.cases["game"], kept)]
        try:
            replace(matches, cases=cases).save(self._write / self._name)
        except OSError as error:
            logger.warning("This match is not added to the history: {}", error)

    def _read(self, paths: list[Path]) -> BuildCases:
        """The write folder comes first: a ladder copies it over the read folder only now and then."""
        for path in dict.fromkeys(paths):
            try:
                if path.exists():
                    return BuildCases.load(path)
            except (InputError, OSError) as error:
                logger.warning("Playing without this history: {}", error)
                self._keep_aside(path)
        return BuildCases()

    def _keep_aside(self, path: Path) -> None:
        if self._write is None:
            return
        try:
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()[:8]
            self._write.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, self._write / f"{self._name}.{digest}.damaged")
        except OSError as error:
            logger.warning("It could not be kept aside: {}", error)
