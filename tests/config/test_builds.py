import pytest

from broodcase.config.builds import as_yaml, builds_in, load_build, whole_build
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.places import Where


def test_the_pools_span_the_races():
    for pool, least in (("training", 8), ("validation", 4)):
        builds = [load_build(name) for name in builds_in(pool)]
        assert sum(build.attack_supply is not None for build in builds) >= least
        assert {build.race for build in builds} == {Race.Zerg, Race.Terran, Race.Protoss}


def test_a_build_reads_the_same_however_it_is_typed_and_goes_on_with_one_beside_it(tmp_path):
    (tmp_path / "rest.yaml").write_text("race: zerg\nsteps: [{make: zergling, up_to: 8, against: [terran]}]")
    (tmp_path / "a.yaml").write_text("race: zerg\nsteps: [{make: spawning pool}]\nthen: rest.yaml")
    typed = "\ufeffRace: ZERG\r\n\r\nSteps:\r\n- Zerg_Spawning_Pool\r\n"
    typed += "- {Make: Zergling, Up To: 8, against: Terran}"
    (tmp_path / "b.yaml").write_bytes(typed.encode())
    assert load_build(tmp_path / "a.yaml").steps == load_build(tmp_path / "b.yaml").steps


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps:\n- probe\n- dragon", r"mine.yaml:4: .*did you mean 'dragoon'"),
        ("steps:\n- marine", r"mine.yaml:3: .*Protoss cannot make Terran_Marine"),
        ("steps:\n- {make: probe, up_to: 0}", r"mine.yaml:3: steps.0.up_to"),
        ("steps:\n- {make: leg enhancements, up_to: 2}", "researched once"),
        ("steps:\n- {make: probe, having: {gatewy: 1}}", r"mine.yaml:3: .*did you mean 'gateway'"),
        ("steps:\n- {make: cannon, seen: {stim: 1}}", "research is not tracked"),
        ("steps:\n- {make: zealot, where: natural}", "mine.yaml:3: .*not placed by a worker"),
        ("steps:\n- {make: assimilator, where: wall}", "stands on a geyser"),
        ("steps:\n- {make: cannon, where: natral}", "did you mean 'natural'"),
        ("then_at: 20", "does nothing without `then`"),
        ("then: zerg_macro", "mine.yaml: then: zerg_macro is a Zerg build"),
        ("then: mine.yaml", "a `then` of its own"),
        ("then: nothing.yaml", "mine.yaml: then: .*nothing.yaml: No such file"),
    ],
)
def test_a_wrong_build_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(f"race: protoss\n{text}")
    with pytest.raises(InputError, match=message):
        load_build(tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    ("race", "steps", "counts"),
    [
        ("protoss", "[probe, probe, probe, probe, pylon, gateway]", [5, 6, 7, 8, 1, 1]),
        ("protoss", "[{make: gateway, at: 10}, {make: gateway, at: 12}, {make: nexus, at: 20}]", [1, 2, 2]),
        ("protoss", "[{make: gateway, at: 9, against: zerg}, {make: gateway, at: 10}]", [1, 1]),
        ("protoss", "[{make: zealot, up_to: 20, at: 30}, {make: zealot, at: 12}]", [20, 1]),
        ("terran", "[{make: scv, up_to: 9}, barracks, scv]", [9, 1, 10]),
        ("zerg", "[drone, overlord, spawning pool, drone, zergling, zergling]", [5, 2, 1, 5, 2, 4]),
    ],
)
def test_a_step_without_a_count_makes_one_more(tmp_path, race, steps, counts):
    (tmp_path / "mine.yaml").write_text(f"race: {race}\nsteps: {steps}")
    assert [step.up_to for step in load_build(tmp_path / "mine.yaml").steps] == counts


def test_a_repeated_upgrade_is_its_next_level(tmp_path):
    (tmp_path / "mine.yaml").write_text("race: zerg\nsteps: [zerg carapace, zerg carapace]")
    assert [step.make.level for step in load_build(tmp_path / "mine.yaml").steps] == [1, 2]


@pytest.mark.parametrize("typed", ["mineral line", "Mineral_Line", "MINERAL-LINE"])
def test_a_step_says_where_in_any_letter_case_and_keeps_it_when_written_out(tmp_path, typed):
    (tmp_path / "a.yaml").write_text(f"race: protoss\nsteps: [forge, {{make: cannon, where: {typed}}}]")
    (tmp_path / "b.yaml").write_bytes(as_yaml(whole_build(tmp_path / "a.yaml")))
    for name in ("a.yaml", "b.yaml"):
        assert [step.where for step in load_build(tmp_path / name).steps] == [
            Where.NOT_SAID,
            Where.MINERAL_LINE,
        ]
