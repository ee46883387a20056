"""One attacker against a passive target: the first hit, the interval, and what an early move does."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import mean

import numpy as np

from broodcase.engine.rules.entries import Cover
from broodcase.experiments.fidelity.comparison import (
    Comparison,
    Reference,
    empty_match,
    on_average,
    run_for_run,
)
from broodcase.game.commands import Command, attack, move
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.maps import flat_map

_RETREAT_SEEDS = 8
_SHOTS = 100
_STOOD_FRAMES, _SIEGED_FRAMES = 40, 150
_LIMIT_FRAMES = 200
_HP = 100_000
_ATTACKER = 0


def compare(reference: Reference) -> Iterator[Comparison]:
    for record in reference["data"]:
        name = record["type"] + (" against air" if record["vs_air"] else "")
        cases = defaultdict(list)
        for run in record["first_damage"]:
            cases[run["case"]].append(run)
        for case, runs in cases.items():
            ours = [_first_damage(_Duel(record, run, run["seed"])) for run in runs]
            yield run_for_run(
                "first damage", f"{name}, {case}", ours, [run["first_damage"] for run in runs], 1
            )
        facing = cases["facing"][0]
        yield Comparison(
            "attack interval", name, _interval(_Duel(record, facing, 0)), record["interval_mean"], 1
        )
        for run in record.get("move_after_attack") or ():
            move_frame = run["move_order_frame"]
            case = f"{name}, moved on frame {move_frame}"
            retreats = [_retreat(_Duel(record, facing, seed), move_frame) for seed in range(_RETREAT_SEEDS)]
            yield on_average(
                "retreat after an attack", case, [frames for frames, _ in retreats], [run["back_32px"]], 2
            )
            yield Comparison(
                "shot survives a move", case, mean(hit for _, hit in retreats), run["damage"] > 0, 0
            )


class _Duel:
    """The attack order has just been given. Static defence is left to find the target itself."""

    def __init__(self, record: Reference, run: Reference, seed: int) -> None:
        kind = UnitType[record["type"]]
        (self.x, self.y), (target_x, target_y) = run["attacker"], run["target"]
        self.match = match = empty_match(flat_map(), seed)
        heading = 0 if kind == UnitType.Terran_Siege_Tank_Siege_Mode else run["heading"]
        match.spawn(
            kind,
            0,
            self.x,
            self.y,
            heading,
            cover=Cover.BURROWED if kind == UnitType.Zerg_Lurker else Cover.NONE,
        )
        if UNITS.needs_power[kind]:
            match.spawn(UnitType.Protoss_Pylon, 0, self.x - 96, self.y)
        if not UNITS.is_building[kind]:  # a tower is placed as if it had stood
            match.step(_STOOD_FRAMES if UNITS.can_move[kind] else _SIEGED_FRAMES)
        match.spawn(UnitType.Protoss_Observer, 0, target_x, target_y - 100)
        self._target = match.spawn(UnitType[run["target_type"]], 1, target_x, target_y, hp=_HP)
        match.command(1, [Command(CommandType.Hold_Position, self._target)])
        if not UNITS.is_building[kind]:
            match.command(0, [attack(_ATTACKER, self._target)])

    def attacker(self) -> np.void:
        row: np.void = self.match.frame(0).units.table[_ATTACKER]
        return row

    def has_hit(self) -> bool:
        return bool(self.match.frame(1).mine.hp[0] < _HP)

    def frames_until(self, condition: Callable[[], bool]) -> int:
        for frames in range(1, _LIMIT_FRAMES):
            self.match.step()
            if condition():
                return frames
        return _LIMIT_FRAMES


def _first_damage(duel: _Duel) -> int:
    return duel.frames_until(duel.has_hit)


def _interval(duel: _Duel) -> float:
    return mean([duel.frames_until(lambda: duel.attacker()["is_starting_attack"]) for _ in range(_SHOTS)][1:])


def _retreat(duel: _Duel, move_frame: int) -> tuple[int, bool]:
    """The frame on which the attacker is 32 px back, and whether it did any damage."""
    duel.match.step(move_frame)
    duel.match.command(0, [move(_ATTACKER, duel.x - 256, duel.y)])
    frames = move_frame + duel.frames_until(lambda: duel.attacker()["x"] <= duel.x - 32)
    duel.match.step(_STOOD_FRAMES)
    return frames, duel.has_hit()
