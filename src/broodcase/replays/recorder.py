"""Recording a trace while a match is played, in bounded memory and with NumPy alone."""

import math

import numpy as np

from broodcase.game.arrays import Ints, Records
from broodcase.game.commands import Command
from broodcase.game.decisions import BuildDecision, Explains, MoveDecisions
from broodcase.game.frame import Agent, Frame, MatchInfo
from broodcase.game.tables import UNITS
from broodcase.replays.trace import (
    CASES_KEPT,
    GONE_ROW,
    MAX_SAMPLES,
    RECALL_ROW,
    SAMPLE_ROW,
    SIGHTING_ROW,
    Flag,
    Header,
    Trace,
    move_row,
)

# Past one of these, every other sample is dropped and the later ones are taken half as often.
MAX_SIGHTINGS = 600_000
MAX_MOVES = 10_000

_SCENERY = UNITS.is_building | UNITS.is_mineral


class Recording:
    """Is shown one player's frames, all or some. `decider` is asked for its decisions, if it `Explains`."""

    def __init__(self, name: str, decider: object = None, period_frames: int = 8) -> None:
        self.won: bool | None = None
        self._name = name
        self._decider = decider if isinstance(decider, Explains) else None
        self._period_frames = self._move_period_frames = period_frames
        self._match: MatchInfo
        self._neutral_ids: frozenset[int] = frozenset()
        self._next_frame = self._next_move_frame = self._asked_frame = 0
        self._samples: list[tuple[tuple[int, ...], Ints, Records]] = []
        self._moves: list[Records] = []
        self._sighting_count = self._move_count = self._build_count = 0
        self._last_moves: MoveDecisions | None = None
        self._gone: list[tuple[int, int]] = []
        self._recalls: list[tuple[float, ...]] = []
        self._labels: dict[str, int] = {}

    def observe(self, frame: Frame) -> None:
        if not self._samples:
            self._match = frame.match
            self._neutral_ids = frozenset(frame.match.map.neutrals["id"].tolist())
        self._gone += [(frame.number, unit) for unit in frame.destroyed if unit in self._neutral_ids]
        if frame.number >= self._next_frame:
            self._sample(frame)
            self._ask(frame.number)
            self._next_frame = frame.number + self._period_frames

    def trace(self) -> Trace:
        """All so far. It needs at least one frame."""
        match, moves = self._match, self._last_moves
        header = Header(
            name=self._name,
            enemy_name=match.enemy_name,
            race=match.race,
            enemy_race=match.enemy_race,
            player=match.self_id,
            enemy=match.enemy_id,
            won=self.won,
            cell_px=moves.cell_px if moves else 1,
            cells=moves.influence.shape[-1] if moves else 0,
            actions=moves.actions if moves else (),
            headings=tuple(None if math.isnan(h) else h for h in moves.headings.tolist()) if moves else (),
            labels=tuple(self._labels),
        )
        samples, visible, sightings = zip(*self._samples, strict=True)
        for index, rows in enumerate(sightings):
            rows["sample"] = index
        return Trace(
            header,
            match.map,
            np.array(list(samples), SAMPLE_ROW),
            np.stack(visible),
            np.concatenate(sightings),
            np.array(self._gone, GONE_ROW),
            np.concatenate(self._moves) if self._moves else np.zeros(0, move_row(0, 0)),
            np.array(self._recalls, RECALL_ROW),
        )

    def _sample(self, frame: Frame) -> None:
        if len(self._samples) == MAX_SAMPLES or self._sighting_count > MAX_SIGHTINGS:
            del self._samples[1::2]
            self._period_frames *= 2
            self._sighting_count = sum(len(rows) for _, _, rows in self._samples)
        rows = _sightings(frame)
        self._sighting_count += len(rows)
        player = frame.player
        sample = frame.number, player.minerals, player.gas, player.supply_used, player.supply_total
        self._samples.append((sample, np.packbits(frame.visible), rows))

    def _ask(self, now: int) -> None:
        wants_moves = now >= self._next_move_frame
        for decision in self._decider.decisions(self._asked_frame) if self._decider else ():
            if isinstance(decision, BuildDecision):
                self._keep_build(decision)
            elif wants_moves and isinstance(decision, MoveDecisions):
                self._keep_moves(decision)
                self._next_move_frame = now + self._move_period_frames
        self._asked_frame = now + 1

    def _keep_moves(self, decisions: MoveDecisions) -> None:
        if self._move_count > MAX_MOVES:
            del self._moves[1::2]
            self._move_period_frames *= 2
            self._move_count = sum(map(len, self._moves))
        self._moves.append(_move_rows(decisions))
        self._move_count += len(decisions.units)
        self._last_moves = decisions

    def _keep_build(self, decision: BuildDecision) -> None:
        for case in decision.recalled[:CASES_KEPT]:
            texts = decision.chosen, case.action, case.generalized
            labels = [self._labels.setdefault(text, len(self._labels)) for text in texts]
            self._recalls.append(
                (decision.frame, self._build_count, case.case, case.distance, case.weight, *labels)
            )
        self._build_count += 1


class Recorder(Recording):
    """Plays as the agent that it wraps, and records the match."""

    def __init__(self, agent: Agent, name: str) -> None:
        super().__init__(name, agent)
        self._agent = agent

    def step(self, frame: Frame) -> list[Command]:
        commands = self._agent.step(frame)
        self.observe(frame)
        return commands

    def finish(self, won: bool | None) -> None:
        self.won = won
        self._agent.finish(won)


def _sightings(frame: Frame) -> Records:
    units = frame.units
    units = units[~(_SCENERY[units.type] & (units.player == frame.match.neutral_id)) & (units.transport < 0)]
    seen = units.rows()
    rows = np.zeros(len(seen), SIGHTING_ROW)
    for field in "id", "player", "type", "x", "y", "hp", "shields":
        rows[field] = seen[field]
    rows["heading"] = (seen["angle"] * (128 / math.pi)).astype(np.int32)
    rows["flags"] = (
        ~seen["is_completed"] * Flag.UNFINISHED.value
        + (seen["is_cloaked"] | seen["is_burrowed"]) * Flag.HIDDEN.value
        + seen["is_lifted"] * Flag.LIFTED.value
    )
    firing = seen["is_attacking"] & (seen["ground_cooldown"] + seen["air_cooldown"] > 0)
    rows["target"] = np.where(firing, seen["order_target"], -1)
    return rows


def _move_rows(decisions: MoveDecisions) -> Records:
    rows = np.zeros(len(decisions.units), move_row(decisions.influence.shape[-1], len(decisions.actions)))
    rows["frame"], rows["id"], rows["chosen"] = decisions.frame, decisions.units, decisions.chosen
    rows["peaks"] = peaks = decisions.influence.max(axis=(2, 3))
    rows["influence"] = (
        decisions.influence.clip(min=0) / np.maximum(peaks, 1e-9)[..., None, None] * 255
    ).round()
    kept = min(decisions.cases.shape[1], CASES_KEPT)
    rows["cases"] = -1
    rows["cases"][:, :kept] = decisions.cases[:, :kept]
    rows["similarities"][:, :kept] = decisions.similarities[:, :kept]
    rows["q_values"] = decisions.q_values
    return rows
