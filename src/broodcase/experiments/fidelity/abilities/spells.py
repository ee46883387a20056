"""Casting each spell: how soon, from how far, on how wide an area, for how long and on whom."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from broodcase.engine.rules.entries import Cover
from broodcase.engine.rules.status import TICK_FRAMES
from broodcase.engine.spells import SPELLS
from broodcase.experiments.fidelity.abilities.stage import (
    EAST,
    LOTS_OF_HP,
    NEVER,
    STOOD_FRAMES,
    Stage,
    X,
    Y,
    area,
    areas,
    damage,
    east_of,
    place,
    rule,
    timing,
    timings,
)
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import Command, cast_at, cast_on
from broodcase.game.ids import BulletType, TechType, UnitType
from broodcase.game.tables import CAN_USE, TECHS, UNITS

_AREA_PX = 220


class CastStage(Stage):
    """A caster at X, Y with its order given, and a target on hold position due east of it."""

    def __init__(
        self,
        tech: TechType,
        victim: str,
        distance_px: int = 200,
        *,
        owner: int = 1,
        seed: int = 1,
        heading: int = EAST,
        offset: tuple[int, int] = (0, 0),
        phase: int = 0,
        hp: int = 0,
    ) -> None:
        super().__init__(seed)
        self.tech, self._on_point = tech, bool(TECHS.targets_position[tech])
        caster = UnitType(int((CAN_USE[:, tech] & ~UNITS.is_hero).argmax())).name
        cover = Cover.BURROWED if victim.startswith("burrowed") else Cover.NONE
        victim = victim.removeprefix("burrowed ")
        self.x = X + distance_px if self._on_point else east_of(caster, victim, distance_px)
        self.target = self.dummy(victim, self.x + offset[0], Y + offset[1], owner, cover=cover, hp=hp)
        self.state(self.target)["blind"] = tech == TechType.Restoration
        self.state(self.target)["ready_frame"] = 10_000  # it holds its fire
        self.watch(self.x)
        self.step(STOOD_FRAMES + phase)
        self.caster = self.put(caster, 0, heading=heading, energy=100 if tech == TechType.Consume else 200)
        self._life, self._last_id = self.life(self.target), self.caster
        self.begin(self.command())

    def command(self, target: int | None = None) -> Command:
        if self._on_point:
            return cast_at(self.caster, self.tech, self.x, Y)
        return cast_on(self.caster, self.tech, self.target if target is None else target)

    def is_casting(self) -> bool:
        return bool(self.state(self.caster)["order"] == TECHS.order[self.tech])

    def has_paid(self) -> bool:
        return self.points(self.caster, "energy") < 190 if TECHS.energy[self.tech] else self.is_swinging()

    def is_swinging(self) -> bool:
        return bool(self.state(self.caster)["swinging"])

    def is_hurt(self) -> bool:
        return self.life(self.target) < self._life

    def timer(self) -> int:
        return int(self.state(self.target)["timers"][SPELLS[self.tech].status])

    def shows(self) -> bool:
        """Whether the target shows the spell's effect now."""
        target, tech = self.state(self.target), self.tech
        if SPELLS[tech].ticks:
            return self.timer() > 0
        if tech == TechType.Hallucination:
            return bool(self.match.frame(0).mine.is_hallucination.any())
        if tech == TechType.EMP_Shockwave and target["energy"] == 0 < self._life - self.points(self.target):
            return self.is_hurt()
        signs = {
            TechType.EMP_Shockwave: target["energy"] == 0,
            TechType.Mind_Control: target["owner"] == 0,
            TechType.Disruption_Web: target["webbed_frame"] > self.match.number,
            TechType.Dark_Swarm: target["swarmed_frame"] > self.match.number,
            TechType.Optical_Flare: target["blind"],
            TechType.Restoration: not target["blind"],
            TechType.Parasite: target["parasites"],
        }
        return bool(signs.get(tech, self.is_hurt()))

    def works(self) -> bool:
        return self.until(self.shows, 70) != NEVER


