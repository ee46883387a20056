"""Cloaking and detection, shield batteries, the spreading of flyers, and what a client is shown."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Callable, Iterator
from statistics import mean

import numpy as np

from broodcase.engine.rules.concealment import DETECTION_FRAMES
from broodcase.engine.rules.entries import Cover
from broodcase.engine.rules.state import ONE
from broodcase.experiments.fidelity.abilities.spells import CastStage
from broodcase.experiments.fidelity.abilities.stage import (
    LOTS_OF_HP,
    NEVER,
    STOOD_FRAMES,
    Stage,
    X,
    Y,
    area,
    chance_timing,
    damage,
    east_of,
    place,
    rule,
    timing,
)
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import (
    Command,
    attack,
    attack_move,
    cast_at,
    cast_on,
    cloak,
    hold_position,
    move,
    right_click,
    stop,
)
from broodcase.game.ids import TechType as T

_TEMPLAR = "dark templar"


def compare_cloaking(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    stage: Stage
    for record in data["cloak"]:
        yield from _cloak(record)
    yield from _arbiter(data["arbiter"])
    for name, theirs in data["detects_to_gap"].items():
        yield area(
            f"{name} detects", lambda px: _detection(name, east_of(name, _TEMPLAR, px)) != NEVER, theirs
        )
    ours = [_detection("observer", X + 100, phase) for phase in range(DETECTION_FRAMES)]
    recorded = data["frames_until_a_new_detector_sees_a_dark_templar"]
    yield chance_timing("a new detector sees a dark templar", ours, recorded)
    scans = [_scan(seed) for seed in range(1, DETECTION_FRAMES + 1)]
    for name in "detected_from", "detected_to":
        recorded = [run[name] for run in data["scan"]["runs"]]
        yield chance_timing(f"scan, {name}", [scan[name] for scan in scans], recorded)
    for name in "sweep_from", "sweep_to":
        yield timing(f"scan, {name}", scans[0][name], data["scan"]["runs"][0][name])
    yield area(
        "a scan detects",
        lambda dx: _scan(1, dx)["detected_from"] != NEVER,
        data["scan"]["detects_dark_templar_to_dx"],
    )
    for name, theirs in data["spell_reveals_a_dark_templar"].items():
        stage = CastStage(T[name], _TEMPLAR, hp=LOTS_OF_HP)
        stage.match.kill(stage.target + 1)  # the observer
        stage.step(60)
        yield rule(f"{name} reveals a dark templar", stage.state(stage.target)["detected"], theirs)
    yield from _flare(data["overlord_detects_before_and_after_a_flare"])
    orders: dict[str, Callable[[int], Command]] = {
        "idle": stop,
        "attack_move": lambda unit: attack_move(unit, X + 60, Y),
        "hold": hold_position,
    }
    for name, theirs in data["cloaked_ghost_opens_fire"].items():
        stage = Stage()
        ghost, medic = stage.put("ghost", 0, energy=200, cover=Cover.CLOAKED), stage.dummy("medic", X + 150)
        stage.begin(orders[name](ghost))
        yield rule(f"a cloaked ghost opens fire, {name}", bool(stage.hits(medic, 100)), theirs)


def _cloak(record: Reference) -> Iterator[Comparison]:
    name, stage = record["type"], Stage()
    unit = stage.put(name, 0, energy=100)
    stage.begin(cloak(unit))
    yield damage(f"{name}, cloak's cost", 100 - stage.points(unit, "energy"), record["cost"])
    frames = stage.firsts(
        60,
        needs_detector=lambda: stage.state(unit)["concealed"],
        cloaked_flag=lambda: stage.row(unit)["is_cloaked"],
    )
    energy = stage.points(unit, "energy")
    stage.step()
    yield damage(
        f"{name}, cloak's drain",
        ONE * (energy - stage.points(unit, "energy")),
        record["drain_256ths_per_frame"],
    )
    frames["from_100_energy_ends"] = stage.until(lambda: not stage.state(unit)["cloaking"], 2000)
    frames["cloaked_flag_clears"] = stage.until(lambda: not stage.row(unit)["is_cloaked"])
    for key, ours in frames.items():
        yield timing(f"{name}, {key}", ours, record[key])


def _arbiter(record: Reference) -> Iterator[Comparison]:
    def cloaking(name: str, gap_px: int) -> tuple[Stage, int, int, int]:
        stage = Stage()
        arbiter, unit = stage.put("arbiter", 0), stage.put(name, 0, east_of("arbiter", name, gap_px))
        return stage, arbiter, unit, stage.until(lambda: stage.state(unit)["concealed"], 5)

    yield area(
        "an arbiter cloaks", lambda gap_px: cloaking("zealot", gap_px)[3] != NEVER, record["cloaks_to_gap"]
    )
    for name, theirs in record["cloaks"].items():
        yield rule(f"an arbiter cloaks {name}", cloaking(name, 50)[3] != NEVER, theirs)
    stage, arbiter, unit, frame = cloaking("zealot", 50)
    yield timing("an arbiter cloaks", frame, record["needs_detector_after"])
    stage.step(STOOD_FRAMES)
    stage.match.kill(arbiter)
    stage.begin()
    yield timing(
        "an arbiter's cloak ends",
        stage.until(lambda: not stage.state(unit)["concealed"]),
        record["after_its_death_flags_clear"],
    )


def _watched_templar(stage: Stage, x: int) -> int:
    """An enemy dark templar that player 0 has in sight."""
    stage.put("dropship", 0, x, Y - 100)
    unit = stage.dummy(_TEMPLAR, x)
    stage.step(STOOD_FRAMES)
    return unit


def _detection(detector: str, x: int, phase: int = 0) -> int:
    stage = Stage()
    unit = _watched_templar(stage, x)
    stage.step(phase)
    stage.put(detector, 0)
    stage.begin()
    return stage.until(lambda: stage.state(unit)["detected"], 70)


def _scan(seed: int, dx: int = 0) -> dict[str, int]:
    stage = Stage(seed)
    comsat, unit = stage.put("comsat", 0, 300, 300, energy=100), _watched_templar(stage, X + dx)
    stage.step(seed)
    stage.begin(cast_at(comsat, T.Scanner_Sweep, X, Y))
    frames = [
        (frame, stage.state(unit + 1)["alive"], stage.state(unit)["detected"]) for frame in stage.frames(230)
    ]
    swept, detected = ([row[0] for row in frames if row[column]] or [NEVER] for column in (1, 2))
    return {
        "sweep_from": swept[0],
        "sweep_to": swept[-1],
        "detected_from": detected[0],
        "detected_to": detected[-1],
    }


def _flare(theirs: list[bool]) -> Iterator[Comparison]:
    stage = Stage()
    overlord, unit = stage.put("overlord", 0), _watched_templar(stage, X + 50)
    yield rule("an overlord detects", stage.state(unit)["detected"], theirs[0])
    stage.begin(cast_on(stage.put("medic", 1, X + 150, energy=100), T.Optical_Flare, overlord))
    stage.step(70)
    yield rule("a blind overlord detects", stage.state(unit)["detected"], theirs[1])


def _drained(name: str, count: int, gap_px: int, seed: int = 1) -> tuple[Stage, int, list[int]]:
    stage = Stage(seed)
    stage.put("pylon", 0, X - 96)
    battery, x = stage.put("shield battery", 0, energy=200), east_of("shield battery", name, gap_px)
    units = [stage.put(name, 0, x, Y + 40 * place_in_row, 192) for place_in_row in range(count)]
    stage.step(STOOD_FRAMES)
    for unit in units:
        stage.match.set_vitals(unit, shields=0)
    return stage, battery, units


def compare_battery(section: Reference) -> Iterator[Comparison]:
    stage, battery, _ = _drained("archon", 1, 60)
    stage.step(100)
    yield rule(
        "a battery recharges unasked",
        stage.points(battery, "energy") < 200,
        section["data"]["recharges_unasked"],
    )
    for run in section["data"]["runs"]:
        case = f"a battery and {run['units']} {run['type']} at {run['gap']} px"
        stage, battery, units = _drained(run["type"], run["units"], run["gap"], run["seed"])
        stage.begin(*(right_click(unit, battery) for unit in units))
        gains = np.diff([0.0, *(stage.points(units[0], "shields") for _ in stage.frames(run["ends"] + 10))])
        charging = 1 + np.flatnonzero(gains > 0.5)
        yield timing(f"{case}, starts", charging[0], run["starts"])
        yield timing(f"{case}, ends", charging[-1], run["ends"])
        yield damage(f"{case}, a frame", int(gains.max()), run["per_frame"])
        energy = stage.points(battery, "energy") - (stage.now - charging[-1]) * 8 / ONE
        yield Comparison("ability rate", f"{case}, energy left", round(energy, 2), run["energy_left"], 1.5)
        yield place(
            f"{case}, moved",
            east_of("shield battery", run["type"], run["gap"]) - stage.state(units[0])["x"],
            run["moved_px"],
        )


def compare_spreading(section: Reference) -> Iterator[Comparison]:
    """Each figure is a mean over ten seeds, and varies by about a fifth from one ten to the next."""
    for record in section["data"]:
        radii = np.mean([_radii(record, seed) for seed in range(1, 11)], axis=0)
        for frame, ours, theirs in zip(_SPREAD_FRAMES, radii, record["mean_radius"], strict=True):
            case = f"{record['count']} {record['type']}, {record['case']}, frame {frame}"
            yield Comparison("flyers' spread, px", case, round(ours, 1), theirs, max(1.5, theirs / 4))


_SPREAD_FRAMES = 8, 24, 48, 96, 192, 288


def _radii(record: Reference, seed: int) -> list[float]:
    stage, is_flying = Stage(seed), record["case"] == "flying"
    units = [stage.put(record["type"], 0, 600 if is_flying else X) for _ in range(record["count"])]
    stage.begin(*(move(unit, 2900, Y) for unit in units if is_flying))
    radii = []
    for frame in _SPREAD_FRAMES:
        stage.step(frame - stage.now)
        places = np.array([stage.offset(unit) for unit in units])
        radii.append(mean(np.hypot(*(places - places.mean(axis=0)).T).tolist()))
    return radii


def compare_view(_: Reference) -> Iterator[Comparison]:
    """This section is in words. Each of its statements is tried."""
    yield from _spells_as_shown()
    yield from _units_as_shown()


def _spells_as_shown() -> Iterator[Comparison]:
    stage = CastStage(T.Plague, "vulture")
    stage.step(20)
    row = stage.row(stage.target)
    yield rule(
        "an enemy's timers and mines are shown",
        row["plague_timer"] == stage.timer() and row["spider_mine_count"] == 3,
        True,
    )
    yield rule("an enemy's energy is shown", stage.row(stage.caster, 1)["energy"], False)
    stage = CastStage(T.Hallucination, "zealot", owner=0)
    stage.dummy("overlord", stage.x)
    stage.step(2)
    yield rule(
        "only its owner knows a hallucination",
        [stage.row(stage.caster + 2, p)["is_hallucination"] for p in (0, 1)] == [True, False],
        True,
    )
    stage = CastStage(T.Dark_Swarm, "marine")
    stage.step(12)
    is_neutral = stage.shown("Spell_Dark_Swarm").player.tolist() == [stage.match.info(0).neutral_id]
    yield rule(
        "a swarm is a neutral unit, and marks those under it",
        is_neutral and stage.row(stage.target)["is_under_dark_swarm"],
        True,
    )
    stage = CastStage(T.Psionic_Storm, "dropship")
    stage.until(stage.is_hurt)
    yield rule("a unit that a storm has struck is marked", stage.row(stage.target)["is_under_storm"], True)


def _units_as_shown() -> Iterator[Comparison]:
    stage = Stage()
    lurker = stage.put("lurker", 1, cover=Cover.BURROWED)
    wraith = stage.put("wraith", 1, cover=Cover.CLOAKED)
    stage.put("dropship", 0, X + 150, hp=LOTS_OF_HP)
    stage.step(STOOD_FRAMES)
    row = stage.row(wraith)
    yield rule(
        "a cloaked enemy is shown without its hit points",
        row["is_cloaked"] and not (row["is_detected"] or row["hp"]),
        True,
    )
    yield rule("a burrowed enemy is shown", stage.row(lurker) is not None, False)
    medic = stage.dummy("medic", X + 150, player=0)
    stage.begin(attack(lurker, medic))
    stage.step(3)
    yield rule("a lurker is shown as it fires", stage.row(lurker) is not None, True)
    stage = Stage()
    reaver, carrier = stage.put("reaver", 0), stage.put("carrier", 0)
    stage.dummy("supply depot", X + 200)
    stage.until(lambda: stage.row(reaver)["scarab_count"] < 5)
    yield rule("a reaver's cooldown", stage.row(reaver)["ground_cooldown"], 60)
    yield rule("scarabs that are shown as units", len(stage.shown("scarab")), 1)
    yield rule("a carrier's count, with some in flight", stage.row(carrier)["interceptor_count"], 4)
