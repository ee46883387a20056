"""`broodcase replay`: play a saved case base, or a baseline, on a scenario."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from broodcase.cli.options import GameDataFolder, Html, Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import InputError, blaming

if TYPE_CHECKING:
    from broodcase.config.scenarios import Scenario
    from broodcase.navigation.cases import NavigationCases

_POLICIES = (
    "learned; for a fight attack-move, attack-weakest, kite-script, focus-fire, kite, pull-back, arc or"
    " full-micro; otherwise random, straight, target-only or potential-field; or mine.py:Policy."
)


def replay(
    cases: Annotated[
        Path | None, Argument(help="[default: the shipped one for that kind of scenario]")
    ] = None,
    scenario: Annotated[
        str | None,
        Option(help="A shipped scenario, a YAML file or a Use Map Settings map.  [default: the base's own]"),
    ] = None,
    policy: Annotated[str, Option(help=_POLICIES)] = "learned",
    games: Annotated[int, Option(min=1, max=10**6)] = 200,
    html: Html = None,
    game_data: GameDataFolder = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Play a case base without changing it, or a baseline. --html shows one game."""
    from broodcase.game.names import one_of
    from broodcase.lab.training import lessons
    from broodcase.lab.training.map_scenarios import read_scenario
    from broodcase.lab.training.origins import bases_and_scenario
    from broodcase.navigation.cases import NavigationCases

    if ".py" not in policy:
        policy = one_of("policy", ("learned", *lessons.BASELINES))(policy)
    if cases and policy != "learned":
        raise InputError(f"{cases}: --policy {policy} plays no case base; give one or the other")
    player: NavigationCases | str
    if cases:
        (player,), rules = bases_and_scenario([cases], scenario, game_data)
    elif scenario is not None:
        rules = read_scenario(scenario, game_data)
        player = NavigationCases.load(rules.skill) if policy == "learned" else policy
    else:
        raise InputError("name a case base or a --scenario")
    with blaming(scenario or cases):
        figures, text = scored(player, rules, games, seed)
        figures, text = (
            {"scenario": rules.name} | figures,
            text if scenario else f"Scenario {rules.name!r}. {text}",
        )
        if html:
            from broodcase.lab.training.filming import film
            from broodcase.viewer.page import write_page

            write_page([film(player, rules, seed, name=cases.stem if cases else policy)], html, rules.name)
            figures, text = figures | {"html": str(html)}, f"{text}\nOpen {html} in a browser."
    report(figures, text, as_json)


def scored(
    player: "NavigationCases | str", rules: "Scenario", games: int, seed: int
) -> tuple[dict[str, Any], str]:
    """The figures, and the same as a line of text."""
    from broodcase.lab.training import lessons

    with progress("Scoring", games) as update:
        outcomes = lessons.score(
            player,
            rules,
            games,
            seed,
            watch=lambda _, __, done: update(len(done), f"{len(done):,} of {games:,} games"),
        )
    figures = lessons.summary(outcomes, rules)
    spread = "" if figures["score_ci95"] is None else f" +/- {figures['score_ci95']:.2f}"
    wins = f", won {figures['win_rate']:.1%}" if rules.fights else ""
    return figures, f"Score ({rules.score}) {figures['score_mean']:.2f}{spread} in {games:,} games{wins}."
