import codecs
import json

import pytest

from broodcase.experiments.fidelity.report import EXPERIMENTS, summarise

LAYOUT = {
    "units": [["zealot", 0, 1300, 1000, 64], ["Terran_Marine", 1, 1700, 1000, 192]],
    "attack_move_to": [[1700, 1000], [1300, 1000]],
}


def reference(shared, name):
    return json.loads((shared / "engine" / name).read_text())


def disagreements(name, data):
    return [case for case in EXPERIMENTS[name](data) if not case.agrees]


def test_battles_end_as_on_openbw(shared):
    score, duration, winner = summarise(list(EXPERIMENTS["battles.json"](reference(shared, "battles.json"))))
    assert score["mean_error"] <= 0.06
    assert duration["median_relative_error"] < 0.1
    assert winner["within_tolerance"] >= 0.95 * winner["cases"]


@pytest.mark.parametrize("name", ["movement.json", "kiting.json"])
def test_trips_and_kiting_agree(shared, name):
    assert disagreements(name, reference(shared, name)) == []


def test_the_command_reruns_a_sample_of_every_experiment(shared, cli, tmp_path):
    for name in EXPERIMENTS:
        sample = reference(shared, name)
        data = sample["data"]
        if name == "mining.json":
            data["minerals"], data["gas"] = data["minerals"][:7:2], data["gas"][:5]
        elif name == "timings.json":
            data["buildings"], data["training"] = data["buildings"][2::6], data["training"][::6]
            data["larva_continuous"]["runs"] = data["larva_continuous"]["runs"][:8]
        elif name == "abilities.json":
            sample["data"] = {"lurker": data["lurker"]}
        else:
            sample["data"] = data[3:4]
        (tmp_path / name).write_text(json.dumps(sample))
    outcome = cli("experiment", "fidelity", tmp_path, "--out", tmp_path / "out", "--json")
    measures = {row["measure"]: row for row in json.loads(outcome.out)}
    for name in (
        "first damage",
        "retreat after an attack",
        "shot survives a move",
        "production",
        "minerals, free",
        "gas",
    ):
        assert measures[name]["within_tolerance"] == measures[name]["cases"] > 0
    assert (tmp_path / "out" / "fidelity.csv").read_text().startswith("measure,case,ours,openbw,tolerance")
    assert (tmp_path / "out" / "fidelity.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_overwrites_its_results_only_when_forced(cli, tmp_path):
    (tmp_path / "fidelity.csv").write_text("earlier results")
    outcome = cli("experiment", "fidelity", tmp_path, "--out", tmp_path)
    assert "fidelity.csv: already exists; pass --force" in outcome.err
    assert (tmp_path / "fidelity.csv").read_text() == "earlier results"
    assert "battles.json" in cli("experiment", "fidelity", tmp_path, "--out", tmp_path, "--force").err


def test_battle_needs_no_recorded_result_and_takes_a_byte_order_mark(cli, tmp_path):
    path = tmp_path / "fights.json"
    seeded = LAYOUT | {"runs": [{"seed": 7}]}
    path.write_bytes(
        codecs.BOM_UTF8 + json.dumps({"data": [{"name": "duel", "layouts": [LAYOUT, seeded]}]}).encode()
    )
    (summary,) = json.loads(cli("battle", path, "--json").out)
    assert (summary["name"], summary["wins"]) == ("duel", [6, 0])
    assert 0.7 < summary["score_mean"] < 0.95
    assert 100 < summary["end_median"] < 160


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([["zelot", 0, 1, 1, 0]], "did you mean 'zealot'"),
        ([["zealot", 0, 100, 100, 0]], "both players need units"),
        ([["zealot", 0, 100, 100, 0], ["Hero_Gantrithor", 1, 200, 200, 0]], "does not model Hero_Gantrithor"),
        ([["zealot", 0, 100, 100, 0], ["zealot", 1, 9000, 200, 0]], "no room"),
    ],
)
def test_battle_names_the_file_and_the_fault(cli, tmp_path, units, message):
    path = tmp_path / "fights.json"
    path.write_text(json.dumps({"data": [{"name": "duel", "layouts": [LAYOUT | {"units": units}]}]}))
    outcome = cli("battle", path)
    assert outcome.code == 1
    assert "fights.json" in outcome.err
    assert message in outcome.err


def fight(cli, tmp_path, **changes):
    path = tmp_path / "fights.json"
    path.write_text(json.dumps({"data": [{"name": "duel", "layouts": [LAYOUT | changes]}]}))
    return cli("battle", path, "--json")


def test_battle_takes_keys_in_any_letter_case_and_refuses_an_unknown_one(cli, tmp_path):
    levels = [{"Protoss_Plasma_Shields": 3}, {}]
    plain, lower, upper = (
        fight(cli, tmp_path, **keys).out for keys in ({}, {"upgrades": levels}, {"Upgrades": levels})
    )
    assert plain != lower == upper
    outcome = fight(cli, tmp_path, upgardes=levels)
    assert outcome.code == 1
    assert "upgardes" in outcome.err


def test_lurkers_burrow_and_win_a_battle(cli, tmp_path):
    units = [["lurker", 0, 1300, 1000, 64], ["lurker", 0, 1300, 1050, 64], ["marine", 1, 1700, 1000, 192]]
    (summary,) = json.loads(fight(cli, tmp_path, units=units).out)
    assert summary["wins"] == [5, 0]


def test_late_battles_end_near_to_openbws(shared):
    cases = EXPERIMENTS["late-battles.json"](reference(shared, "late-battles.json"))
    score, duration, _ = summarise(list(cases))
    assert score["mean_error"] <= 0.045
    assert duration["median_relative_error"] < 0.08


def test_abilities_agree_but_for_a_few_figures(shared):
    assert len(disagreements("abilities.json", reference(shared, "abilities.json"))) <= 10