def compare(section: Reference) -> Iterator[Comparison]:
    for record in section["data"]:
        tech = TechType[record["tech"]]
        casting = partial(CastStage, tech, record["target_type"], owner=record["target_owner"])
        yield from _timings(record, casting)
        yield from _bullet(record, casting(record["timing"][0]["distance"]))
        yield from _reach(record, casting)
        yield from _duration(record, casting)
        for name in (*record.get("affects", ()), *record.get("spares", ())):
            victim = name.removeprefix("enemy ").removeprefix("own ")
            stage = CastStage(tech, victim, record["range"] - 8, owner=int(not name.startswith("own")))
            works = stage.until(stage.is_hurt, 70) != NEVER if tech == TechType.Irradiate else stage.works()
            yield rule(f"{tech.name} works on {name}", works, name in record["affects"])


def _timings(record: Reference, casting: "partial[CastStage]") -> Iterator[Comparison]:
    for case, group in groupby(record["timing"], lambda run: run["case"]):
        runs, moved_px = list(group), list[int]()

        def run(seed: int, first: Reference = runs[0], moved_px: list[int] = moved_px) -> dict[str, int]:
            stage = casting(first["distance"], seed=seed, heading=first["heading"])
            frames = stage.firsts(
                200, paid=stage.has_paid, effect=stage.shows, order_over=lambda: not stage.is_casting()
            )
            moved_px.append(stage.offset(stage.caster)[0])
            return frames

        yield from timings(f"{record['tech']}, {case}", run, runs)
        yield place(f"{record['tech']}, {case}, moved", moved_px[0], runs[0]["moved_px"])
    stage = casting(record["timing"][0]["distance"])
    if record["energy"]:
        stage.until(stage.has_paid)
        yield damage(
            f"{record['tech']}, energy", 200 - stage.points(stage.caster, "energy"), record["energy"]
        )
    if "second_cast_after" in record:

        def recast(seed: int) -> dict[str, int]:
            return {
                "second cast": _second_cast(
                    record, casting(record["timing"][0]["distance"], seed=seed, hp=LOTS_OF_HP)
                )
            }

        recasts = enumerate(record["second_cast_after"], 1)
        yield from timings(
            record["tech"], recast, [{"seed": seed, "second cast": frames} for seed, frames in recasts]
        )


def _second_cast(record: Reference, stage: CastStage) -> int:
    other = stage.dummy(record["target_type"], stage.x, Y + 24, record["target_owner"])
    first = stage.until(stage.has_paid)
    if stage.is_casting():
        stage.until(lambda: not stage.is_casting())
    stage.match.set_vitals(stage.caster, energy=200)
    stage.order(stage.command(other))
    return stage.until(stage.has_paid) - first


def _bullet(record: Reference, stage: CastStage) -> Iterator[Comparison]:
    seen = [
        (frame, kind) for frame in stage.frames(100) for kind in stage.match.frame(0).bullets["type"].tolist()
    ]
    if record["bullet"] is None:
        yield rule(f"{record['tech']}, bullets", len(seen), 0)
        return
    yield rule(f"{record['tech']}, bullet type", seen[0][1], BulletType[record["bullet"]["type"]])
    for name, (ours, _), theirs in zip(
        ("first", "last"), (seen[0], seen[-1]), record["bullet"]["frames"], strict=True
    ):
        yield timing(f"{record['tech']}, bullet's {name} frame", ours, theirs)


def _reach(record: Reference, casting: "partial[CastStage]") -> Iterator[Comparison]:
    def casts_from_here(distance_px: int) -> bool:
        stage = casting(distance_px)
        return stage.until(stage.has_paid, 4) != NEVER

    yield area(f"{record['tech']}, range", casts_from_here, record["range"])
    for edges in record.get("area", ()):
        on_victim = partial(CastStage, TechType[record["tech"]], edges["victim"], _AREA_PX)
        case = f"{record['tech']} on {edges['victim']}"
        yield from areas(case, lambda *offset: on_victim(offset=offset).works(), edges)


def _duration(record: Reference, casting: "partial[CastStage]") -> Iterator[Comparison]:
    durations = []
    for phase in range(TICK_FRAMES if "lasts" in record else 0):
        stage = casting(phase=phase, hp=LOTS_OF_HP)
        began = stage.until(stage.shows)
        if phase == 0 and "timer_starts_at" in record:
            yield rule(f"{record['tech']}, timer", stage.timer(), record["timer_starts_at"])
        stage.step(min(record["lasts"]) - 40)
        durations.append(stage.until(lambda: not stage.shows()) - began)
    for place_in_order, (ours, theirs) in enumerate(
        zip(sorted(durations), record.get("lasts", ()), strict=True)
    ):
        yield timing(f"{record['tech']}, lasts, phase {place_in_order}", ours, theirs)
