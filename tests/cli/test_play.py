import json

import pytest

LADDER_MAP = "(4)Python.scx_frame0_buffer.bin"


def played(cli, *options):
    outcome = cli("play", "--json", *options)
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("race", ["protoss", "Terran", "ZERG"])
def test_each_race_plays_a_whole_match_from_its_cases(cli, race):
    summary = played(cli, "--race", race, "--opponent", "zealot_rush", "--map", "close")
    assert summary["won"] is not None
    assert summary["errors"] == 0
    assert summary["build_retrievals"] > 0
    assert summary["navigation_retrievals"] > 0
    assert {"mean", "p99", "max"} <= set(summary["frame_ms"])


def test_a_seed_repeats_a_match_on_a_ladder_map(cli, shared):
    options = "--map", shared / "bwapi" / "frames" / LADDER_MAP, "--opponent", "four_pool", "--seed", 5
    first, again = (played(cli, *options) | {"frame_ms": None} for _ in range(2))
    assert first == again
    assert (first["won"], first["errors"]) == (True, 0)


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--race", "protos", "did you mean 'Protoss'"),
        ("--opponent", "four_pol", "did you mean 'four_pool'"),
        ("--selector", "best", "unknown selector 'best'"),
        ("--cases", "missing.npz", "missing.npz"),
        ("--config", "missing.yaml", "missing.yaml"),
    ],
)
def test_bad_options_are_named(cli, option, value, message):
    outcome = cli("play", option, value)
    assert outcome.code != 0
    assert message in outcome.err
