"""Work for the pool's tests, in a module that worker processes can import."""

import os
from pathlib import Path

import numpy as np


def draw(seed, scale=1):
    rng = np.random.default_rng(seed)
    return {"seed": seed, "header": rng.random(3) * scale, "pair": (rng.integers(9), None)}


def draw_and_die_once(folder, seed):
    """The first process that gets seed 5 dies on the spot."""
    marker = Path(folder) / "died"
    if seed == 5 and not marker.exists():
        marker.touch()
        os._exit(1)
    return draw(seed)


def draw_and_log(folder, seed):
    with Path(folder, "log").open("a") as stream:
        print(seed, file=stream)
    return draw(seed)


def read_text(path):
    return {"text": Path(path).read_text()}
