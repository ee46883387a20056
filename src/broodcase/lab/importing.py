"""Many replays into one case base."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from broodcase import RELEASE
from broodcase.builds.cases import BuildCases, Game
from broodcase.errors import InputError, blaming
from broodcase.game.arrays import Records
from broodcase.lab.jobs import Pool, Progress
from broodcase.replays.cases import Wanted, draw_cases
from broodcase.replays.rep import read_players, read_replay


class Imported(NamedTuple):
    """The cases drawn from some replays, and what became of the replays that gave none."""

    base: BuildCases
    unwanted: int  # replays that are no duel, or that the filters leave out
    errors: dict[Path, str]
    names: set[str]  # of everyone in the replays' lobbies


class _Drawn(TypedDict):
    games: Sequence[Game]
    cases: Records
    error: str | None
    names: list[str]


def import_replays(
    files: Sequence[Path], wanted: Wanted, pool: Pool, on_result: Progress | None = None
) -> Imported:
    results = pool.map(partial(_draw, wanted), files, on_result)
    bases = [BuildCases.of_rows(drawn["games"], drawn["cases"]) for drawn in results if drawn["games"]]
    settings = {
        "source": "replays",
        "release": RELEASE,
        "replays": len(bases),
        "race": None if wanted.race is None else wanted.race.name,
        "matchup": wanted.matchup and [race.name for race in wanted.matchup],
        "winners_only": wanted.winners_only,
        "chosen_by_name": bool(wanted.players),
    }
    errors = {file: drawn["error"] for file, drawn in zip(files, results, strict=True) if drawn["error"]}
    names = {name for drawn in results for name in drawn["names"]}
    return Imported(BuildCases.merge(bases, settings), len(files) - len(bases) - len(errors), errors, names)


def _draw(wanted: Wanted, file: Path) -> _Drawn:
    base, error, names = BuildCases(), None, []
    try:
        players = read_players(file)
        names = [player.name for player in players]
        if wanted.may_be_among(players):  # unpacking the commands is most of the work
            replay = read_replay(file)
            with blaming(file):
                base = draw_cases(replay, wanted)
    except InputError as fault:
        error = str(fault)
    return _Drawn(games=base.games, cases=base.cases, error=error, names=names)
