import os
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from broodcase.errors import InputError
from broodcase.lab import jobs
from broodcase.lab.jobs import Pool
from broodcase.lab.journal import Journal
from tests.lab.clusters import local_cluster
from tests.lab.tasks import draw, draw_and_die_once, draw_and_log, read_text

SEEDS = range(12)


def run(work, tasks=SEEDS, on_result=None, **options):
    with Pool(**{"jobs": 1} | options) as pool:
        return pool.map(work, tasks, on_result)


def stop(work, tasks=SEEDS, after=4):
    def interrupt(done, _):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(work, tasks, interrupt, resume=True)


def test_a_local_worker_that_dies_loses_nothing(tmp_path):
    results = run(partial(draw_and_die_once, str(tmp_path)), jobs=2)
    assert (tmp_path / "died").exists()
    np.testing.assert_equal(results, run(draw))


def test_a_task_that_kills_every_worker_ends_the_run(monkeypatch):
    monkeypatch.setattr(jobs, "ATTEMPTS", 1)
    with pytest.raises(InputError, match="keep dying"):
        run(os._exit, [1, 1], jobs=2)


def test_a_stopped_run_does_only_what_is_left(tmp_path, journal_folder):
    log = tmp_path / "log"
    work = partial(draw_and_log, tmp_path)
    stop(work)
    counts = []
    results = run(work, on_result=lambda done, _: counts.append(done), resume=True)
    assert log.read_text().split() == [str(seed) for seed in SEEDS]
    assert counts == list(range(1, 13))
    assert repr(results) == repr(run(draw))
    assert not any(journal_folder.iterdir())


def test_other_settings_neither_reuse_nor_clear_a_stopped_run(journal_folder):
    stop(partial(draw, scale=1))
    np.testing.assert_equal(run(partial(draw, scale=2), resume=True), run(partial(draw, scale=2)))
    assert len(list(journal_folder.iterdir())) == 4


@pytest.mark.parametrize("named", [Path, str])
def test_a_changed_file_is_another_setting(tmp_path, named):
    path = tmp_path / "cases"
    path.write_text("old")
    stop(read_text, [named(path)], after=1)
    path.write_text("new")
    assert run(read_text, [named(path)], resume=True) == [{"text": "new"}]


def test_so_is_a_changed_sequel_of_a_build(tmp_path):
    (tmp_path / "opening.yaml").write_text("race: zerg\nthen: sequel.yaml")
    keys = []
    for unit in ("drone", "zergling", "drone"):
        (tmp_path / "sequel.yaml").write_text(f"race: zerg\nsteps: [{unit}]")
        keys += Journal().keys_for(read_text, [tmp_path / "opening.yaml"])
    assert keys[0] == keys[2] != keys[1]


def test_a_damaged_entry_is_done_again(journal_folder):
    stop(draw)
    next(journal_folder.iterdir()).write_bytes(b"PK")
    np.testing.assert_equal(run(draw, resume=True), run(draw))


def test_damage_anywhere_in_an_entry_never_gives_another_result(journal_folder):
    journal, result = Journal(), {"won": True, "scores": np.arange(5.0)}
    journal.write("entry", result)
    whole = (path := journal_folder / "entry.npz").read_bytes()
    for place in range(len(whole)):
        for damaged in whole[:place], whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]:
            path.write_bytes(damaged)
            if (read := journal.read("entry")) is not None:
                np.testing.assert_equal(read, result)


def test_an_entry_of_version_1_opens(monkeypatch):
    monkeypatch.setenv("BROODCASE_JOURNAL", str(Path(__file__).parent / "fixtures"))
    np.testing.assert_equal(Journal().read("finished-task-v1"), {"won": True, "scores": [1.5, 2.0]})


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def test_a_cluster_that_loses_a_worker_gives_the_local_results(cluster, tmp_path):
    address, workers = cluster
    results = run(partial(draw_and_die_once, str(tmp_path)), scheduler=address)
    assert sorted(worker.poll() is None for worker in workers) == [False, True]
    np.testing.assert_equal(results, run(draw))


def test_a_cluster_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(jobs, "release_digest", lambda: "another")
    with pytest.raises(InputError, match="another version"):
        run(draw, scheduler=cluster[0])


def test_a_malformed_address_is_one_message():
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="no Dask scheduler at nonsense://"):
        Pool(scheduler="nonsense://")
