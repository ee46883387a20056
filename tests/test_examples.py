import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
PRINTS = {
    "add_a_manager.py": "'errors': 0",
    "learn_with_ppo.py": "After:  score",
    "own_ideas.py": "| own_ideas.py:AllOnTheWeakest ",
    "play_a_match.py": " on frame ",
    "retrieve_a_build.py": "Protoss_",
    "worker_harassment.py": "'errors': 0",
    "train_and_score.py": "learned 1",
}


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_runs(example, capsys):
    if example.name == "learn_with_ppo.py":  # minutes of learning, so only its first update is made
        pytest.importorskip("stable_baselines3", reason="needs Stable-Baselines3, which brings PyTorch")
        runpy.run_path(str(example))["main"](steps=1, games=2)
    else:
        runpy.run_path(str(example), run_name="__main__")
    assert PRINTS[example.name] in capsys.readouterr().out
