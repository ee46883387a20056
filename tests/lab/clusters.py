"""A Dask cluster for tests, on loopback."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def local_cluster(size):
    """A scheduler on loopback and some worker processes, which nothing restarts."""
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.SpecCluster(
        scheduler={"cls": distributed.Scheduler, "options": local | {"port": 0, "dashboard": False}}
    ) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads=1", "--no-nanny"]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        workers = [subprocess.Popen(command, cwd=Path(__file__).parents[2]) for _ in range(size)]
        try:
            with distributed.Client(address) as client:
                client.wait_for_workers(size, timeout=120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
