"""Retaining: the matches against one opponent, as a case base in a file of its own."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from broodcase.builds.cases import BuildCases
from broodcase.cbr.folders import Folders
from broodcase.cbr.retention import LearningFile
from broodcase.game.arrays import Ints

GAMES_KEPT = 1000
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
    """The decided matches against one opponent, from a read folder and a write folder (either may be None).

    A damaged file is kept aside, and the bot plays without it.

    >>> History("rival", read=None, write=None).matches.games
    ()
    """

    def __init__(self, opponent: str, read: Path | None, write: Path | None) -> None:
        self._file = _HistoryFile(file_name(opponent), Folders(read, write), survives_damage=True)
        self.matches = self._file.read()
        lost = [number for number, game in enumerate(self.matches.games) if not game.won]
        self._last_loss = self.matches.only(lost[-1:]).cases

    def expected(self, frame: int) -> Ints | None:
        """What the opponent was found to have, a little later than this, in the last match that was lost."""
        known = int(self._last_loss["frame"].searchsorted(frame + FORESIGHT_FRAMES, side="right"))
        return self._last_loss["enemy"][known - 1] if known else None

    def retain(self, match: BuildCases) -> None:
        """Add a match to the file, or raise NotSaved. An undecided match teaches nothing, and is left out."""
        if (decided := _decided(match)).games:
            self._file.add(decided)


class _HistoryFile(LearningFile[BuildCases, BuildCases]):
    """A lesson is one match. Only the latest wins and the latest loss keep their cases."""

    def _initial(self) -> BuildCases:
        return BuildCases()

    def _load(self, path: Path) -> tuple[BuildCases, Sequence[str]]:
        matches = BuildCases.load(path)
        return _decided(matches), str(matches.settings.get("lessons", "")).split()

    def _save(self, base: BuildCases, lessons_held: Sequence[str], path: Path) -> None:
        replace(base, settings={"lessons": " ".join(lessons_held)} if lessons_held else {}).save(path)

    def _load_lesson(self, path: Path) -> BuildCases:
        return BuildCases.load(path)

    def _save_lesson(self, lesson: BuildCases, path: Path) -> None:
        lesson.save(path)

    def _with_lesson(self, base: BuildCases, lesson: BuildCases) -> BuildCases:
        matches = BuildCases.merge([base, lesson])
        matches = matches.only(range(len(matches.games))[-GAMES_KEPT:])
        won = np.array([bool(game.won) for game in matches.games], np.bool_)
        kept = [*np.flatnonzero(won)[-WINS_WITH_CASES:], *np.flatnonzero(~won)[-1:]]
        return replace(matches, cases=matches.cases[np.isin(matches.cases["game"], kept)])


def _decided(matches: BuildCases) -> BuildCases:
    return matches.only([number for number, game in enumerate(matches.games) if game.won is not None])
