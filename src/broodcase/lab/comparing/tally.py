"""Two bases' answers to the same situations, and the kinds of situation in which they part."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from broodcase.game.arrays import Bools

Words = NDArray[np.str_]

_DIFFERENCES_SHOWN, _TRAITS_SHOWN = 10, 2
_LEAST_LIFT = 1.2  # a trait is named if a difference is this many times as common with it as overall


class Answers(NamedTuple):
    """For each situation, in words: what each base does, and the situation's traits by their names."""

    first: Words
    second: Words
    traits: dict[str, Words]


def ranges(values: ArrayLike, edges: Sequence[float], unit: str = "") -> Words:
    """
    >>> ranges([0, 5, 9], (0, 8), "px").tolist()
    ['up to 0 px', '0 to 8 px', 'over 8 px']
    """
    spans = f"up to {edges[0]:g}", *(f"{a:g} to {b:g}" for a, b in pairwise(edges)), f"over {edges[-1]:g}"
    words: Words = np.array([f"{span} {unit}".strip() for span in spans])[np.searchsorted(edges, values)]
    return words


def tally(answers: Answers) -> dict[str, Any]:
    """What `cases diff --json` prints: how often the two differ, and the commonest ways."""
    first, second, traits = answers
    differs = first != second
    pairs = Counter(zip(first[differs].tolist(), second[differs].tolist(), strict=True))
    coded = {name: np.unique(words, return_inverse=True) for name, words in traits.items()}
    differences = [
        {"first": one, "second": other, "share": count / len(first)}
        | {"most_often": _marked_traits((first == one) & (second == other), coded)}
        for (one, other), count in pairs.most_common(_DIFFERENCES_SHOWN)
    ]
    return {"decisions": len(first), "share": pairs.total() / max(len(first), 1), "differences": differences}


def _marked_traits(occurs: Bools, traits: dict[str, tuple[Words, Any]]) -> list[dict[str, Any]]:
    """The traits that gather the most of this difference beyond their due, each with its share there."""
    marked = []
    for name, (levels, codes) in traits.items():
        situations, found = np.bincount(codes), np.bincount(codes, occurs)
        excess = found - occurs.mean() * situations
        best = excess.argmax()
        if (share := found[best] / situations[best]) >= _LEAST_LIFT * occurs.mean():
            marked.append((excess[best], {"trait": name, "level": str(levels[best]), "share": float(share)}))
    return [trait for _, trait in sorted(marked, key=lambda pair: -pair[0])[:_TRAITS_SHOWN]]


def as_text(result: dict[str, Any]) -> str:
    """`result` is a tally, with the bases' names as `first` and `second`, and what was `asked`."""
    lines = [
        f"{result['first']} and {result['second']} act differently in {result['share']:.1%}"
        f" of {result['decisions']:,} decisions: {result['asked']}."
    ]
    for each in result["differences"]:
        lines.append(f"{each['share']:>7.1%}  first: {each['first']}; second: {each['second']}")
        lines += [
            f"{'':>11}{trait['share']:.0%} of those with {trait['trait']}: {trait['level']}"
            for trait in each["most_often"]
        ]
    return "\n".join(lines)
