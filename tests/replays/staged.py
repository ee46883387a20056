"""A staged match, whose every position and decision is known without an engine."""

from dataclasses import replace

import numpy as np

from broodcase.game.decisions import (
    BuildDecision,
    BuildProgress,
    CaseText,
    Fate,
    MapReading,
    Note,
    RecalledCase,
    SquadDecision,
    UnitDecisions,
)
from broodcase.game.frame import EVENT_ROW, Frame, MatchInfo, Player
from broodcase.game.ids import EventType, Race, UnitType
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.maps import load_map
from broodcase.replays.recorder import Recorder, Recording
from broodcase.replays.trace_tables import joined

HERO = 500  # player 0's dragoon, which stands in the middle of the map


class Decider:
    def __init__(self, rng, text):
        self.rng, self.text = rng, text

    def step(self, frame):
        self.frame = frame
        return ["an order"]

    def finish(self, won):
        self.won = won

    def decisions(self, since_frame):
        now, ids = self.frame.number, self.frame.mine.army.id[:40]
        army = SquadDecision(
            "main army", "Attack", ids.tolist(), "fighting", "retreat", (99, 88), self.text, 0.5
        )
        decisions = [self.unit_decisions(now, ids), army._replace(stance_values={"engage": -1, "retreat": 2})]
        if now % 80 == 0:
            recalled = (
                RecalledCase(12, "Protoss_Gateway", 150, 0.75, "buildings", self.text),
                RecalledCase(3, "Protoss_Probe", 450, 0.25),
            )
            decisions += [
                BuildDecision(now, "Protoss_Gateway", recalled, number=now),
                BuildDecision(now, "Protoss_Forge", recalled, number=now + 1),
                BuildDecision(now, "Protoss_Pylon", (), "rule", self.text, now + 2),
                BuildProgress(now + 1, now, Fate.ORDERED),
                BuildProgress(now + 2, now + 1, Fate.DISCARDED, self.text),
                BuildProgress(now + 3, now + 2, Fate.ORDERED),
                BuildProgress(now + 4, now, Fate.BEGUN),
            ]
        return [*decisions, Note("The army", self.text)]

    def unit_decisions(self, now, ids):
        """Going east is worth 1 + 0.5, south is not open, and attacking is worth -2.5 and a bonus of 0.25."""
        each = np.ones((len(ids), 1, 1))
        spots = self.rng.integers(-90, 90, (2, len(ids), 49))
        return UnitDecisions(
            frame=now,
            units=ids,
            chosen=np.zeros(len(ids), int),
            exploring=np.zeros(len(ids), bool),
            labels=("move", "move", "attack"),
            headings=np.array([0, np.pi / 2, np.nan]),
            targets=np.array([[-1, -1, HERO + 1]] * len(ids)),
            values=each[:, 0] * [1.5, -np.inf, -2.25],
            base="staged cases",
            cases=(each * [[41, 7], [41, 8], [9, -1]]).astype(int),
            shares=each * [[1, 0.5], [1, 3], [-2.5, 0]],
            similarities=each * [[0.95, 0.8], [1, 1], [1, 0]],
            describe=lambda case: CaseText("pace", f"pace: {self.text}"),
            bonuses={self.text: each[:, 0] * [0, 0, 0.25]},
            maps=[MapReading(self.text, *spots, self.rng.random((len(ids), 49)) * 20)],
        )


def staged_trace(player=0, frames=160, units=4, name="us", enemy_name="them", map_name="close", text="words"):
    """Each side has `units` that wander at random, and sees half of the map. Patch 0 goes at frame 40."""
    rng = np.random.default_rng(0)
    game_map = replace(load_map("close"), name=map_name)
    match = MatchInfo(game_map, player, 1 - player, 11, Race.Protoss, Race.Protoss, enemy_name, None, 3)
    rows = np.zeros(2 * units, UNIT_ROW)
    rows["id"], rows["player"] = HERO + np.arange(len(rows)), np.arange(len(rows)) % 2
    rows["type"] = np.where(np.arange(len(rows)) % 8 < 6, UnitType.Protoss_Dragoon, UnitType.Protoss_Probe)
    rows["hp"], rows["is_completed"], rows["transport"] = 20, True, -1
    rows["x"], rows["y"] = rng.integers(100, 1000, (2, len(rows)))
    rows["x"][0], rows["y"][0] = np.array(game_map.size_px) // 2
    visible = np.zeros(game_map.size_tiles, bool)
    visible[44 * player : 44 * (player + 1)] = True
    recorder = Recorder(Decider(rng, text), name)
    for number in range(0, frames + 1, 8):
        for axis in "xy":
            rows[axis][1:] = (rows[axis][1:] + rng.integers(-40, 41, len(rows) - 1)).clip(0, 1000)
        rows["angle"] = rng.random(len(rows)) * 2 * np.pi
        events = np.array([(EventType.UnitDestroy, 0, 0)] * (number == 40), EVENT_ROW)
        money = Player(50 + number, 0, 8, 18, *[None] * 4)
        assert recorder.step(Frame(match, number, money, Units(rows), events, *[visible] * 3)) == ["an order"]
    recorder.finish(player == 0)
    return recorder.trace()


class Stage:
    """A match that a test plays by hand, seen by one player with no fog but for the units in `unseen`."""

    def __init__(self, player=0, name="us"):
        game_map = load_map("close")
        self.match = MatchInfo(game_map, player, 1 - player, 11, Race.Protoss, Race.Terran, "them", None, 3)
        self.recording, self.frame, self.rows = Recording(name), 0, np.zeros(0, UNIT_ROW)
        self.money = {"minerals": 50, "gas": 0, "supply_used": 8, "supply_total": 18}
        self.visible, self.unseen, self._dead = np.ones(game_map.size_tiles, bool), set(), []

    def add(self, name, player, x, y, count=1, **fields):
        """Returns their ids."""
        rows, kind = np.zeros(count, UNIT_ROW), unit_named(name)
        rows["id"] = HERO + len(self.rows) + np.arange(count)
        rows["x"] = x + 20 * np.arange(count)
        usual = {"type": kind, "player": player, "y": y, "hp": UNITS.max_hp[kind], "transport": -1}
        for field, value in (usual | {"is_completed": True, "exists": True, "hatchery": -1} | fields).items():
            rows[field] = value
        self.rows = joined(UNIT_ROW, [self.rows, rows])
        return rows["id"].tolist()

    def set(self, ids, **fields):
        for field, value in fields.items():
            self.rows[field][np.array(ids) - HERO] = value

    def kill(self, *ids):
        """They are gone from the next frame on."""
        self.set(ids, exists=False)
        self._dead += ids

    def play(self, frames):
        for _ in range(frames // 8):
            events = np.array([(EventType.UnitDestroy, unit, 0) for unit in self._dead], EVENT_ROW)
            shown = np.flatnonzero(self.rows["exists"] & ~np.isin(self.rows["id"], list(self.unseen)))
            player = Player(*self.money.values(), *[None] * 4)
            frame = Frame(
                self.match, self.frame, player, Units(self.rows, shown), events, *[self.visible] * 3
            )
            self.recording.observe(frame)
            self.frame, self._dead = self.frame + 8, []
        return self

    def trace(self, won=False):
        self.recording.won = won
        return self.recording.trace()
