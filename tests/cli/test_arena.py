"""Any bot against any other: sides, pairs, and matches that `play` repeats."""

import json
from pathlib import Path

import pytest

from broodcase import api
from broodcase.replays.trace import read_trace

pytestmark = pytest.mark.usefixtures("folder")
ARENA = "arena", "--maps", "tiny.yaml", "--jobs", 1
PLAY = "play", "--map", "tiny.yaml"


@pytest.fixture
def run(cli):
    def report(*arguments):
        outcome = cli(*arguments, "--json")
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out)

    return report


def test_play_repeats_each_match_of_an_arena(run):
    Path("rival.yaml").write_text("strategy: {build: four_pool}")
    report = run(*ARENA, "--opponents", "rival.yaml", "--games", 2, "--traces", "traces")
    for match in report["matches"]:
        again = run("play", "--opponent", match["opponent"], "--map", match["map"], "--seed", match["seed"])
        assert (again["won"], again["frames"]) == (match["won"], match["frames"])
        assert match["won"] is not None
    result = api.play(match["opponent"], match["map"], seed=match["seed"])
    assert (result.winner == 0, result.frames) == (match["won"], match["frames"])
    headers = [[read_trace(Path(path)).header for path in match["traces"]] for match in report["matches"]]
    assert [[header.player for header in pair] for pair in headers] == [[0, 1], [1, 0]]
    assert [(pair[0].enemy_name, pair[0].won) for pair in headers] == [
        ("rival", match["won"]) for match in report["matches"]
    ]


def test_a_bot_splits_a_pair_with_itself(run):
    Path("bot.yaml").write_text("strategy: {build: four_pool}\nmicro: {policy: attack-move}")
    report = run(*ARENA, "--config", "bot.yaml", "--opponents", "bot.yaml", "--games", 2, "--frames", 9000)
    first, second = report["matches"]
    assert first["frames"] == second["frames"]
    assert (report["paired"]["split"], report["paired"]["score"]) == (1, 0.5)


def test_a_random_race_follows_the_seed_and_is_hidden_from_the_opponent(run):
    races = [run(*PLAY, "--race", "random", "--frames", 1, "--seed", seed)["race"] for seed in range(6)]
    assert set(races) == {"Protoss", "Terran", "Zerg"}
    assert races[::2] == races[1::2]
    Path("rival.yaml").write_text("race: Random")
    bot, _ = api.play("rival.yaml", "tiny.yaml", frame_limit=1).bots
    assert bot.board.frame.match.enemy_race == api.Race.Unknown


def test_play_follows_a_build_and_keeps_records(run):
    summary = run(*PLAY, "--build", "four_pool", "--frames", 300, "--records", "kept", "--html", "match.html")
    assert (summary["race"], summary["build_retrievals"], summary["frames"]) == ("Zerg", 0, 300)
    assert '"frames": 300' in Path("kept/match-00.log").read_text()
    assert read_trace(Path("kept/match-00.npz")).header.enemy_name == "balanced_attack"


def test_play_out_goes_on_where_a_match_would_be_stopped(run):
    Path("pylons.yaml").write_text("race: protoss\nsteps: [{make: pylon, up_to: 8}]")
    options = *PLAY, "--build", "zealot_rush", "--opponent", "pylons.yaml"
    stopped, whole = run(*options), run(*options, "--play-out")
    assert (stopped["won"], stopped["adjudicated"], whole["won"], whole["adjudicated"]) == (True,) * 3 + (
        False,
    )
    assert stopped["frames"] < whole["frames"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("race: zerg\nstepz: []", "did you mean 'steps'"), ("stratgy: {}", "did you mean 'strategy'")],
)
def test_a_misspelt_opponent_is_read_as_the_kind_of_file_that_it_is(cli, text, message):
    Path("rival.yaml").write_text(text)
    assert message in cli(*PLAY, "--opponent", "rival.yaml").err
