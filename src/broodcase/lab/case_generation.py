"""Making build-order cases as the paper does: scripted builds play each other, and the winners are kept."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from broodcase import RELEASE
from broodcase.builds.cases import BuildCases
from broodcase.config.bot import scripted
from broodcase.errors import InputError
from broodcase.lab.arena import FRAME_LIMIT, match_seeds
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.match import play_match
from broodcase.lab.snapshot import Snapshot


class Pairing(NamedTuple):
    """One match to be played between two builds."""

    builds: tuple[str, str]
    map: str
    seed: int
    adjudicated: bool = False  # stop once the result is beyond doubt, which leaves out the cases of the end


def pairings(
    builds: Sequence[str], opponents: Sequence[str], maps: Sequence[str], rounds: int, seed: int
) -> list[Pairing]:
    """In a round each build meets each other opponent once. From round to round a pair moves on one map."""
    everyone = list(dict.fromkeys([*builds, *opponents]))
    places = {tuple(sorted(map(everyone.index, pair))) for pair in product(builds, opponents)}
    pairs = sorted((a, b) for a, b in places if a != b)
    if not pairs:
        raise InputError("name at least two different builds")
    seeds = iter(match_seeds(seed, "cases", rounds * len(pairs)))
    return [
        Pairing((everyone[a], everyone[b]), maps[(a + b + turn) % len(maps)], next(seeds))
        for turn in range(rounds)
        for a, b in pairs
    ]


def generate(
    matches: Sequence[Pairing],
    seed: int,
    pool: Pool,
    on_result: Progress | None = None,
    game_data: Path | None = None,
) -> BuildCases:
    """Both sides of every match count in their lines' records; only the winner's orders become cases."""
    builds = dict.fromkeys(build for match in matches for build in match.builds)
    files = Snapshot(map(scripted, builds), dict.fromkeys(match.map for match in matches), game_data)
    results = pool.map(partial(_play, files), matches, on_result)
    bases = [BuildCases.of_rows(result["games"], result["cases"]) for result in results]
    maps = sorted({Path(match.map).stem for match in matches})
    made_by = {"source": "scripted games", "matches": len(matches), "maps": maps, "seed": seed}
    return BuildCases.merge(bases, made_by | {"release": RELEASE})


def _play(files: Snapshot, pairing: Pairing) -> dict[str, Any]:
    configs, game_map = [scripted(files.build(build)) for build in pairing.builds], files.map(pairing.map)
    result = play_match(
        game_map, configs, pairing.seed, frame_limit=FRAME_LIMIT, adjudicate=pairing.adjudicated
    )
    sides = [bot.strategy.played for bot in result.bots]
    played = BuildCases.merge(side if side.games[0].won else BuildCases(side.games) for side in sides)
    return {"games": played.games, "cases": played.cases}
