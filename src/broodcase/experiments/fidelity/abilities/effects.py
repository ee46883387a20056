"""What spells do: damage over time, ensnare and spores, and what a dark swarm or a web stops."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Iterator
from math import hypot
from statistics import mean

import numpy as np

from broodcase.engine.rules.entries import Cover
from broodcase.engine.rules.state import ONE
from broodcase.engine.rules.status import TICK_FRAMES
from broodcase.engine.rules.type_data import Status
from broodcase.experiments.fidelity.abilities.spells import CastStage
from broodcase.experiments.fidelity.abilities.stage import (
    LOTS_OF_HP,
    STOOD_FRAMES,
    Stage,
    X,
    Y,
    area,
    areas,
    damage,
    east_of,
    place,
    rate,
    rule,
    timing,
)
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import Command, attack, burrow, cast_at, move
from broodcase.game.ids import CommandType
from broodcase.game.ids import TechType as T
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, THREATS

_FIGHT_FRAMES = 240
_SIEGE_HEADING = 96


def compare_damage(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    yield from _storms(data)
    for tech in T.Irradiate, T.Plague:
        for run in data[tech.name.lower()]:
            stage = CastStage(tech, "SCV", phase=run["phase"], hp=5000)
            frames, amounts = zip(*stage.hits(stage.target, 700), strict=True)
            case = f"{tech.name}, phase {run['phase']}"
            yield timing(f"{case}, first hit", frames[0], run["first_hit"])
            yield timing(f"{case}, last hit", frames[-1], run["last_hit"])
            yield rule(f"{case}, hits", len(frames), run["hits"])
            yield damage(f"{case}, each hit", max(amounts), run["each"][0])
            yield damage(f"{case}, in all", sum(amounts), run["total"])
    for run in data["plague_leaves"]:
        stage = CastStage(T.Plague, run["victim"])
        stage.step(620)
        yield damage(f"plague leaves {run['victim']}", stage.life(stage.target), run["hp"] + run["shields"])
    for host, name in ("medic", "organic_host"), ("vulture", "mechanical_host"):
        theirs = data["irradiate_spreads_to_gap"][name]
        yield area(f"irradiate spreads from an {name}", lambda px: _spreads(host, px), theirs)
    for victim, theirs in data["yamato_damage"].items():
        stage = CastStage(T.Yamato_Gun, victim, hp=LOTS_OF_HP)
        yield damage(f"yamato on {victim}", stage.hits(stage.target, 70)[0][1], theirs)
    yield from _single_spells(data)


def _storms(data: Reference) -> Iterator[Comparison]:
    for run in data["storm"]:
        stage = CastStage(T.Psionic_Storm, run["victim"], phase=run["phase"])
        hits = stage.hits(stage.target, 90)
        yield damage(f"storm, phase {run['phase']}", sum(amount for _, amount in hits), run["total"])
        lag = max(abs(ours[0] - theirs[0]) for ours, theirs in zip(hits, run["hits"], strict=False))
        yield timing(f"storm, phase {run['phase']}, largest lag of a hit", lag, 0)
    for run in data["two_storms_on_one_dropship"]:
        stage = CastStage(T.Psionic_Storm, "dropship", hp=LOTS_OF_HP)
        second = stage.put("high templar", 0, X, Y + 30, energy=200)
        stage.step(run["second_order_frame"])
        stage.order(cast_at(second, T.Psionic_Storm, stage.x, Y))
        stage.step(120)
        yield damage(
            f"two storms, {run['second_order_frame']} frames apart",
            LOTS_OF_HP - stage.life(stage.target),
            run["total"],
        )


def _spreads(host: str, gap_px: int) -> bool:
    stage = CastStage(T.Irradiate, host)
    other = stage.dummy("SCV", east_of(host, "SCV", gap_px) + stage.x - X)
    return bool(stage.hits(other, 18))


def _single_spells(data: Reference) -> Iterator[Comparison]:
    stage, theirs = CastStage(T.Feedback, "science vessel"), data["feedback_on_vessel_with_100_energy"]
    stage.match.set_vitals(stage.target, energy=100)
    yield damage(
        "feedback", sum(amount for _, amount in stage.hits(stage.target, theirs["frame"])), theirs["hp_lost"]
    )
    yield damage("energy after feedback", stage.points(stage.target, "energy"), theirs["energy_left"])
    stage = CastStage(T.Consume, "zergling", 8, owner=0)
    frames = stage.until(stage.shows)
    gain = stage.points(stage.caster, "energy") - 100 - frames * 8 / ONE
    yield damage("consume's gain", gain, data["consume_energy_gain"])
    stage = CastStage(T.Mind_Control, "SCV")
    stage.until(stage.shows)
    yield damage(
        "shields after mind control",
        stage.points(stage.caster, "shields"),
        data["mind_control_caster_shields_after"],
    )
    yield from _summoned(CastStage(T.Spawn_Broodlings, "SCV"), data["broodlings"], "offsets")
    yield from _summoned(
        CastStage(T.Hallucination, "zealot", owner=0), data["hallucination"], "offsets_from_a_zealot"
    )
    yield from _false_tank(data["hallucination"])
    yield from _matrix(data["matrix"])


def _summoned(stage: CastStage, record: Reference, offsets: str) -> Iterator[Comparison]:
    born = stage.until(stage.shows)
    units = stage.caster + 1, stage.caster + 2
    ours = max(hypot(*stage.offset(unit, stage.x)) for unit in units)
    yield place(
        f"{stage.tech.name}, from the target", ours, max(hypot(*offset) for offset in record[offsets])
    )
    stage.step(record["lifetime"] - 40)
    yield timing(
        f"{stage.tech.name}, lifetime",
        stage.until(lambda: not stage.state(units[0])["alive"]) - born,
        record["lifetime"],
    )


def _false_tank(record: Reference) -> Iterator[Comparison]:
    stage = CastStage(T.Hallucination, "tank", owner=0)
    stage.step(2)
    tank = stage.caster + 1
    marine = stage.put("marine", 1, stage.x + 100, hp=LOTS_OF_HP)
    stage.match.kill(stage.target)
    stage.begin(attack(marine, tank), attack(tank, marine))
    yield damage(
        "a marine's hit on a false tank", stage.hits(tank, 60)[0][1], record["marine_hit_on_a_false_tank"]
    )
    yield damage("a false tank's damage", LOTS_OF_HP - stage.points(marine), record["damage_it_deals"])


def _matrix(record: Reference) -> Iterator[Comparison]:
    stage = CastStage(T.Defensive_Matrix, "medic", owner=0)
    stage.until(stage.shows)
    yield damage("matrix points", stage.points(stage.target, "matrix"), record["points"])
    stage.order(attack(stage.put("dragoon", 1, stage.x + 100), stage.target))
    for number, (absorbed, lost) in enumerate(record["dragoon_hits_on_a_medic_points_and_hp_lost"], 1):
        matrix, hp = stage.points(stage.target, "matrix"), stage.points(stage.target)
        stage.until(lambda: stage.points(stage.target) < hp)
        yield damage(
            f"matrix, hit {number}, absorbed", matrix - stage.points(stage.target, "matrix"), absorbed
        )
        yield damage(f"matrix, hit {number}, lost", hp - stage.points(stage.target), lost)


def compare_slowing(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    for record in data["ensnare"]:
        for is_ensnared in range(2):
            case = " ".join(
                [record["type"], *record.get("upgrades", ()), "stimmed" * record.get("stimmed", False)]
            )
            case = f"{case.strip()}{', ensnared' * is_ensnared}"
            statuses = [Status.ENSNARE] * is_ensnared + [Status.STIM] * record.get("stimmed", False)
            yield rate(f"{case}, speed", _speed(record, statuses), record["speed"][is_ensnared])
            stage = Stage(upgrades=record.get("upgrades", ()))
            ours = _interval(stage, _afflicted(stage, record["type"], statuses), "medic")
            yield timing(f"{case}, attack interval", ours, record["attack_interval"][is_ensnared])
    yield from areas(
        "acid spores", lambda *offset: _spored(*offset)[2], data["spores_reach_second_overlord_at"]
    )
    stage, target, _ = _spored(300, 300)
    stage.begin()
    stage.step(data["one_spore_lasts"] - 40)
    ours = stage.until(lambda: not stage.state(target)["spore_count"])
    yield timing("one spore lasts", ours, data["one_spore_lasts"], TICK_FRAMES)
    for record in data["by_spore_count"]:
        for name in "corsair", "mutalisk", "battlecruiser":
            stage = Stage()
            unit = _afflicted(stage, name, [], record["spores"])
            ours = _interval(stage, unit, "overlord")
            yield timing(
                f"{name} with {record['spores']} spores, attack interval", ours, record[f"{name}_interval"]
            )


def _afflicted(stage: Stage, name: str, statuses: list[Status], spores: int = 0) -> int:
    """A unit whose timers will not run out."""
    unit = stage.put(name, 0, 300)
    state = stage.state(unit)
    state["timers"][statuses], state["spores"][:spores], state["afflicted"] = 10_000, 10_000, True
    stage.step(TICK_FRAMES)
    return unit


def _speed(record: Reference, statuses: list[Status]) -> float:
    stage = Stage(upgrades=record.get("upgrades", ()))
    unit = _afflicted(stage, record["type"], statuses)
    stage.order(move(unit, 2900, Y))
    stage.step(60)
    steps = np.diff([stage.offset(unit) for _ in stage.frames(120)], axis=0)
    return float(np.hypot(*steps.T).mean())


def _interval(stage: Stage, unit: int, victim: str) -> float:
    target = stage.dummy(victim, 380, hp=LOTS_OF_HP)
    stage.begin(attack(unit, target))
    shots = [frame for frame in stage.frames(1500) if stage.state(unit)["fired_frame"] == stage.match.number]
    return round(mean(np.diff(shots[1:]).tolist()), 1)


def _spored(dx: int, dy: int) -> tuple[Stage, int, bool]:
    """Just after a devourer's first hit, and whether a second overlord at this offset has a spore."""
    stage = Stage()
    devourer, target = stage.put("devourer", 0), stage.dummy("overlord", X + 200)
    other = stage.dummy("overlord", X + 200 + dx, Y + dy)
    stage.watch(X + 200)
    stage.begin(attack(devourer, target))
    stage.until(lambda: stage.state(target)["spore_count"])
    stage.match.kill(devourer)
    return stage, target, bool(stage.state(other)["spore_count"])


