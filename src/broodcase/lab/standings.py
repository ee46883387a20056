"""An arena's outcomes as win rates and paired statistics, in JSON and as text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from broodcase.lab import losses
from broodcase.lab.arena import Outcome
from broodcase.lab.intervals import paired_interval, sign_test, wilson
from broodcase.lab.sides import Sides

_POINTS = {True: 1.0, None: 0.5, False: 0.0}


def win_rate(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """An undecided match counts as not won."""
    wins, games = sum(bool(outcome["won"]) for outcome in outcomes), len(outcomes)
    return {"games": games, "wins": wins, "win_rate": wins / games, "ci95": list(wilson(wins, games))}


def paired(outcomes: Sequence[Outcome]) -> dict[str, Any] | None:
    """Statistics of the set-ups that were played from both sides, or None if none was.

    A pair's score is the mean of its two matches: 1 for a win, 0 for a loss and a half if undecided. Where
    the side decided both matches the score is a half, so the luck of the sides adds nothing to the interval.
    """
    points = defaultdict(list)
    for outcome in outcomes:
        set_up = outcome["opponent"], outcome["map"], Sides.of_seed(outcome["seed"]).pair_seed
        points[set_up].append(_POINTS[outcome["won"]])
    scores = [sum(pair) / 2 for pair in points.values() if len(pair) == 2]
    if not scores:
        return None
    won, lost = sum(score > 0.5 for score in scores), sum(score < 0.5 for score in scores)
    return {
        "pairs": len(scores),
        "won": won,
        "split": len(scores) - won - lost,
        "lost": lost,
        "score": sum(scores) / len(scores),
        "ci95": list(paired_interval(scores)),
        "p_value": sign_test(won, lost),
    }


def tally(outcomes: Sequence[Outcome], in_pairs: bool = True) -> dict[str, Any]:
    """The report of `arena --json`. `in_pairs` is false where the seeds did not decide the sides."""

    def figures(some: Sequence[Outcome]) -> dict[str, Any]:
        return win_rate(some) | {"paired": paired(some) if in_pairs else None}

    def by(key: Literal["opponent", "map"]) -> dict[str, Any]:
        groups = defaultdict(list)
        for outcome in outcomes:
            groups[outcome[key]].append(outcome)
        return {name: figures(group) for name, group in groups.items()}

    return figures(outcomes) | {
        "undecided": sum(outcome["won"] is None for outcome in outcomes),
        "errors": sum(outcome["errors"] for outcome in outcomes),
        "by_opponent": by("opponent"),
        "by_map": by("map"),
        "losses": losses.sum_losses([outcome["review"] for outcome in outcomes if "review" in outcome]),
        "matches": list(outcomes),
    }


def percent(rate: Mapping[str, Any], key: str = "win_rate") -> str:
    """
    >>> percent({"win_rate": 0.8, "ci95": [0.682, 0.882]})
    '80% (68-88)'
    """
    low, high = rate["ci95"]
    return f"{rate[key]:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def as_text(report: Mapping[str, Any]) -> str:
    rates = [("all", report), *report["by_opponent"].items(), *report["by_map"].items()]
    lines = [f"{Path(name).name:<24}{r['wins']:>5} of {r['games']:<5}{percent(r)}" for name, r in rates]
    if pairs := report["paired"]:
        lines.append(
            f"Pairs, with sides swapped: {pairs['won']} won, {pairs['split']} split, {pairs['lost']} lost; "
            f"score {percent(pairs, 'score')}, p = {pairs['p_value']:.2g}"
        )
    lines.append(f"{report['undecided']} undecided, {report['errors']} manager errors")
    if report["losses"]:
        lines.append(losses.as_text(report["losses"]))
    return "\n".join(lines)
