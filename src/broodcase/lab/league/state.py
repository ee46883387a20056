"""All that a league knows between rounds, and the file from which it is resumed."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from broodcase.builds.cases import CASE_ROW
from broodcase.builds.learned import RESULT_ROW
from broodcase.cbr.archive import Archive, reading
from broodcase.config.builds import Build
from broodcase.game.arrays import Records
from broodcase.game.ids import Race
from broodcase.lab.league.evidence import OpposedPair
from broodcase.lab.league.trials import Ending
from broodcase.lab.planning.skills import Battle

KIND = "a league"
VERSION = 2


class Line(BaseModel):
    """A line of play that the league tries. The lines of one `family` are of much the same kind."""

    build: Build
    family: str
    parent: str | None = None
    origin: str = "given"  # or how it was made


class Opponent(BaseModel):
    """Someone to play against.

    A `steered` build is played with the bot's own micro and tactics, and a `timed` one keeps its timing
    attack. A `pressing` one attacks with however few units, whenever its odds are good. A `scripted` one has
    its own micro too, as in the arena. `settings` is a user's file of bot settings, `self` a case base of an
    earlier round, and `real` a bot on OpenBW.
    """

    kind: Literal["steered", "timed", "pressing", "scripted", "settings", "self", "real"]
    race: Race
    source: str  # the name of the build or file
    build: Build | None = None
    is_exploiter: bool = False  # planned against the best lines


class LeagueGame(NamedTuple):
    """One whole match, by a line or by the bot as it was in some round."""

    player: str | int
    enemy_race: Race
    opponent: str
    ending: Ending


class Ledger(BaseModel):
    """The part of a league's state that is JSON data."""

    terms: dict[str, object]  # what the league was started with, which a resumed run must repeat
    lines: dict[str, Line]
    opponents: dict[str, Opponent]
    numbers: dict[str, float]
    rounds: int = 0  # finished, counting the first, in which the lines play as they were given
    matches: int = 0
    errors: int = 0
    cpu_seconds: float = 0
    records: list[LeagueGame] = Field(default=[])
    pairs: list[OpposedPair] = Field(default=[])  # that have varied the numbers
    battles: list[Battle] = Field(default=[])
    timelines: dict[str, list[list[int]]] = Field(default={})  # by an opponent's `source`
    kept: list[LeagueGame] = Field(default=[])  # the games whose cases are kept; a rehearsal has no opponent


@dataclass
class LeagueState:
    """`cases` are numbered by `ledger.kept`, and `sightings` by `ledger.records` in place of a line."""

    ledger: Ledger
    cases: Records = field(default_factory=lambda: np.zeros(0, CASE_ROW))
    sightings: Records = field(default_factory=lambda: np.zeros(0, RESULT_ROW))

    def save(self, path: Path) -> None:
        ledger = json.loads(self.ledger.model_dump_json(exclude_defaults=True))
        Archive(KIND, VERSION, ledger, {"cases": self.cases, "sightings": self.sightings}).save(path)

    @classmethod
    def load(cls, path: Path) -> "LeagueState":
        with reading(path, KIND, VERSION) as archive:
            state = cls(Ledger.model_validate(archive.settings), **archive.arrays)
            if (state.cases.dtype, state.sightings.dtype) != (CASE_ROW, RESULT_ROW):
                raise ValueError("its cases have the wrong columns")
            return state
