"""A navigation case in words, for the viewer."""

import math
from collections.abc import Callable, Sequence

from broodcase.game.arrays import Ints
from broodcase.game.decisions import CaseText
from broodcase.game.ids import UnitType
from broodcase.game.names import plain_name
from broodcase.navigation.attribute import Attribute
from broodcase.navigation.attributes import KIND_NAMES, MATCHUP_NAMES
from broodcase.navigation.influence import ROOM_PX, SIDE_CELLS
from broodcase.navigation.partition import Partition
from broodcase.navigation.stance import Stance

# The attributes whose levels are not ranges of a measure.
_LEVEL_NAMES: dict[str, Sequence[str]] = {
    "stance": [stance.name.lower() for stance in Stance],
    "kind": KIND_NAMES,
    "matchup": MATCHUP_NAMES,
    "doing": ("moving", "advancing", "starting to attack", "attacking"),
    "last action": ("east", "south", "west", "north"),
    "unit type": [plain_name(kind.name) for kind in UnitType],
    "room": [f"{px:g} px" for px in ROOM_PX],
    "room on course": [f"{px:g} px" for px in ROOM_PX],
    "flank room": [f"{low:g} to {high:g} px" for low, high in ROOM_PX.reshape(-1, 2)],
    "target cell": [
        f"{x - SIDE_CELLS // 2} east, {y - SIDE_CELLS // 2} south"
        for x in range(SIDE_CELLS)
        for y in range(SIDE_CELLS)
    ],
}
_ANGLES = "to ", "turn", "off course", "pack to "  # names that begin so measure the negative of a cosine


def case_text(partition: Partition, levels: Ints) -> CaseText:
    """`levels` is the case's column of `partition.descriptions`."""
    cells: dict[str, list[int]] = {}
    for (name, _), level in zip(partition.columns, levels.tolist(), strict=True):
        cells.setdefault(name, []).append(level)
    contents = "; ".join(
        f"{name}: {in_words(name, partition.attributes[name], each)}" for name, each in cells.items()
    )
    return CaseText(", ".join(cells), contents)


def in_words(name: str, attribute: Attribute, cells: Sequence[int]) -> str:
    """
    >>> from broodcase.navigation.attributes import ATTRIBUTES
    >>> [in_words(name, ATTRIBUTES[name], [4]) for name in ("cooldown", "to goal", "kind")]
    ['16 to 22', '56° to 78°', 'flying']
    """
    if len(cells) > 1:
        return f"{sum(map(bool, cells))} of {len(cells)} cells marked"
    (level,), edges = cells, attribute.edges
    if attribute.names:
        return attribute.names[level]
    if not edges:
        return _LEVEL_NAMES[name][level] if name in _LEVEL_NAMES else f"level {level}"
    spell: Callable[[float], str] = "{:g}".format
    if name.startswith(_ANGLES) and not attribute.unit:
        spell = _degrees
    unit = f" {attribute.unit}".rstrip()
    if attribute.absent:
        if level == 0:
            return attribute.absent
        level, edges = level - 1, edges[1:]
    if level == 0:
        return f"up to {spell(edges[0])}{unit}"
    if level == len(edges):
        return f"over {spell(edges[-1])}{unit}"
    return f"{spell(edges[level - 1])} to {spell(edges[level])}{unit}"


def _degrees(edge: float) -> str:
    return f"{math.degrees(math.acos(-edge)):.0f}°"
