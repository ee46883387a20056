"""What a replay, a case base or a trace holds: as a summary, as a table and as a picture."""

from collections.abc import Callable
from pathlib import Path

from broodcase.bot.abilities import cases as ability_cases
from broodcase.builds import cases as build_cases
from broodcase.cbr.archive import reading
from broodcase.errors import InputError
from broodcase.navigation import cases as navigation_cases
from broodcase.navigation import tactical
from broodcase.replays.trace import KIND as TRACE_KIND
from broodcase.shipped import base_path
from broodcase.viewer.inspection import abilities, builds, navigation, replay, tactics, trace
from broodcase.viewer.inspection.contents import Contents

_BY_KIND: dict[str, Callable[[Path], Contents]] = {
    ability_cases.KIND: abilities.inspect,
    build_cases.KIND: builds.inspect,
    navigation_cases.KIND: navigation.inspect,
    tactical.KIND: tactics.inspect,
    TRACE_KIND: trace.inspect,
}


def inspect_file(path: Path) -> Contents:
    path = base_path(path)
    if path.suffix.lower() == ".rep":
        return replay.inspect(path)
    with reading(path) as archive:
        if (inspect := _BY_KIND.get(archive.kind)) is None:
            raise InputError(f"holds {archive.kind[:100]!r}, which inspect does not know")
    return inspect(path)
