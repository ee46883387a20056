"""The navigation cases that one match plays with, and keeping what it adds to them."""

from collections.abc import Sequence
from pathlib import Path

from broodcase.cbr.folders import Folders
from broodcase.cbr.retention import LearningFile, NotSaved
from broodcase.config.micro import MicroConfig
from broodcase.errors import InputError
from broodcase.files import cached_by_file
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.lessons import Lesson
from broodcase.shipped import SHIPPED_BASES


class MicroCases:
    """Loads the base that the `micro` settings name. With `learn_to`, `keep` saves what the match taught it.

    >>> cases = MicroCases(MicroConfig())
    >>> cases.base.settings.fights, cases.learns
    (True, False)
    """

    def __init__(self, config: MicroConfig) -> None:
        start = config.cases or SHIPPED_BASES["fighting"]
        self._learn_to = config.learn_to
        self._file = config.learn_to and _LearnToFile(config.learn_to, config.learn_from, start)
        self.learns = self._file is not None
        self.base = self._file.read() if self._file else _shared_fighting(start)
        self.shipped = _shared_fighting(SHIPPED_BASES["fighting"])  # for the fights that `base` does not know
        self._before = self.base.copy() if self.learns else self.base

    def keep(self) -> None:
        """Call it once, after the learner's last lesson. It raises NotSaved if the file cannot be written."""
        if self._file:
            try:
                self.base.check_values()
            except InputError as error:
                raise NotSaved(f"{self._learn_to}: not saved, since {error}") from None
            self._file.add(Lesson.between(self._before, self.base))


class _LearnToFile(LearningFile[NavigationCases, Lesson]):
    """With a read folder the bot is on a ladder, where nobody could mend a damaged file."""

    def __init__(self, path: Path, read_folder: Path | None, start: Path) -> None:
        super().__init__(
            path.name, Folders(read_folder, path.parent), survives_damage=read_folder is not None
        )
        self._start = start

    def _initial(self) -> NavigationCases:
        return _load_fighting(self._start)

    def _load(self, path: Path) -> tuple[NavigationCases, Sequence[str]]:
        base = _load_fighting(path.absolute())  # a bare name could be taken for a shipped base's
        return base, base.lessons

    def _save(self, base: NavigationCases, lessons_held: Sequence[str], path: Path) -> None:
        base.lessons = tuple(lessons_held)
        base.save(path)

    def _load_lesson(self, path: Path) -> Lesson:
        return Lesson.load(path)

    def _save_lesson(self, lesson: Lesson, path: Path) -> None:
        lesson.save(path)

    def _with_lesson(self, base: NavigationCases, lesson: Lesson) -> NavigationCases:
        lesson.teach(base)
        return base


def _load_fighting(path: Path) -> NavigationCases:
    base = NavigationCases.load(path)
    if not base.settings.fights:
        raise InputError(f"{path}: its cases have no attacks; train it on a fighting scenario")
    return base


_shared_fighting = cached_by_file(_load_fighting)  # for the matches of one process that do not learn
