"""Changes of form or of place: burrowing, morphs, merges, transports, recall, nydus and nukes."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import hypot

from broodcase.engine.rules.entries import Cover
from broodcase.experiments.fidelity.abilities.stage import (
    LOTS_OF_HP,
    NEVER,
    SEEDS,
    STOOD_FRAMES,
    Stage,
    X,
    Y,
    area,
    areas,
    chance_timing,
    damage,
    east_of,
    is_type,
    place,
    rule,
    timing,
    timings,
)
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import (
    Command,
    attack,
    burrow,
    cast_at,
    cast_on,
    make,
    move,
    right_click,
    train,
    unburrow,
    unload,
)
from broodcase.game.ids import CommandType, Order, TechType, UnitType
from broodcase.game.items import UNIT_ITEMS
from broodcase.game.names import unit_named

_DUG_IN_HEADING = 96


def compare_burrowing(section: Reference) -> Iterator[Comparison]:
    for (name, heading), runs in groupby(section["data"], lambda run: (run["type"], run["heading"])):

        def dig(seed: int, name: str = name, heading: int = heading) -> dict[str, int]:
            stage, unit = _digging(name, heading, seed)
            return {"burrowed": stage.until(lambda: stage.state(unit)["burrowed"])}

        yield from timings(f"{name} burrows, heading {heading}", dig, list(runs))
    for name, runs in groupby(section["data"], lambda run: run["type"]):
        yield from timings(f"{name} rises", partial(_rise, name), list(runs))
    ours = [_up_after_a_hit(seed) for seed in SEEDS]
    yield chance_timing("a hydralisk that is hit comes up", ours, [section["hit_hydralisk_is_up_after"]])


def _digging(name: str, heading: int, seed: int) -> tuple[Stage, int]:
    stage = Stage(seed)
    unit = stage.put(name, 0, heading=heading)
    stage.step(STOOD_FRAMES)
    stage.begin(burrow(unit))
    return stage, unit


def _rise(name: str, seed: int) -> dict[str, int]:
    stage, unit = _digging(name, _DUG_IN_HEADING, seed)
    state = stage.state(unit)
    stage.until(lambda: state["burrowed"])
    stage.step(60)
    stage.begin(unburrow(unit))
    return stage.firsts(
        60,
        needs_no_detector=lambda: not state["concealed"],
        unburrowed=lambda: not state["burrowed"],
        takes_orders=lambda: state["order"] != Order.Unburrowing,
    )


def _up_after_a_hit(seed: int) -> int:
    stage = Stage(seed)
    unit = stage.put("hydralisk", 1, cover=Cover.BURROWED)
    stage.put("marine", 0, X - 100)
    stage.watch(X)
    hit = stage.until(lambda: stage.points(unit) < 80)
    return stage.until(lambda: not stage.state(unit)["burrowed"]) - hit


def compare_morphs(section: Reference) -> Iterator[Comparison]:
    for record in {record["type"]: record for record in section["data"]}.values():
        yield from _morph(record)
    for _, runs in groupby(section["merges"], lambda run: (run["type"], run["centres_apart"])):
        yield from _merge(next(runs))


def _morph(record: Reference) -> Iterator[Comparison]:
    name, stage = record["type"], Stage()
    item = UNIT_ITEMS[unit_named(name)]
    for place_in_row, needed in enumerate(item.requires):
        stage.put(needed.name, 0, 300 + 200 * place_in_row, 300)
    unit = stage.put(item.maker.name, 0, hp=30)
    stage.begin(make(unit, item))
    yield timing(f"{name}, egg", stage.until(lambda: is_type(stage, unit, record["egg_type"])), record["egg"])
    yield damage(f"{name}, the egg's hit points", int(stage.points(unit)), record["egg_hp"])
    stage.step(record["table_time"] - 10)
    yield timing(
        f"{name}, type changes", stage.until(lambda: is_type(stage, unit, name)), record["type_changes"]
    )
    yield timing(f"{name}, complete", stage.until(lambda: stage.state(unit)["completed"]), record["complete"])
    yield damage(f"{name}, hit points", stage.points(unit), record["hp"])


def _merge(record: Reference) -> Iterator[Comparison]:
    is_dark, stage = record["type"] == "Protoss_Dark_Archon", Stage()
    templar, case = (
        "dark templar" if is_dark else "high templar",
        f"{record['type']} from {record['centres_apart']} px",
    )
    pair = (
        stage.put(templar, 0, hp=10),
        stage.put(templar, 0, X + record["centres_apart"], heading=192, hp=10),
    )
    stage.step(STOOD_FRAMES)
    stage.begin(cast_on(pair[0], TechType.Dark_Archon_Meld if is_dark else TechType.Archon_Warp, pair[1]))
    merged = stage.until(lambda: len(stage.shown(record["type"])))
    unit = int(stage.shown(record["type"]).id[0])
    yield timing(f"{case}, merged", merged, record["merged"])
    yield place(f"{case}, where", stage.offset(unit)[0], record["at"][0] - X)
    yield damage(f"{case}, hit points and shields", stage.life(unit), sum(record["hp_shields_at_merge"]))
    complete = stage.until(lambda: stage.state(unit)["order"] != Order.CompletingArchonSummon)
    yield timing(f"{case}, complete after merging", complete - merged, record["complete"] - record["merged"])


def _loaded(transport: str, passenger: str, count: int, seed: int) -> tuple[Stage, int, list[int]]:
    stage = Stage(seed, ["Ventral_Sacs"])
    host, units = stage.put(transport, 0), []
    for _ in range(count):
        units.append(
            stage.put(passenger, 0, **({"energy": 200} if passenger == "Protoss_High_Templar" else {}))
        )
        stage.order(right_click(units[-1], host))
        stage.until(lambda: stage.state(units[-1])["hidden"])
    stage.step(STOOD_FRAMES)
    return stage, host, units


def compare_transports(section: Reference) -> Iterator[Comparison]:
    for name, runs in groupby(section["data"], lambda run: run["type"]):
        yield from _ferry(name, list(runs))
    for name, runs in groupby(section["after_a_drop"], lambda run: run["type"]):

        def drop(seed: int, name: str = name) -> dict[str, int]:
            stage, host, (unit,) = _loaded("shuttle", name, 1, seed)
            x = east_of(name, "medic", 8 if name == "Protoss_Zealot" else 100)
            target = stage.dummy("medic", x, hp=LOTS_OF_HP)
            stage.begin(unload(host, unit))
            stage.step()
            is_templar = name == "Protoss_High_Templar"
            stage.order(cast_at(unit, TechType.Psionic_Storm, x, Y) if is_templar else attack(unit, target))
            return stage.firsts(
                80,
                launch=lambda: len(stage.shown("scarab")),
                first_damage=lambda: stage.points(target) < LOTS_OF_HP,
            )

        yield from timings(f"{name} after a drop", drop, list(runs))
    stage, host, (unit,) = _loaded("shuttle", "zealot", 1, 1)
    stage.match.kill(host)
    yield rule(
        "a passenger survives", stage.state(unit)["alive"], section["passenger_survives_its_transport"]
    )


def _ferry(name: str, runs: list[Reference]) -> Iterator[Comparison]:
    count, passenger = int(runs[0]["passengers"].split()[0]), runs[0]["passengers"].split()[1]

    def load(seed: int) -> dict[str, int]:
        frames = {}
        for case, dx in ("load_beneath", 0), ("load_from_100px", 100):
            stage = Stage(seed, ["Ventral_Sacs"])
            host, unit = stage.put(name, 0), stage.put(passenger, 0, X + dx, heading=192)
            stage.begin(right_click(unit, host))
            frames[case] = stage.until(lambda: stage.state(unit)["hidden"])
        return frames

    def unload_all(seed: int) -> dict[str, int]:
        stage, host, units = _loaded(name, passenger, count, seed)
        stage.begin(Command(CommandType.Unload_All, host))
        frames = {
            f"{i + 1} out": stage.until(lambda: not stage.state(unit)["hidden"])
            for i, unit in enumerate(units)
        }
        furthest.append(max(hypot(*stage.offset(unit)) for unit in units))
        return frames

    furthest: list[float] = []
    yield from timings(name, load, runs)
    drops = [
        run | {f"{i + 1} out": drop[0] for i, drop in enumerate(run["unload_all_frame_dx_dy"])}
        for run in runs
    ]
    yield from timings(f"{name} unloads all", unload_all, drops)
    theirs = max(hypot(dx, dy) for _, dx, dy in runs[0]["unload_all_frame_dx_dy"])
    yield place(f"{name}, its furthest passenger", furthest[0], theirs)
    stage, host, units = _loaded(name, passenger, count, 1)
    stage.begin(move(host, 2900, Y))
    for unit, theirs in zip(units, runs[0]["unload_singly_in_flight_accepted_at"], strict=True):
        while stage.state(unit)["hidden"] and stage.now < 200:
            stage.step(stage.now > 0 or unit != units[0])
            stage.order(unload(host, unit))
        yield timing(f"{name} unloads in flight", stage.now, theirs)


def compare_travel(section: Reference) -> Iterator[Comparison]:
    data = section["data"]

    def recall(seed: int, dx: int = 0, dy: int = 0) -> dict[str, int]:
        stage = Stage(seed)
        arbiter, zealot = stage.put("arbiter", 0, energy=200), stage.put("zealot", 0, 2200 + dx, 600 + dy)
        stage.begin(cast_at(arbiter, TechType.Recall, 2200, 600))
        return stage.firsts(
            50,
            paid=lambda: stage.points(arbiter, "energy") == 200 - data["recall"]["energy"],
            arrive=lambda: hypot(*stage.offset(zealot)) < 64,
        )

    def nydus(seed: int) -> dict[str, int]:
        stage = Stage(seed)
        canal, _ = stage.put("nydus canal", 0), stage.put("nydus canal", 0, 2200, 600)
        zergling = stage.put("zergling", 0, X + 120, heading=192)
        stage.begin(right_click(zergling, canal))
        return {"out": stage.until(lambda: hypot(*stage.offset(zergling, 2200, 600)) < 96)}

    yield from timings("recall", recall, data["recall"]["runs"])
    yield from areas("recall", lambda *at: recall(1, *at)["arrive"] != NEVER, data["recall"]["zealot_offset"])
    yield from timings("nydus", nydus, [run | {"out": run["out_frame_dx_dy"][0][0]} for run in data["nydus"]])
    yield from _nukes(data["nuke"])


class _Nuke(Stage):
    """A ghost has been ordered to nuke the place where a victim stands, or `dy` north of it."""

    def __init__(
        self,
        seed: int = 1,
        victim: str = "command center",
        dy: int = 0,
        owner: int = 1,
        distance_px: int = 280,
    ) -> None:
        super().__init__(seed)
        self.put("nuclear silo", 0, 400, 512)
        self.ghost = self.put("ghost", 0, hp=LOTS_OF_HP)
        self.state(self.ghost)["ready_frame"] = 10_000
        self.victim = self.dummy(victim, X + distance_px, Y + dy, owner)
        self._life = self.life(self.victim)
        self.begin(cast_at(self.ghost, TechType.Nuclear_Strike, X + distance_px, Y))

    def is_guiding(self) -> bool:
        return bool(self.state(self.ghost)["order"] == Order.NukeTrack)

    def loss(self) -> float:
        self.until(lambda: self.life(self.victim) < self._life, 460 - self.now)
        return self._life - self.life(self.victim)


def _nukes(record: Reference) -> Iterator[Comparison]:
    def strike(seed: int) -> dict[str, int]:
        stage = _Nuke(seed)
        launch = stage.until(stage.is_guiding)
        free = stage.until(lambda: not stage.is_guiding())
        stage.loss()
        return {"launch": launch, "ghost_free": free, "damage_frame": stage.now}

    def lands_without_ghost(frames_early: int) -> bool:
        stage = _Nuke()
        stage.step(400 - frames_early)
        stage.match.kill(stage.ghost)
        return stage.loss() > 0

    yield from timings("nuke", strike, record["runs"])
    yield area(
        "a nuke's range",
        lambda px: (stage := _Nuke(distance_px=px)).until(stage.is_guiding, 4) != NEVER,
        record["range"],
    )
    safe_frame = next(frame for frame in range(330, 400) if lands_without_ghost(400 - frame))
    yield timing(
        "a nuke lands without its ghost from", safe_frame, record["lands_if_ghost_killed_from_frame"]
    )
    yield damage("a nuke on a command center", _Nuke().loss(), record["command_center_at_centre_loses"])
    for dy, theirs in record["ultralisk_at_dy_loses"]:
        yield damage(
            f"a nuke on an ultralisk {dy} px off",
            _Nuke(1, "ultralisk", dy).loss(),
            400 if theirs == "killed" else theirs,
        )
    yield damage(
        "a nuke on an own ultralisk",
        _Nuke(1, "ultralisk", 190, 0).loss(),
        record["own_ultralisk_at_dy_190_loses"],
    )
    stage = Stage()
    stage.put("supply depot", 0, 200, 200)
    silo = stage.put("nuclear silo", 0, ammo=0)
    stage.begin(train(silo, UnitType.Terran_Nuclear_Missile))
    yield timing(
        "a nuke is built", stage.until(lambda: stage.state(silo)["ammo"], 1600), record["runs"][0]["built_in"]
    )
