"""Many replays into one case base."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from broodcase.builds.cases import BuildCases, Game
from broodcase.errors import InputError, blaming
from broodcase.game.arrays import Records
from broodcase.lab.jobs import Pool, Progress
from broodcase.replays.cases import Wanted, draw_cases
from broodcase.replays.rep import read_replay


class Imported(NamedTuple):
    """The cases drawn from some replays, and what became of the replays that gave none."""

    base: BuildCases
    unwanted: int  # replays that are no duel, or that the filters leave out
    errors: dict[Path, str]


class _Drawn(TypedDict):
    games: Sequence[Game]
    cases: Records
    error: str | None


def import_replays(
    files: Sequence[Path], wanted: Wanted, pool: Pool, on_result: Progress | None = None
) -> Imported:
    results = pool.map(partial(_draw, wanted), files, on_result)
    bases = [BuildCases.of_rows(drawn["games"], drawn["cases"]) for drawn in results if drawn["games"]]
    settings = {
        "replays": len(bases),
        "race": None if wanted.race is None else wanted.race.name,
        "matchup": wanted.matchup and [race.name for race in wanted.matchup],
        "winners_only": wanted.winners_only,
    }
    errors = {file: drawn["error"] for file, drawn in zip(files, results, strict=True) if drawn["error"]}
    return Imported(BuildCases.merge(bases, settings), len(files) - len(bases) - len(errors), errors)


def _draw(wanted: Wanted, file: Path) -> _Drawn:
    try:
        replay = read_replay(file)
        with blaming(file):
            base, error = draw_cases(replay, wanted), None
    except InputError as fault:
        base, error = BuildCases(), str(fault)
    return _Drawn(games=base.games, cases=base.cases, error=error)
