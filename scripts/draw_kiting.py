"""Draws docs/images/kiting.png from one game of a vulture against three zealots.

Usage: python scripts/draw_kiting.py fighting  (or a file of your own)
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from broodcase.config.scenarios import load_scenario
from broodcase.game.arrays import Records
from broodcase.game.clock import FRAMES_PER_SECOND
from broodcase.game.threats import RADIUS_PX
from broodcase.lab.training.filming import film
from broodcase.navigation.cases import NavigationCases
from broodcase.replays.trace import Trace

OUT = Path(__file__).parents[1] / "docs/images/kiting.png"
COLOURS = "#1f6fd0", "#e0553d"
CHOSEN = "#e09b00"


def tracks(trace: Trace) -> list[Records]:
    return [trace.sightings[trace.sightings["id"] == unit] for unit in np.unique(trace.sightings["id"])]


def draw_paths(axes: Axes, trace: Trace) -> None:
    for track in tracks(trace):
        colour, is_own = COLOURS[track["player"][0]], track["player"][0] == 0
        axes.plot(track["x"], track["y"], color=colour, lw=1.6 if is_own else 0.8, zorder=2 + is_own)
        axes.plot(track["x"][0], track["y"][0], "o", color=colour, mfc="white", zorder=4)
        died = track["sample"][-1] < len(trace.samples) - 1
        axes.plot(
            track["x"][-1], track["y"][-1], "X" if died else "o", color=colour, mec="white", ms=10, zorder=5
        )
    axes.set_title("A vulture (blue) kites three zealots")
    axes.set_xlabel("\N{WHITE CIRCLE} start    \N{HEAVY MULTIPLICATION X} death")


def draw_decision(axes: Axes, trace: Trace) -> None:
    """The move that was made under the most enemy influence."""
    decisions = trace.unit_decisions
    first_candidates = decisions["candidates"].cumsum(dtype=np.intp) - decisions["candidates"]
    first_readings = decisions["readings"].cumsum(dtype=np.intp) - decisions["readings"]
    is_move = np.isfinite(trace.candidates["heading"][first_candidates + decisions["chosen"]])
    row = int((trace.readings["peak"][first_readings] * is_move).argmax())
    move, candidates = decisions[row], trace.candidates[trace.rows_of("unit_decisions", row, "candidates")]
    spots = trace.spots[trace.rows_of("readings", first_readings[row], "spots")]
    units = trace.sightings[
        trace.sightings["sample"] == np.searchsorted(trace.samples["frame"], move["frame"])
    ]
    (me,) = units[units["id"] == move["id"]]
    half_px, headings = 112, candidates["heading"]
    axes.scatter(spots["dx"], spots["dy"], 120, spots["level"], cmap="Reds", vmin=0, vmax=400)
    axes.set_aspect("equal", adjustable="datalim")
    axes.invert_yaxis()
    for unit in units:
        at = int(unit["x"]) - int(me["x"]), int(unit["y"]) - int(me["y"])
        axes.add_patch(Circle(at, RADIUS_PX[unit["type"]], fc=COLOURS[unit["player"]], ec="white", zorder=3))
    open_moves = np.flatnonzero(np.isfinite(headings) & np.isfinite(candidates["value"]))
    q_values = candidates["value"][open_moves]
    for action, share in zip(open_moves, (q_values - q_values.min()) / np.ptp(q_values), strict=True):
        dx, dy = (
            half_px * (0.25 + 0.7 * share) * np.array([np.cos(headings[action]), np.sin(headings[action])])
        )
        colour, width = (CHOSEN, 2.5) if action == move["chosen"] else ("#556070", 0.7)
        axes.arrow(
            0, 0, dx, dy, color=colour, width=width, head_width=3 * width + 2, length_includes_head=True, lw=0
        )
    axes.set_title("One decision, from retrieved cases")
    axes.set_xlabel("Red: enemy influence.  Arrows: each step's value")


def draw_health(axes: Axes, traces: dict[str, Trace]) -> None:
    for (policy, trace), style in zip(traces.items(), "-:", strict=True):
        for player, side in enumerate(("vulture", "zealots")):
            rows = trace.sightings[trace.sightings["player"] == player]
            life = np.bincount(rows["sample"], rows["hp"] + rows["shields"], len(trace.samples))
            seconds = trace.samples["frame"] / FRAMES_PER_SECOND
            axes.plot(seconds, 100 * life / life[0], style, color=COLOURS[player], label=f"{side}, {policy}")
    axes.set(title="Health left, in percent", xlabel="Seconds of game time", ylim=(0, 104))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, fontsize=9)


def main() -> None:
    scenario = load_scenario("vulture-v-3-zealots")
    players: dict[str, NavigationCases | str] = {
        "learned": NavigationCases.load(Path(sys.argv[1])),
        "attack-move": "attack-move",
    }
    traces = {name: film(player, scenario, seed=0, name=name) for name, player in players.items()}
    figure = Figure(figsize=(12, 4.2), layout="constrained")
    paths, decision, health = figure.subplots(1, 3)
    draw_paths(paths, traces["learned"])
    paths.set_aspect("equal", adjustable="datalim")
    paths.invert_yaxis()
    draw_decision(decision, traces["learned"])
    draw_health(health, traces)
    for axes in paths, decision:
        axes.set(xticks=[], yticks=[])
    OUT.parent.mkdir(exist_ok=True)
    figure.savefig(OUT, dpi=110)


if __name__ == "__main__":
    main()
