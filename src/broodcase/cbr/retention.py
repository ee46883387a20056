"""Retaining what a match taught in a file that other matches add to as well. See docs/ladder.md.

What one match taught is a *lesson*. A match never saves the case base that it started from. It reads the
file again, under a lock, and adds its lesson to what is there by then.

A lock cannot help on a ladder, where each match of a round has a write folder of its own and these are
copied over one another afterwards. There a match also saves its lesson in a file with a name of its own.
The case base lists the lesson files that it holds, and whoever reads it adds those that it lacks.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from loguru import logger

from broodcase.cbr.folders import Folders, Numbered, locked, next_number, random_tag
from broodcase.errors import InputError
from broodcase.files import replacing

Base = TypeVar("Base")
Lesson = TypeVar("Lesson")

# Lesson files that stay after the base holds them, in case a match that began before them ends later and
# its base takes the place of this one.
SPARE_LESSONS = 4


class NotSaved(InputError):
    """What a match taught could not be kept. The message names the user's file and the cause."""


class LearningFile(ABC, Generic[Base, Lesson]):
    """A case base that grows from match to match. A subclass says how its kind is stored and added to.

    `name` is the file's name in `folders`. A damaged file is an InputError, unless `survives_damage`: then
    it is passed over, and copied to `*.damaged` in the write folder.
    """

    def __init__(self, name: str, folders: Folders, survives_damage: bool) -> None:
        self._name, self._folders, self._survives_damage = name, folders, survives_damage

    @abstractmethod
    def _initial(self) -> Base:
        """The base to begin with, while there is no file."""

    @abstractmethod
    def _load(self, path: Path) -> tuple[Base, Sequence[str]]:
        """The base, and the names of the lesson files that it holds."""

    @abstractmethod
    def _save(self, base: Base, lessons_held: Sequence[str], path: Path) -> None: ...

    @abstractmethod
    def _load_lesson(self, path: Path) -> Lesson: ...

    @abstractmethod
    def _save_lesson(self, lesson: Lesson, path: Path) -> None: ...

    @abstractmethod
    def _with_lesson(self, base: Base, lesson: Lesson) -> Base:
        """`base` may be changed. A lesson that does not fit it is an InputError."""

    def read(self) -> Base:
        """All that has been learned so far."""
        return self._read(self._lesson_files())

    def add(self, lesson: Lesson) -> None:
        """Keep a lesson, if there is a write folder. A failure is a NotSaved, and leaves the file whole."""
        if self._folders.write is None:
            return
        path = self._folders.write / self._name
        try:
            with locked(path):
                self._add(lesson, path)
        except OSError as error:
            raise NotSaved(f"{path}: {error.strerror}") from None
        except InputError as error:
            raise NotSaved(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None

    def _add(self, lesson: Lesson, path: Path) -> None:
        """In an order that loses nothing and counts nothing twice, wherever the process is killed."""
        files = self._lesson_files()
        base = self._with_lesson(self._read(files, to_replace=True), lesson)
        held = [file.path.name for file in files if file.size_bytes]
        if self._folders.are_copied:
            held.append(f"{self._name}.{next_number(files)}-{random_tag()}.lesson")
            self._save_lesson(lesson, path.with_name(held[-1]))
        self._save(base, held, path)
        for name in held[: -SPARE_LESSONS - 1]:
            self._folders.discard(name)

    def _lesson_files(self) -> list[Numbered]:
        return self._folders.series(f"{self._name}.", ".lesson")

    def _read(self, lesson_files: list[Numbered], to_replace: bool = False) -> Base:
        base, held = self._newest_copy(to_replace)
        for file in lesson_files:
            if file.size_bytes and file.path.name not in held:
                try:
                    base = self._with_lesson(base, self._load_lesson(file.path))
                except InputError as error:
                    logger.warning("Passing over the lesson {}: {}", file.path.name, error)
        return base

    def _newest_copy(self, to_replace: bool) -> tuple[Base, Sequence[str]]:
        for path in self._folders.copies(self._name):
            try:
                if path.exists():
                    return self._load(path)
            except (InputError, OSError) as error:
                if not self._survives_damage:
                    raise
                if to_replace:
                    self._keep_aside(path)  # if this fails, so does the save that would overwrite it
                    continue
                logger.warning("Playing without this file: {}", error)
                with suppress(OSError):
                    self._keep_aside(path)
        return self._initial(), ()

    def _keep_aside(self, path: Path) -> None:
        if self._folders.write is None:
            return
        damaged = path.read_bytes()
        digest = hashlib.sha256(damaged).hexdigest()[:8]
        with replacing(self._folders.write / f"{self._name}.{digest}.damaged") as stream:
            stream.write(damaged)
