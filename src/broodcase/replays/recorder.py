"""Recording a trace while a match is played, in bounded memory and with NumPy alone."""

import math
from typing import Any, NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.commands import Command
from broodcase.game.decisions import Decision, Explains, Note, SquadDecision, UnitDecisions
from broodcase.game.frame import Agent, Frame, MatchInfo
from broodcase.game.ids import UnitType
from broodcase.game.tables import UNITS
from broodcase.game.units import take_rows
from broodcase.replays.deaths import deaths_of
from broodcase.replays.decision_logs import BuildLog, UnitLog, squad_tables
from broodcase.replays.trace import MAX_SAMPLES, Header, Trace
from broodcase.replays.trace_tables import ROWS, TRAINS, Flag, Labels, joined, table_of

MAX_SIGHTINGS = 600_000  # past this, every other sample is dropped and the later ones are taken half as often
_MAX_LARVAE = 3  # of one hatchery

_SCENERY = UNITS.is_building | UNITS.is_mineral
# What is copied from each unit while the match runs. Making sightings of it can wait until the end.
_COPIED = np.dtype(
    [
        *((name, "u2") for name in ("id", "player", "type", "x", "y", "hp", "shields")),
        *(
            (name, "i2")
            for name in ("order_target", "transport", "hatchery", "ground_cooldown", "air_cooldown")
        ),
        *(
            (f"is_{name}", "?")
            for name in ("completed", "cloaked", "burrowed", "lifted", "attacking", "idle")
        ),
        ("angle", "f4"),
    ]
)
_COPIED_COLUMNS = list(_COPIED.names or ())


class _Sample(NamedTuple):
    money: tuple[int, ...]  # a row of `samples`
    visible: Ints
    units: Records  # of _COPIED
    standing: list[SquadDecision | Note]


class Recording:
    """Makes a trace of the frames that it is shown: all of one player's, or some.

    It takes a sample every `period_frames`, and then asks `decider` for its decisions, if that `Explains`.

        recording = Recording("ours", bot)
        recording.observe(frame)  # after the bot has seen it
        recording.trace().save(path)
    """

    def __init__(self, name: str, decider: object = None, period_frames: int = 8) -> None:
        self.won: bool | None = None
        self._name = name
        self._decider = decider if isinstance(decider, Explains) else None
        self._period_frames = period_frames
        self._match: MatchInfo
        self._next_frame = self._asked_frame = self._sighting_count = 0
        self._samples: list[_Sample] = []
        self._destroyed: list[tuple[int, int]] = []  # frame and id
        self._labels = Labels()
        self._units, self._builds = UnitLog(self._labels, period_frames), BuildLog(self._labels)

    def observe(self, frame: Frame) -> None:
        if len(frame.events) and (destroyed := frame.destroyed):
            self._destroyed += [(frame.number, unit) for unit in destroyed]
        if frame.number >= self._next_frame:
            self._sample(frame)
            self._next_frame = frame.number + self._period_frames

    def trace(self) -> Trace:
        """All so far. It needs at least one frame."""
        match = self._match
        money, visible, units, standing = zip(*self._samples, strict=True)
        seen = joined(_COPIED, units)
        sightings = _sightings(seen, np.arange(len(units)).repeat(list(map(len, units))), match.self_id)
        destroyed = np.array(self._destroyed, ROWS["gone"])
        is_neutral = np.isin(destroyed["id"], match.map.neutrals["id"])
        tables: dict[str, Any] = {
            "samples": np.array(list(money), ROWS["samples"]),
            "sightings": sightings[seen["transport"] < 0],
            "gone": destroyed[is_neutral],
            "deaths": deaths_of(destroyed, sightings),
            **self._units.tables(),
            **self._builds.tables(),
            **squad_tables(standing, self._labels),
        }
        header = Header(
            name=self._name,
            enemy_name=match.enemy_name,
            race=match.race,
            enemy_race=match.enemy_race,
            player=match.self_id,
            enemy=match.enemy_id,
            won=self.won,
            labels=tuple(self._labels),
        )
        return Trace(header, match.map, np.stack(visible), **tables)

    def _sample(self, frame: Frame) -> None:
        if len(self._samples) == MAX_SAMPLES or self._sighting_count > MAX_SIGHTINGS:
            del self._samples[1::2]
            self._period_frames *= 2
            self._sighting_count = sum(len(sample.units) for sample in self._samples)
        self._match, units, player = frame.match, frame.units, frame.player
        shown = units.index[~_SCENERY[units.type] | (units.player != frame.match.neutral_id)]
        rows = take_rows(units.table, shown)[_COPIED_COLUMNS].astype(_COPIED)
        self._sighting_count += len(rows)
        money = frame.number, player.minerals, player.gas, player.supply_used, player.supply_total
        self._samples.append(_Sample(money, np.packbits(frame.visible), rows, self._ask(frame.number)))

    def _ask(self, now: int) -> list[SquadDecision | Note]:
        """Log what has been decided since the last time, and return what holds at present."""
        decisions: list[Decision] = [*self._decider.decisions(self._asked_frame)] if self._decider else []
        self._asked_frame = now + 1
        standing = []
        for decision in decisions:
            if isinstance(decision, SquadDecision | Note):
                standing.append(decision)
            elif isinstance(decision, UnitDecisions):
                self._units.add(decision, now)
            else:
                self._builds.add(decision)
        return standing


class Recorder(Recording):
    """Plays as the agent that it wraps, and records the match: `agent = Recorder(bot, "ours")`.

    Without `explained` it keeps only what the agent saw. That is enough for a review, and costs far less.
    """

    def __init__(self, agent: Agent, name: str, period_frames: int = 8, explained: bool = True) -> None:
        super().__init__(name, agent if explained else None, period_frames)
        self.agent = agent

    def step(self, frame: Frame) -> list[Command]:
        commands = self.agent.step(frame)
        self.observe(frame)
        return commands

    def finish(self, won: bool | None) -> None:
        self.won = won
        self.agent.finish(won)


def _sightings(seen: Records, samples: Ints, player: int) -> Records:
    is_ready = seen["is_completed"] & ~seen["is_lifted"] & (seen["player"] == player)
    is_idle = is_ready & ((TRAINS[seen["type"]] & seen["is_idle"]) | _has_all_its_larvae(seen, samples))
    flags = {
        Flag.UNFINISHED: ~seen["is_completed"],
        Flag.HIDDEN: seen["is_cloaked"] | seen["is_burrowed"],
        Flag.LIFTED: seen["is_lifted"],
        Flag.IDLE: is_idle,
    }
    is_firing = seen["is_attacking"] & ((seen["ground_cooldown"] > 0) | (seen["air_cooldown"] > 0))
    return table_of(
        "sightings",
        sample=samples,
        **{column: seen[column] for column in ("id", "player", "type", "x", "y", "hp", "shields")},
        heading=(seen["angle"] * (128 / math.pi)).astype(np.int32),
        flags=sum(is_set * np.uint8(flag) for flag, is_set in flags.items()),
        target=np.where(is_firing, seen["order_target"], -1),
    )


def _has_all_its_larvae(seen: Records, samples: Ints) -> Bools:
    keys = samples.astype(np.int64) << 16
    larvae = (seen["type"] == int(UnitType.Zerg_Larva)) & (seen["hatchery"] >= 0)
    hatcheries, counts = np.unique(keys[larvae] | seen["hatchery"][larvae], return_counts=True)
    result: Bools = UNITS.makes_larvae[seen["type"]]
    result[result] = np.isin(keys[result] | seen["id"][result], hatcheries[counts >= _MAX_LARVAE])
    return result
