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
from broodcase.lab.league.contest import LEADS
from broodcase.lab.league.evidence import OpposedPair
from broodcase.lab.league.trials import Ending

KIND = "a league"
VERSION = 1
PAIRS_FOR_A_STEP = 36  # that an inquiry needs between one change and the next


class Line(BaseModel):
    """A line of play that the league tries. A `family` is a starting line and all that were bred from it."""

    build: Build
    family: str
    parent: str | None = None
    origin: str = "given"  # or the changes that made it
    promise: float = 0  # the score that those were expected to gain

    def inquiry_name(self, race: Race) -> str:
        """A family shares its evidence, since its lines differ in only a few steps."""
        return f"{self.family} against {race.name}"


class Opponent(BaseModel):
    """Someone to play against.

    A `steered` build is played with the bot's own micro and tactics, and a `timed` one keeps its timing
    attack. A `scripted` one has its own micro too, as in the arena. `settings` is a user's file of bot
    settings, `self` a case base of an earlier round, and `real` a bot on OpenBW.
    """

    kind: Literal["steered", "timed", "scripted", "settings", "self", "real"]
    race: Race
    source: str  # the name of the build or file
    build: Build | None = None


class LeagueGame(NamedTuple):
    """One whole match, by a line or by the bot as it was in some round."""

    player: str | int
    enemy_race: Race
    opponent: str
    ending: Ending


class Inquiry(BaseModel):
    """The pairs that have varied one thing, and how many of them came after its last change."""

    pairs: list[OpposedPair] = Field(default=[])
    fresh: int = 0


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
    inquiries: dict[str, Inquiry] = Field(default={})
    parents: dict[str, str] = Field(default={})  # of each exploiter that there has been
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
            if any(len(r.ending.early_leads or LEADS) != len(LEADS) for r in state.ledger.records):
                raise ValueError("its matches were judged by other leads than this release's")
            return state
