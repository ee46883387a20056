"""Why a selector would choose what it does, for a situation that a user describes."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from broodcase.builds.cases import MAX_COUNT, GameState
from broodcase.builds.item_counts import missing_for, starting, with_inferred
from broodcase.builds.selectors import Selector
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Ints
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named, race_named


def described(
    race: Race, have: list[str], seen: list[str], enemy_race: str | None, distance_px: int, path_open: bool
) -> GameState:
    """The situation that a command's options describe."""
    if race == Race.Random:
        raise InputError("a situation needs the bot's race: name Protoss, Terran or Zerg")
    named = race_named(enemy_race) if enemy_race else None
    enemy = _item_counts(seen, np.zeros(len(ITEMS), np.int32), named)
    shown = next((ITEMS[index].race for index in enemy.nonzero()[0]), Race.Unknown)
    own = _item_counts(have, starting(race), race)
    return GameState(own, with_inferred(enemy), shown if named is None else named, distance_px, path_open)


def _item_counts(texts: Iterable[str], start: Ints, race: Race | None) -> Ints:
    """`start`, with the counts that texts such as "probe=12, gateway" give."""
    item_counts = start.copy()
    for entry in filter(str.strip, (entry for text in texts for entry in text.split(","))):
        name, equals, number = (part.strip() for part in entry.partition("="))
        item = item_named(name)
        if equals and not (number.isdecimal() and len(number) <= 3 and int(number) <= MAX_COUNT):
            raise InputError(f"{entry.strip()!r}: the count should be a whole number from 0 to {MAX_COUNT}")
        if race is not None and item.race != race:
            raise InputError(f"{race.name} cannot have {item.name}")
        item_counts[item.index] = int(number) if equals else 1
    return item_counts


def legal_items(own: Ints) -> Bools:
    """For each of `ITEMS`: whether it has its prerequisites, and is not yet researched."""
    return np.array([not missing_for(i, own) and (i.kind == "unit" or not own[i.index]) for i in ITEMS])


def explain(selector: Selector, situation: GameState, limit: int) -> list[dict[str, Any]]:
    """The nearest recalled cases, among those whose item is legal."""
    rows = []
    for recalled in selector.explain(situation, legal_items(situation.own), limit):
        place = int(selector.rows[recalled.case])
        case = selector.base.cases[place]
        game = selector.base.games[case["game"]]
        rows.append(
            {
                "case": place,
                "make": recalled.behavior.name,
                "recall_method": recalled.method,
                "line": game.line,
                "against": game.enemy_race.name,
                "frame": int(case["frame"]),
                "generalized": recalled.generalized,
                "handicap": recalled.bias,
                "distance": recalled.distance,
                "weight": recalled.weight,
                "probability": recalled.probability,
            }
        )
    return rows


def as_text(rows: list[dict[str, Any]]) -> str:
    lines = []
    for row in rows:
        parts = [f"{concept} {distance:.0f}" for concept, distance in row["generalized"].items()]
        lines += [
            f"{row['make']} ({row['recall_method']}): distance {row['distance']:.0f},"
            f" weight {row['weight']:.3g}, chance {row['probability']:.1%}",
            f"    case {row['case']}: {row['line']!r} against {row['against']}, frame {row['frame']}",
            f"    generalized: {', '.join(parts) or 'nothing'}"
            + (f"; handicap {row['handicap']:.0f}" if row["handicap"] else ""),
        ]
    return "\n".join(lines) or "No case is recalled."
