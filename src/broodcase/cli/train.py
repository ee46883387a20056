"""`broodcase train`: learn a navigation case base."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, echo

from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import Force, GameDataFolder, GameTable, Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import InputError, blaming

if TYPE_CHECKING:
    from broodcase.lab.training.games import GameResult
    from broodcase.navigation.cases import NavigationCases

_RECENT_GAMES, _SCORE_GAMES = 100, 200


def train(
    scenario: Annotated[str, Argument(help="A shipped scenario, a YAML file or a Use Map Settings map.")],
    preset: Annotated[str | None, Option(help="The learner of a new base: default or paper.")] = None,
    games: Annotated[
        int | None, Option(min=1, max=10**7, help="To learn from.  [default: the scenario's]")
    ] = None,
    out: Annotated[Path | None, Option(help="The case base to write.  [default: a new SCENARIO.npz]")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run that wrote --out.")] = False,
    start: Annotated[
        Path | None, Option("--from", help="Start from this case base: a file or a shipped name.")
    ] = None,
    exploration: Annotated[str | None, Option(help="epsilon-greedy, softmax or r-max.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The similarity that needs no new case.")
    ] = None,
    score_games: Annotated[
        int | None, Option(min=0, max=10**6, help=f"Fresh games to score it on.  [default: {_SCORE_GAMES}]")
    ] = None,
    bwapi: Annotated[bool, Option("--bwapi", help="Learn from the matches of a BWAPI server.")] = False,
    table: GameTable = GAME_TABLE,
    game_data: GameDataFolder = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Learn on a scenario, then score what was learned on fresh games with learning off."""
    import time

    from broodcase.cli.replay import scored
    from broodcase.config.learner import exploration_named
    from broodcase.game.names import preset_named
    from broodcase.lab.training import lessons, starting
    from broodcase.lab.training.checkpoints import checkpointed, run_file
    from broodcase.lab.training.live import train_live
    from broodcase.lab.training.map_scenarios import read_scenario
    from broodcase.navigation.cases import NavigationCases

    if resume and (start or not out):
        raise InputError("--resume needs --out, the file of the run to go on with, and takes no --from")
    if resume and out and not out.exists():
        raise InputError(f"{out}: no such file, so there is no run to go on with")
    if table != GAME_TABLE and not bwapi:
        raise InputError("--table would have no effect without --bwapi")
    if score_games and bwapi:
        raise InputError("--score-games would have no effect: nothing is scored with --bwapi")
    rules = read_scenario(scenario, game_data)
    overrides = starting.Overrides(
        preset_named(preset) if preset else None,
        exploration_named(exploration) if exploration else None,
        threshold,
    )
    with blaming(scenario):
        attributes = rules.user_attributes() if resume or start else {}
    if source := out if resume else start:
        base = NavigationCases.load(source, attributes)
        with blaming(scenario):
            starting.adapt(base, source, rules, overrides, resume)
    else:
        with blaming(scenario):
            base = starting.new_base(rules, overrides)
    total = games or rules.games_for(starting.preset_of(base.settings))

    started = time.perf_counter()
    if bwapi:
        rounds = train_live(base, rules, total, seed, table, lambda message: echo(message, err=True))
    else:
        rounds = lessons.train(base, rules, total, seed)
    with run_file(out, Path(scenario).stem, force or resume) as out, blaming(scenario):
        try:
            _show_progress(checkpointed(rounds, base, out), base, total)
        except KeyboardInterrupt:
            if len(base):
                how = "leave out --from, and add" if start else "add"
                echo(f"Stopped after {base.games:,} games. To go on, {how}: --out {out} --resume", err=True)
            raise Exit(130) from None
        if not len(base):
            raise InputError("no unit had anything to decide, so nothing was learned")
    result: dict[str, Any] = {"file": str(out), **base.summary(), "seconds": time.perf_counter() - started}
    text = f"{out}: {len(base):,} cases, {base.coverage:.0%} coverage, in {result['seconds']:.1f} s"
    if score_games != 0 and not bwapi:
        figures, line = scored(base, rules, score_games or _SCORE_GAMES, seed)
        result, text = result | figures, f"{text}\n{line}"
    report({"score_mean": None, "score_ci95": None} | result, text, as_json)


def _show_progress(rounds: "Iterator[list[GameResult]]", base: "NavigationCases", total: int) -> None:
    """Run the training to its end."""
    recent: deque[float] = deque(maxlen=_RECENT_GAMES)
    with progress("Training", total) as update:
        for ended in filter(None, rounds):
            recent.extend(game.score for game in ended)
            mean = sum(recent) / len(recent)
            update(base.games, f"{base.games:,} of {total:,} games, score {mean:.2f}, {len(base):,} cases")
