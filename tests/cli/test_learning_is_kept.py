"""Merging, and a second writer, spoil and lose nothing."""

import errno
import os
from dataclasses import replace

import numpy as np

from broodcase.bot.bot import Bot
from broodcase.config.bot import BotConfig
from broodcase.engine.match import Match
from broodcase.game.ids import Race
from broodcase.lab.maps import load_map
from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.settings import Facet

LEARNER = replace(presets.stepwise(), facets=(Facet("faced move", {"danger 1": 1, "danger 2": 1}),))


def saved(path, descriptions, value, **changes):
    base = NavigationCases(replace(LEARNER, **changes))
    base.retain(np.array(descriptions, np.uint8))
    base.values[:], base.visits[:] = value, 5
    base.save(path)
    return path


def test_the_order_of_a_merge_does_not_matter(cli, tmp_path):
    a = saved(tmp_path / "a.npz", [[0, 1], [0, 0]], 1)
    b = saved(tmp_path / "b.npz", [[2, 1], [1, 0]], 3, rate=0.5, temperature=(1, 1))
    for name, files in ("ab", (a, b)), ("ba", (b, a, tmp_path / ".." / tmp_path.name / "a.npz")):
        assert cli("cases", "merge", *files, "--out", tmp_path / f"{name}.npz").code == 0
    ab, ba = NavigationCases.load(tmp_path / "ab.npz"), NavigationCases.load(tmp_path / "ba.npz")
    assert ab.settings == ba.settings
    assert ab.values.tolist() == ba.values.tolist()
    assert len(ab) == 3


def test_a_merge_of_values_that_mean_different_things_is_refused_by_name(cli, tmp_path):
    a = saved(tmp_path / "a.npz", [[0], [0]], 1, period_frames=3)
    b = saved(tmp_path / "b.npz", [[0], [0]], 1, period_frames=6, reward=replace(LEARNER.reward, kill=9))
    swapped = saved(
        tmp_path / "c.npz", [[0], [1]], 1, facets=(Facet("faced move", {"danger 2": 1, "danger 1": 1}),)
    )
    refusal = cli("cases", "merge", a, b, "--out", tmp_path / "both.npz").err
    assert all(part in refusal for part in ("a.npz", "b.npz", "period_frames (3 and 6)", "reward.kill"))
    assert "different facets" in cli("cases", "merge", a, swapped, "--out", tmp_path / "both.npz").err
    assert not (tmp_path / "both.npz").exists()


def begun(learn_to):
    bot = Bot(BotConfig.model_validate({"micro": {"learn_to": learn_to}}))
    bot.step(Match(load_map("close"), (Race.Protoss, Race.Zerg)).frame(0))
    return bot


def test_matches_that_overlap_all_add_to_learn_to(tmp_path):
    path = tmp_path / "mine.npz"
    begun(path).finish(True)
    games = NavigationCases.load(path).games
    for bot in [begun(path) for _ in range(2)]:
        bot.finish(True)
    assert NavigationCases.load(path).games == games + 2


def test_a_failed_save_is_one_message_that_names_the_file(tmp_path):
    bot = begun(path := tmp_path / "folder" / "mine.npz")
    path.parent.write_text("a file")
    bot.finish(True)
    assert bot.summary()["errors"] == 0
    (message,) = bot.summary()["unsaved"]
    assert message.startswith(f"{path}: cannot be written")


def test_a_command_whose_save_fails_says_so_once_and_fails(cli, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "bot.yaml").write_text(f"micro: {{learn_to: '{tmp_path / 'mine.npz'}'}}")
    monkeypatch.setattr(os, "fsync", full)
    outcome = cli("play", "--config", tmp_path / "bot.yaml", "--map", "close", "--frames", 24)
    assert outcome.code == 1
    assert outcome.err.count("mine.npz: cannot be written: No space left on device") == 1
    assert "Traceback" not in outcome.err