def compare_cover(section: Reference) -> Iterator[Comparison]:
    for record in section["data"]:
        name = record["attacker"]
        for case, spell in ("open", None), ("swarm", T.Dark_Swarm), ("web_on_attacker", T.Disruption_Web):
            ours, theirs = _damage_dealt(name, spell, Cover.NONE), record[case]
            if theirs in (0, "killed"):
                yield rule(f"{name}, {case}, deals damage", ours > 0, theirs != 0)
            else:  # the count of hits in so short a time varies by chance
                yield rate(f"{name}, {case}, damage", ours, theirs, 0.2)
        is_hurt = _damage_dealt(name, T.Dark_Swarm, Cover.BURROWED) > 0
        yield rule(f"{name} hurts what is burrowed under a swarm", is_hurt, record["swarm_burrowed"])


def _damage_dealt(name: str, spell: T | None, cover: Cover) -> float:
    kind, stage = unit_named(name), Stage()
    x = east_of(name, "defiler", min(int(THREATS.range_px[kind, GROUND]) - 4, 150))
    stage.watch(x)
    if spell is not None:
        place_x = x if spell == T.Dark_Swarm else X
        caster = stage.put("defiler" if spell == T.Dark_Swarm else "corsair", 0, place_x, Y - 200, energy=200)
        stage.order(cast_at(caster, spell, place_x, Y))
        stage.step(STOOD_FRAMES)
        stage.match.kill(caster)
    if UNITS.needs_power[kind]:
        stage.put("pylon", 0, X - 96)
    if name.endswith("Siege_Mode"):  # one that is made on OpenBW digs in before it fires
        attacker = stage.put("tank", 0, heading=_SIEGE_HEADING)
        stage.order(Command(CommandType.Siege, attacker))
    else:
        attacker = stage.put(name, 0)
    target = stage.dummy("defiler", x, cover=cover, hp=LOTS_OF_HP)
    stage.until(lambda: stage.state(target)["detected"], STOOD_FRAMES)
    stage.order(burrow(attacker) if name == "Zerg_Lurker" else attack(attacker, target))
    stage.step(_FIGHT_FRAMES)
    return LOTS_OF_HP - stage.points(target)
