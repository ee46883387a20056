"""A trace: the match that it records, its review, and the player's money and supply over time."""

from pathlib import Path
from typing import TYPE_CHECKING

from broodcase.game.clock import FRAMES_PER_MINUTE
from broodcase.replays.review import review
from broodcase.replays.review_text import as_text
from broodcase.replays.trace import KIND, read_trace
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    trace = read_trace(path)
    header, samples = trace.header, trace.samples
    columns = {name: samples[name] for name in ("frame", "minerals", "gas")}
    columns |= {name: samples[name] / 2 for name in ("supply_used", "supply_total")}
    summary = {
        "kind": KIND,
        "map": trace.map.name,
        "map_size": list(trace.map.size_tiles),
        "name": header.name,
        "race": header.race.name,
        "enemy_name": header.enemy_name,
        "enemy_race": header.enemy_race.name,
        "won": header.won,
        "frames": int(samples["frame"][-1]),
        "samples": len(samples),
        "move_decisions": len(trace.unit_decisions),
        "build_decisions": len(trace.builds),
    }
    why = review(trace)

    def draw(money: "Axes", supply: "Axes") -> None:
        for axes, names in ((money, ("minerals", "gas")), (supply, ("supply_used", "supply_total"))):
            for name in names:
                axes.plot(samples["frame"] / FRAMES_PER_MINUTE, columns[name], label=name)
            axes.set_xlabel("minute")
            axes.legend()

    facts = Contents(summary, lambda: columns, draw)
    return facts._replace(summary=summary | {"review": why}, text=f"{facts.as_text()}\n{as_text(why)}")
