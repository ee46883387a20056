"""`broodcase train`: learn a navigation case base."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, echo

from broodcase.bwapi.protocol import GAME_TABLE
from broodcase.cli.options import Force, GameTable, Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import InputError, blaming

if TYPE_CHECKING:
    from broodcase.config.scenarios import Scenario
    from broodcase.navigation.cases import NavigationCases

_RECENT_GAMES = 100


def train(
    scenario: Annotated[str, Argument(help="A shipped scenario or a YAML file.")],
    preset: Annotated[str, Option(help="The learner: default or paper.")] = "default",
    games: Annotated[
        int | None, Option(min=1, max=10**7, help="To learn from.  [default: the scenario's]")
    ] = None,
    out: Annotated[Path | None, Option(help="The case base to write.  [default: a new SCENARIO.npz]")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run that wrote --out.")] = False,
    start: Annotated[
        Path | None, Option("--from", help="Start from this case base, with its learner.")
    ] = None,
    exploration: Annotated[str | None, Option(help="epsilon-greedy, softmax or r-max.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The similarity that needs no new case.")
    ] = None,
    score_games: Annotated[int, Option(min=0, max=10**6, help="Fresh games to score it on.")] = 200,
    bwapi: Annotated[bool, Option("--bwapi", help="Learn from the matches of a BWAPI server.")] = False,
    table: GameTable = GAME_TABLE,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Learn on a scenario, then score what was learned on fresh games with learning off."""
    import time

    from broodcase.config.scenarios import load_scenario
    from broodcase.files import check_output
    from broodcase.game.names import preset_named
    from broodcase.lab.training import lessons
    from broodcase.lab.training.checkpoints import kept, unused_name
    from broodcase.lab.training.live import train_live
    from broodcase.navigation.cases import NavigationCases

    rules, learner = load_scenario(scenario), preset_named(preset)
    if resume and (start or not out):
        raise InputError("--resume needs --out, the file of the run to go on with, and takes no --from")
    out = out or unused_name(Path(scenario).stem)
    check_output(out, force or resume)
    source = out if resume else start
    base = _stored(source, rules, resume) if source else NavigationCases(rules.settings(learner))
    base = _changed(base, exploration, threshold)
    total = games or rules.games_for(learner)

    started, scores = time.perf_counter(), []
    if bwapi:
        rounds = train_live(base, rules, total, seed, table, lambda message: echo(message, err=True))
    else:
        rounds = lessons.train(base, rules, total, seed)
    try:
        with blaming(scenario), progress("Training", total) as update:
            for outcomes in kept(rounds, base, out):
                scores += [outcome.score for outcome in outcomes]
                if outcomes:
                    recent = scores[-_RECENT_GAMES:]
                    mean = sum(recent) / len(recent)
                    update(
                        base.games,
                        f"{base.games:,} of {total:,} games, score {mean:.2f}, {len(base):,} cases",
                    )
    except KeyboardInterrupt:
        if len(base):
            echo(f"Stopped after {base.games:,} games. To go on, add: --out {out} --resume", err=True)
        raise Exit(130) from None
    if not len(base):
        raise InputError(f"{scenario}: no unit had anything to decide, so nothing was learned")
    result: dict[str, Any] = {"file": str(out), **base.summary(), "seconds": time.perf_counter() - started}
    text = f"{out}: {len(base):,} cases, {base.coverage:.0%} coverage, in {result['seconds']:.1f} s"
    if score_games and not bwapi:
        from broodcase.cli.replay import scored

        figures, line = scored(base, rules, score_games, seed)
        result, text = result | figures, f"{text}\n{line}"
    report({"score_mean": None, "score_ci95": None} | result, text, as_json)


def _stored(path: Path, rules: "Scenario", resume: bool) -> "NavigationCases":
    from broodcase.navigation.cases import NavigationCases

    base = NavigationCases.load(path)
    if rules.fights and not base.settings.fights:
        raise InputError(f"{path}: its cases have no attacks, so it cannot learn a fight")
    if not resume:
        base.games = 0
    return base


def _changed(base: "NavigationCases", exploration: str | None, threshold: float | None) -> "NavigationCases":
    from dataclasses import replace

    from broodcase.config.scenarios import exploration_named

    if exploration:
        base.settings = replace(base.settings, exploration=exploration_named(exploration))
    if threshold is not None:
        base.settings = replace(base.settings, threshold=threshold)
    return base
