"""The weapons with rules of their own: spines, mines, splash, scarabs and interceptors."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Iterator
from itertools import groupby
from statistics import mean

import numpy as np

from broodcase.engine.rules.bullets import VOLLEY
from broodcase.engine.rules.entries import Cover
from broodcase.engine.rules.state import ONE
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
    place,
    rate,
    rule,
    timing,
    timings,
)
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import attack, burrow, cast_at, hold_position, move, train
from broodcase.game.ids import Order, TechType, UnitType
from broodcase.game.names import unit_named

_MINE = "Terran_Vulture_Spider_Mine"


def _volley(target_dx: int, *others: tuple[str, int, int, int]) -> tuple[Stage, list[int]]:
    """A burrowed lurker is ordered to attack a medic. The others are a type, an owner and an offset."""
    stage = Stage()
    lurker = stage.put("lurker", 0, cover=Cover.BURROWED)
    stage.step(STOOD_FRAMES)
    units = [stage.dummy("medic", X + target_dx)]
    units += [stage.dummy(name, X + dx, Y + dy, owner) for name, owner, dx, dy in others]
    for unit in units:
        stage.match.set_vitals(unit, energy=0)  # no medic heals
    stage.begin(attack(lurker, units[0]))
    return stage, units


def _spine_hits(name: str, owner: int, dx: int, dy: int) -> list[tuple[int, float]]:
    stage, (_, other) = _volley(60, (name, owner, dx, dy))
    return stage.hits(other, 20)


def compare_lurker(section: Reference) -> Iterator[Comparison]:
    data, (stage, _) = section["data"], _volley(60)
    for frame, dx, _ in data["spine_frame_dx_dy"]:
        stage.step()
        ours = stage.match.frame(0).bullets["x"][0] - X
        yield Comparison("ability range and area", f"spine on frame {frame}", ours, dx, 0)
    for run in data["hit_by_distance"]:
        stage, (target,) = _volley(run["dx"])
        yield from _same_hits(f"spine at {run['dx']} px", stage.hits(target, 20), run["hits"])
    yield area("spine's reach", lambda dx: _spine_hits("medic", 1, dx, 0), data["reach_dx"])
    for run in data["half_width"]:
        yield from areas(
            f"spine at {run['dx']} px", lambda _, dy: _spine_hits("medic", 1, run["dx"], dy), run
        )
    yield rule(
        "a spine hits its own side", bool(_spine_hits("medic", 0, 120, 0)), data["own_unit_in_line_is_hit"]
    )
    yield from _same_hits(
        "spine on a depot", _spine_hits("supply depot", 1, 150, 0), data["hits_on_a_supply_depot_in_line"]
    )

    def dig_in(seed: int) -> dict[str, int]:
        stage = Stage(seed)
        lurker, medic = stage.put("lurker", 0, heading=96), stage.dummy("medic", X + 150)
        stage.step(STOOD_FRAMES)
        stage.begin(burrow(lurker))
        return stage.firsts(
            120,
            burrowed=lambda: stage.state(lurker)["burrowed"],
            first_damage=lambda: stage.points(medic) < 60,
        )

    yield from timings("a lurker burrows and fires", dig_in, data["burrow_order_to_first_damage_at_dx_150"])
    stage, (target,) = _volley(150)
    stage.order(hold_position(target - 1))
    yield rule(
        "a lurker fires on hold position", bool(stage.hits(target, 100)), data["fires_on_hold_position"]
    )


def _same_hits(case: str, ours: list[tuple[int, float]], theirs: list[list[float]]) -> Iterator[Comparison]:
    yield rule(f"{case}, hits", len(ours), len(theirs))
    for (frame, amount), (their_frame, their_amount) in zip(ours, theirs, strict=False):
        yield timing(case, frame, their_frame)
        yield damage(case, amount, their_amount)


def _minefield(victim: str, dx: int, dy: int = 0, seed: int = 1) -> tuple[Stage, int, int]:
    stage = Stage(seed)
    mine = stage.put(_MINE, 0, cover=Cover.BURROWED)
    stage.step(150)
    cover = Cover.BURROWED if victim.startswith("burrowed") else Cover.NONE
    name = victim.removeprefix("burrowed ").removeprefix("own ")
    target = stage.dummy(name, X + dx, Y + dy, int(not victim.startswith("own")), cover=cover, hp=LOTS_OF_HP)
    stage.begin()
    return stage, mine, target


def _wakes(victim: str, dx: int, dy: int = 0) -> bool:
    stage, mine, _ = _minefield(victim, dx, dy)
    return stage.until(lambda: not stage.state(mine)["concealed"], 20) != NEVER


def compare_mines(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    for distance, runs in groupby(data["laying"], lambda run: run["distance"]):

        def lay(seed: int, distance: int = distance) -> dict[str, int]:
            stage = Stage(seed)
            stage.begin(cast_at(stage.put("vulture", 0), TechType.Spider_Mines, X + distance, Y))
            return stage.firsts(
                150,
                appears=lambda: len(stage.shown(_MINE)),
                burrowed=lambda: stage.shown(_MINE).is_burrowed.any(),
            )

        yield from timings(f"laying a mine {distance} px off", lay, list(runs))
    for edges in data["trigger_offset"]:
        yield from areas(
            f"a mine wakes for {edges['victim']}", lambda *at: _wakes(edges["victim"], *at), edges
        )
    for victim in data["triggered_by"] + data["not_triggered_by"]:
        yield rule(f"a mine wakes for {victim}", _wakes(victim, 80), victim in data["triggered_by"])
    for victim, runs in groupby(data["runs"], lambda run: run["victim"]):

        def run(seed: int, victim: str = victim) -> dict[str, int]:
            is_walking = victim == "Protoss_Zealot"
            stage, mine, target = _minefield(victim, 200 if is_walking else 90, seed=seed)
            if is_walking:
                stage.order(move(target, X - 200, Y))
            return stage.firsts(
                100,
                wakes=lambda: not stage.state(mine)["concealed"],
                can_be_shot=lambda: stage.state(mine)["detected"],
                moves=lambda: stage.offset(mine)[0],
                damage_frame=lambda: stage.points(target) < LOTS_OF_HP,
            )

        yield from timings(f"a mine and {victim}", run, list(runs))


def _splash(
    attacker: str, target: str, bystander: str, dy: int, owner: int = 1, seed: int = 1
) -> tuple[float, float]:
    """What one attack takes from its target, and from a bystander to the south. Flyers are kept in place."""
    gap_px = {"Protoss_Archon": 50, _MINE: 60, "Zerg_Infested_Terran": 60}.get(attacker, 150)
    stage, x = Stage(seed), east_of(attacker, target, gap_px)
    unit = stage.put(attacker, 0, cover=Cover.BURROWED if attacker == _MINE else Cover.NONE)
    victims = stage.dummy(target, x, hp=LOTS_OF_HP), stage.dummy(bystander, x, Y + dy, owner, hp=LOTS_OF_HP)
    stage.state(victims[1])["ready_frame"] = 10_000
    stage.begin(attack(unit, victims[0]))
    places = [
        (stage.state(victim), stage.state(victim)[["x", "y", "x_fine", "y_fine"]].item())
        for victim in victims
    ]
    for _ in stage.frames(62):
        for state, at in places:
            state["x"], state["y"], state["x_fine"], state["y_fine"] = at
        if attacker != "Terran_Valkyrie" and stage.points(victims[0]) < LOTS_OF_HP:
            break
    return LOTS_OF_HP - stage.points(victims[0]), LOTS_OF_HP - stage.points(victims[1])


def compare_splash(section: Reference) -> Iterator[Comparison]:
    for record in section["data"]:
        name, *victims = (record[key] for key in ("attacker", "target", "bystander"))
        yield damage(f"{name} on its target", _splash(name, *victims, 134)[0], record["target_damage"])  # type: ignore[call-arg]
        for nearest, furthest, amount in record["bystander_dy_from_to_damage"]:
            yield damage(
                f"{name}'s splash at {nearest} px", _splash(name, victims[0], victims[1], nearest)[1], amount
            )
            if amount:

                def reaches(
                    dy: int, name: str = name, victims: list[str] = victims, least: float = amount
                ) -> bool:
                    return _splash(name, victims[0], victims[1], dy)[1] >= least - 0.01

                yield area(f"{name}'s splash of {amount}", reaches, furthest)
        own = _splash(name, victims[0], victims[0], 24, owner=0)[1]
        yield damage(f"{name}'s splash on its own side", own, record["own_bystander_at_dy_24"])
    for run in section["valkyrie_volley"]:
        ours = mean(
            sum(_splash("Terran_Valkyrie", "dropship", "dropship", run["dy"], seed=seed)) for seed in SEEDS
        )
        theirs = mean(map(sum, run["target_and_bystander_damage"]))
        yield rate(f"a valkyrie's volley on two dropships {run['dy']} px apart", ours, theirs, 0.1)
    yield rule(
        "a valkyrie's aims", VOLLEY.reshape(-1, 2).tolist() == section["valkyrie_aim_offsets"]["data"], True
    )
    for (name, gap_px), group in groupby(section["suicide"], lambda run: (run["type"], run["gap"])):
        runs, dealt = list(group), list[float]()

        def strike(seed: int, first: Reference = runs[0], dealt: list[float] = dealt) -> dict[str, int]:
            stage = Stage(seed)
            unit = stage.put(first["type"], 0)
            target = stage.dummy(
                first["target"], east_of(first["type"], first["target"], first["gap"]), hp=LOTS_OF_HP
            )
            stage.begin(attack(unit, target))
            frames = stage.firsts(
                60,
                gone=lambda: not stage.state(unit)["alive"],
                damage_frame=lambda: stage.points(target) < LOTS_OF_HP,
            )
            dealt.append(LOTS_OF_HP - stage.points(target))
            return frames

        yield from timings(f"{name} from {gap_px} px", strike, runs)
        yield damage(f"{name} from {gap_px} px", dealt[0], runs[0]["damage"])


class _Launcher(Stage):
    """A reaver or a carrier has been ordered to attack a target that has just appeared to its east."""

    def __init__(
        self,
        name: str,
        gap_px: int,
        seed: int = 1,
        heading: int = 64,
        ammo: int = -1,
        victim: str = "medic",
        upgrades: tuple[str, ...] = (),
    ) -> None:
        super().__init__(seed, ("Carrier_Capacity", *upgrades))
        self.unit = self.put(name, 0, heading=heading, ammo=ammo)
        self.fighters = [self.unit + 1 + place for place in range(self.state(self.unit)["ammo"])]
        self.step(STOOD_FRAMES)
        x = east_of(name, victim, gap_px)
        self.watch(x)
        self.target = self.dummy(victim, x, hp=LOTS_OF_HP)
        self.begin(attack(self.unit, self.target))

    def out(self) -> int:
        return sum(not self.state(fighter)["hidden"] for fighter in self.fighters)

    def is_hit(self) -> bool:
        return self.points(self.target) < LOTS_OF_HP

    def stays_put(self) -> bool:
        self.step(30)
        return self.offset(self.unit) == (0, 0) and self.out() > 0


def compare_reaver(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    for maker, ammo in ("reaver", "scarab"), ("carrier", "interceptor"):
        stage = Stage()
        unit = stage.put(maker, 0, ammo=0)
        stage.begin(*[train(unit, unit_named(ammo))] * 3)
        for count, theirs in enumerate(data[f"three_{ammo}s_queued_are_ready_at"], 1):
            yield timing(
                f"{ammo} {count} is ready", stage.until(lambda: stage.state(unit)["ammo"] == count), theirs
            )
    yield area("a reaver's range", lambda gap_px: _Launcher("reaver", gap_px).stays_put(), data["range"])
    for (gap_px, heading), runs in groupby(data["shots"], lambda run: (run["gap"], run["heading"])):

        def shoot(seed: int, gap_px: int = gap_px, heading: int = heading) -> dict[str, int]:
            stage = _Launcher("reaver", gap_px, seed, heading)
            return stage.firsts(
                200,
                launch=stage.out,
                second_launch=lambda: stage.out() > 1,
                first_hit=stage.is_hit,
                first_scarab_gone=lambda: not all(stage.state(scarab)["alive"] for scarab in stage.fighters),
            )

        recorded = [
            run
            | {
                "launch": run["launches"][0],
                "second_launch": run["launches"][1],
                "first_hit": run["hits"][0][0],
            }
            for run in runs
        ]
        yield from timings(f"a reaver at {gap_px} px, heading {heading}", shoot, recorded)
    yield from _scarabs(data)


def _scarabs(data: Reference) -> Iterator[Comparison]:
    stage, theirs = _Launcher("reaver", 250), data["first_scarab_dx_by_frame_at_gap_250"]
    stage.step()
    ours = [dx - X for _ in stage.frames(len(theirs) - 1) for dx in stage.shown("scarab").x.tolist()]
    yield place(
        "a scarab's run, furthest from the record", max(abs(np.subtract(ours, theirs[: len(ours)]))), 0
    )
    yield damage("a scarab's hit", stage.hits(stage.target, 20)[0][1], data["shots"][0]["hits"][0][1])
    for run in data["target_runs_east_from_gap_200"]:
        stage = _Launcher("reaver", 200, run["seed"], victim=run["target"], upgrades=tuple(run["upgrades"]))
        stage.order(move(stage.target, 2900, Y))
        yield from _same_hits(
            f"a scarab after a running {run['target']}", stage.hits(stage.target, 60), run["hits"]
        )
    stage, theirs = _Launcher("reaver", 200, ammo=1), data["scarab_that_cannot_reach_a_walled_in_medic"]
    x = X + stage.offset(stage.target)[0]
    for dx, dy in (-96, -64), (0, -64), (96, -64), (-96, 0), (96, 0), (-96, 64), (0, 64), (96, 64):
        for shift in -24, 24:
            stage.put("supply depot", 0, x + dx * 3 // 4 + shift // 2, Y + dy + shift // 2)
    launch = stage.until(stage.out)
    yield timing(
        "a scarab's life",
        stage.until(lambda: not stage.state(stage.fighters[0])["alive"]) - launch,
        theirs["lifetime"],
    )
    yield damage(
        "a scarab that fizzles", sum(amount for _, amount in stage.hits(stage.target, 10)), theirs["damage"]
    )


def compare_carrier(section: Reference) -> Iterator[Comparison]:
    data = section["data"]
    yield area(
        "a carrier's range", lambda gap_px: _Launcher("carrier", gap_px).stays_put(), data["launch_range"]
    )
    sorties = {seed: _sortie(seed) for seed in SEEDS}
    yield from timings(
        "interceptors",
        lambda seed: {name: int(sorties[seed][name]) for name in ("first launch", "last launch")},
        [
            run | {"first launch": run["launches"][0], "last launch": run["launches"][-1]}
            for run in data["eight"]
        ],
    )
    for name, theirs, share in (
        ("first hit", mean(run["first_hit"] for run in data["eight"]), 0.2),
        ("hits", mean(run["hits_in_frames_200_to_1200"] for run in data["eight"]), 0.05),
        ("docking", mean(mean(run["docked_after_target_dies"]) for run in data["eight"]), 0.2),
    ):
        yield rate(f"interceptors, {name}", mean(sortie[name] for sortie in sorties.values()), theirs, share)
    stage = _Launcher("carrier", 250, ammo=1)
    yield rate(
        "one interceptor's interval",
        6000 / len(stage.hits(stage.target, 6000)),
        data["one_interceptor"]["interval_mean"],
    )
    yield area("interceptors fight on", _fights_on, data["interceptors_keep_attacking_to_gap"])
    yield from _interceptor_fates(data)


def _sortie(seed: int) -> dict[str, float]:
    stage = _Launcher("carrier", 250, seed)
    frames = stage.firsts(
        200, **{"first launch": stage.out, "last launch": lambda: stage.out() == 8, "first hit": stage.is_hit}
    )
    stage.step(200 - stage.now)
    before = stage.points(stage.target)
    stage.step(1000)
    hits = (before - stage.points(stage.target)) / 5
    stage.match.kill(stage.target)
    return {**frames, "hits": hits, "docking": 1 + sum(stage.out() for _ in stage.frames(100)) / 8}


def _fights_on(gap_px: int) -> bool:
    """With the carrier held where it is, and the target moved out to this gap."""
    stage = _Launcher("carrier", 250, ammo=1)
    stage.step(30)
    stage.order(hold_position(stage.unit))
    carrier = stage.state(stage.unit)
    carrier["x"] = carrier["goal_x"] = X + 250 - gap_px
    carrier["x_fine"] = carrier["x"] * ONE
    stage.step(20)
    return bool(stage.state(stage.fighters[0])["order"] == Order.InterceptorAttack)


def _interceptor_fates(data: Reference) -> Iterator[Comparison]:
    theirs, stays, docks = data["interceptor_left_with_10_hp_and_no_shields"], [], []
    for seed in SEEDS:
        stage = _Launcher("carrier", 250, seed, ammo=1)
        (unit,) = stage.fighters
        stage.step(100)
        stage.match.set_vitals(unit, hp=10, shields=0)
        stage.begin()
        docks.append(stage.until(lambda: not stage.out()))
        stage.step(2)
        hp = stage.points(unit)
        stage.step()
        mended = stage.points(unit) - hp
        stays.append(stage.until(stage.out) - docks[-1])
    yield chance_timing("a hurt interceptor docks", docks, [theirs["docks_after"]])
    yield chance_timing("a hurt interceptor stays", stays, [theirs["relaunched_after"]])
    yield damage("an interceptor mends", mended, data["hp_repaired_per_frame_inside"])
    yield damage("an interceptor leaves with shields", stage.points(unit, "shields"), theirs["shields"])
    lives: list[int] = []
    for seed in SEEDS:
        stage = _Launcher("carrier", 250, seed)
        stage.step(200)
        stage.match.kill(stage.unit)
        stage.begin()
        counts = [8, *(len(stage.shown(UnitType.Protoss_Interceptor.name)) for _ in stage.frames(50))]
        lives += (1 + np.flatnonzero(np.diff(counts))).tolist()
    yield chance_timing("interceptors outlive their carrier", lives, data["interceptors_die_after_carrier"])
