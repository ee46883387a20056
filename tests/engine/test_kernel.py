import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import broodcase
from broodcase.engine.kernel import cache_key, kernel
from broodcase.engine.rules.geometry import direction, length, turn_between

offsets = st.integers(-8000, 8000)


@given(offsets, offsets.filter(bool))
def test_directions_and_lengths_are_near_the_true_ones(dx, dy):
    assert abs(turn_between(direction(dx, dy), round(math.atan2(dx, -dy) * 128 / math.pi))) <= 1
    assert abs(length(dx, dy) - math.hypot(dx, dy)) <= 0.08 * math.hypot(dx, dy) + 1


def test_a_copy_shares_the_compiled_code_without_numba_until_a_source_changes(tmp_path):
    kernel()
    copy = shutil.copytree(Path(broodcase.__file__).parent, tmp_path / "broodcase")

    def run(code):
        code = f"import sys; from broodcase.engine.kernel import *; {code}"
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()

    assert run("kernel(); print(cache_key(), 'numba' in sys.modules)") == [cache_key(), "False"]
    ids = copy / "game" / "ids.py"
    ids.write_text(ids.read_text().replace("Fatal = 188", "Fatal = 288"))
    assert run("print(cache_key())") != [cache_key()]
