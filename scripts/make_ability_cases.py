"""Train the shipped ability case base, then score each ability beside its baselines on fresh fights."""

from pathlib import Path
from typing import Annotated

import typer

from broodcase.bot.abilities.cases import AbilityCases
from broodcase.bot.abilities.chooser import Policy
from broodcase.bot.abilities.rules import AbilityRules, never
from broodcase.bot.abilities.table import ABILITIES, Ability
from broodcase.cli.options import Seed
from broodcase.config.tuning.units import AbilityTuning
from broodcase.game.arrays import Floats
from broodcase.lab.abilities.fights import FightBatch
from broodcase.lab.abilities.training import PAIRS, scoring_fights, train
from broodcase.lab.intervals import half_width
from broodcase.shipped import SHIPPED_BASES

_TRIAL_FIGHTS = 200
_EXTRA_TRAINING = {"swarm": 2.5}  # its fights vary most, so it gets more rounds


def main(
    rounds: Annotated[int, typer.Option(min=1, help=f"For each ability; one is {2 * PAIRS} games.")] = 60,
    scored_fights: Annotated[int, typer.Option(min=2)] = 400,
    out: Path = SHIPPED_BASES["abilities"],
    seed: Seed = 0,
    retrain: Annotated[bool, typer.Option(help="Without it, only score the file.")] = True,
) -> None:
    if retrain:
        lengths = {name: round(rounds * _EXTRA_TRAINING.get(name, 1)) for name in ABILITIES}
        learned = AbilityCases({name: train(ABILITIES[name], lengths[name], seed) for name in ABILITIES})
        kept = {name: cases for name, cases in learned.by_ability.items() if _helps(learned, name, seed)}
        AbilityCases(kept, {"rounds": lengths, "games_in_a_round": 2 * PAIRS, "seed": seed}).save(out)
    base = AbilityCases.load(out)
    print("| Ability | Never | Rule | Cases | Cases less never | Cases less rule |\n" + "| --- " * 6 + "|")
    for ability in ABILITIES.values():
        print(_row(ability, base, scored_fights, seed + 1), flush=True)


def _helps(base: AbilityCases, name: str, seed: int) -> bool:
    """Whether the cases beat the rule or never using the ability, in fights other than the scored ones."""
    ability = ABILITIES[name]
    ground, fights = FightBatch(ability, _TRIAL_FIGHTS), scoring_fights(ability, _TRIAL_FIGHTS, seed)
    unused, ruled, learned = (ground.scores(fights, policy).mean() for policy in _policies(base))
    return bool(learned > min(unused, ruled))


def _policies(base: AbilityCases) -> tuple[Policy, Policy, Policy]:
    return never, AbilityRules(AbilityTuning()).values, base.values


def _row(ability: Ability, base: AbilityCases, count: int, seed: int) -> str:
    ground, fights = FightBatch(ability, count), scoring_fights(ability, count, seed)
    unused, ruled, learned = (ground.scores(fights, policy) for policy in _policies(base))
    means = [f"{scores.mean():+.2f}" for scores in (unused, ruled, learned)]
    return (
        f"| {' | '.join([ability.name, *means, _interval(learned - unused), _interval(learned - ruled)])} |"
    )


def _interval(leads: Floats) -> str:
    return f"{leads.mean():+.3f} ± {half_width(leads):.3f}"


if __name__ == "__main__":
    typer.run(main)
