import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from platformdirs import user_cache_path

import broodcase
from broodcase.engine.kernel import cache_key, cached_code, kernel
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

    assert run("kernel(); print(cache_key(False), 'numba' in sys.modules)") == [cache_key(False), "False"]
    ids = copy / "game" / "ids.py"
    ids.write_text(ids.read_text().replace("Fatal = 188", "Fatal = 288"))
    assert run("print(cache_key(False))") != [cache_key(False)]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:40], lambda data: data[:-1] + b"?", lambda data: bytes(len(data))],
)
def test_a_damaged_file_in_the_cache_is_compiled_again(tmp_path, damage):
    path, compiles = tmp_path / "cache" / "engine.bin", []

    def compile_code():
        compiles.append(1)
        return b"machine code" * 10

    assert cached_code(path, compile_code) == cached_code(path, compile_code) == b"machine code" * 10
    path.write_bytes(damage(path.read_bytes()))
    assert cached_code(path, compile_code) == cached_code(path, compile_code) == b"machine code" * 10
    assert len(compiles) == 2


def test_a_cache_that_cannot_be_written_is_named_and_the_run_goes_on(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cached_code(tmp_path / "file" / "cache" / "engine.bin", lambda: b"code") == b"code"
    assert f"cannot be kept in {tmp_path / 'file' / 'cache'}" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME is Linux's")
def test_a_truncated_engine_under_xdg_cache_home_never_runs(tmp_path):
    """The compiler is replaced by the sound file's contents, which saves half a minute."""
    kernel()
    sound = user_cache_path("broodcase") / f"engine-{cache_key(False)}.bin"
    damaged = tmp_path / "broodcase" / sound.name
    damaged.parent.mkdir()
    damaged.write_bytes(sound.read_bytes()[:100_000])
    code = (
        "from broodcase.engine import kernel;"
        f"kernel._compile = lambda _: open({str(sound)!r}, 'rb').read()[32:];"
        "from broodcase.engine.match import Match; from broodcase.lab.maps import load_map;"
        "Match(load_map('close'), (0, 1)).step(10)"
    )
    subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, check=True
    )
    assert damaged.read_bytes() == sound.read_bytes()
