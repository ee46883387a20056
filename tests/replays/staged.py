"""A staged match, whose every position and decision is known without an engine."""

from dataclasses import replace

import numpy as np

from broodcase.game.decisions import BuildDecision, MoveDecisions, RecalledCase
from broodcase.game.frame import EVENT_ROW, Frame, MatchInfo, Player
from broodcase.game.ids import EventType, Race, UnitType
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.maps import load_map
from broodcase.replays.recorder import Recorder

HERO = 500  # player 0's dragoon, which stands in the middle of the map


class Decider:
    def __init__(self, rng):
        self.rng = rng

    def step(self, frame):
        self.frame = frame
        return ["an order"]

    def finish(self, won):
        self.won = won

    def decisions(self, since_frame):
        now, ids = self.frame.number, self.frame.mine.army.id[:40]
        each = np.ones((len(ids), 1))
        moves = MoveDecisions(
            frame=now,
            units=ids,
            influence=self.rng.random((len(ids), 3, 7, 7)) * 20,
            cell_px=32,
            cases=(each * [41, 7, -1]).astype(int),
            similarities=each * [0.95, 0.8, 0],
            actions=("east", "south", "attack"),
            headings=np.array([0, np.pi / 2, np.nan]),
            q_values=each * [1.5, -np.inf, -2.25],
            chosen=np.zeros(len(ids), int),
        )
        recalled = (
            RecalledCase(12, "Protoss_Gateway", 150, 0.75, "buildings"),
            RecalledCase(3, "Protoss_Probe", 450, 0.25),
        )
        return [moves, BuildDecision(now, "Protoss_Gateway", recalled)] if now % 80 == 0 else [moves]


def staged_trace(player=0, frames=160, units=4, name="us", enemy_name="them", map_name="close"):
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
    recorder = Recorder(Decider(rng), name)
    for number in range(0, frames + 1, 8):
        for axis in "xy":
            rows[axis][1:] = (rows[axis][1:] + rng.integers(-40, 41, len(rows) - 1)).clip(0, 1000)
        rows["angle"] = rng.random(len(rows)) * 2 * np.pi
        events = np.array([(EventType.UnitDestroy, 0, 0)] * (number == 40), EVENT_ROW)
        money = Player(50 + number, 0, 8, 18, *[None] * 4)
        assert recorder.step(Frame(match, number, money, Units(rows), events, *[visible] * 3)) == ["an order"]
    recorder.finish(player == 0)
    return recorder.trace()
