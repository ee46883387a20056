"""Many seeded tasks, on this machine's cores or on a Dask cluster, with the same results on either.

>>> with Pool(jobs=1) as pool:
...     pool.map(dict, [{"seed": 1}, {"seed": 2}])
[{'seed': 1}, {'seed': 2}]
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from itertools import islice
from typing import Any, Self, TypeVar, cast

import joblib
from joblib.externals.loky.process_executor import TerminatedWorkerError
from loguru import logger

from broodcase.errors import InputError
from broodcase.lab.journal import Journal, Result, as_stored, release_digest

CONNECT_SECONDS = 10
ATTEMPTS = 3  # local workers may die this often in a row before the run gives up
_QUEUED_TASKS = 128  # on a cluster, for workers that join once the run has begun

T = TypeVar("T")
R = TypeVar("R", bound=Mapping[str, Any])
Progress = Callable[[int, Any], None]  # called with the count of finished tasks, and the latest result
_Work = Callable[[Any], Mapping[str, Any]]
_Finished = Generator[tuple[int, Result], None, None]


class Pool:
    """Where tasks run: `jobs` processes (by default one per core), or the cluster behind `scheduler`.

    With `resume`, each result goes into a journal that is cleared only when the `with` block ends well, so
    the same run, started again, does only what is left. `in_turn` is for tasks that each build on the files
    that the last one wrote: they run one at a time in this process, and none is kept in the journal.
    """

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        resume: bool = False,
        in_turn: bool = False,
    ) -> None:
        if in_turn:
            if scheduler or (jobs or 1) > 1:
                logger.warning("Each match learns from the last, so they are played in turn on this machine")
            jobs, scheduler, resume = 1, None, False
        elif scheduler and jobs:
            logger.warning("--jobs does not count on a cluster, whose workers decide how many tasks run")
        self._jobs = jobs or joblib.cpu_count()
        self._journal = Journal() if resume else None
        self._client = _connect(scheduler) if scheduler else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._client is not None:
            self._client.close()
        if self._journal is not None and failure is None:
            self._journal.clear()

    def map(
        self, work: Callable[[T], R], tasks: Iterable[T], on_result: Callable[[int, R], None] | None = None
    ) -> list[R]:
        """`work(task)` for each task, in order. `on_result` gets the count so far and each result.

        `work` and the tasks must pickle, and a task must carry its own seed. Each value of a result is JSON
        data or a NumPy array.
        """
        waiting = dict(enumerate(tasks))
        results: dict[int, R] = {}

        def accept(index: int, result: Result) -> None:
            del waiting[index]
            results[index] = cast(R, result)
            if on_result is not None:
                on_result(len(results), results[index])

        if self._journal is not None:
            keys = self._journal.keys_for(work, waiting.values())
            for index, key in enumerate(keys):
                if (kept := self._journal.read(key)) is not None:
                    accept(index, kept)
        run = self._on_cores if self._client is None else self._on_cluster
        with closing(run(work, dict(waiting))) as finished:
            for index, result in finished:
                if self._journal is not None:
                    self._journal.write(keys[index], result)
                accept(index, result)
        return [results[index] for index in sorted(results)]

    def _on_cores(self, work: _Work, tasks: dict[int, Any]) -> _Finished:
        deaths = 0
        while tasks:
            jobs = self._jobs if len(tasks) > 1 else 1
            parallel = joblib.Parallel(jobs, return_as="generator_unordered", max_nbytes=None)
            try:
                calls = [joblib.delayed(_run)(work, index, task) for index, task in tasks.items()]
                for index, result in parallel(calls):
                    deaths = 0
                    del tasks[index]
                    yield index, result
            except TerminatedWorkerError:
                deaths += 1
                if deaths == ATTEMPTS:
                    raise InputError(
                        "worker processes keep dying; if memory is short, ask for fewer with --jobs"
                    ) from None

    def _on_cluster(self, work: _Work, tasks: dict[int, Any]) -> _Finished:
        from distributed import as_completed

        assert self._client is not None
        digest = release_digest()
        # The scheduler hands a lost worker's tasks to the others. Each task is wrapped in a _Parcel, since
        # Dask would search bare tuples and strings for tasks of its own.
        client = self._client
        futures = (client.submit(_Parcel(digest, work, *task), pure=False) for task in tasks.items())
        # A task may carry a user's case base, so the scheduler is given only a few more than it can run.
        under_way = as_completed(
            islice(futures, _QUEUED_TASKS + 2 * sum(client.nthreads().values())), loop=client.loop
        )
        for future in under_way:
            under_way.update(list(islice(futures, 1)))
            yield future.result()
            future.release()


class _Parcel:
    """A task on its way to a cluster, with the digest of the code that must run it."""

    def __init__(self, digest: str, work: _Work, index: int, task: object) -> None:
        self._digest = digest
        self._call = (work, index, task)

    def __call__(self) -> tuple[int, Result]:
        if release_digest() != self._digest:
            raise InputError("a worker has another version of broodcase; install the same one everywhere")
        return _run(*self._call)


def _run(work: _Work, index: int, task: object) -> tuple[int, Result]:
    return index, as_stored(work(task))


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install '.[dask]'") from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {scheduler}: {error}") from None
    if not client.nthreads():
        logger.warning("The scheduler at {} has no workers yet; waiting for one", scheduler)
    return client
