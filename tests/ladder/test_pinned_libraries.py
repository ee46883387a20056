"""The zip plays with nothing but what it holds. Here it holds this platform's wheels of the same releases."""

import hashlib
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from broodcase.bot.bot import Bot
from broodcase.bwapi.listener import listen
from broodcase.config.bot import load_config, scripted
from broodcase.engine.match import Match
from broodcase.engine.server import serve_match
from broodcase.game.ids import Race
from broodcase.lab.maps import load_map
from broodcase.ladder import bundle, entry, runtime
from broodcase.navigation.cases import NavigationCases
from tests.bwapi.staging import private_table, unused_pid
from tests.ladder.test_bundle import DLL, logged_summary, python_zip

HARASSMENT = Path(__file__).parents[2] / "examples" / "worker_harassment.py"
# -I and -S leave Python only its standard library.
PLAY = """
import sys
sys.path.append("bwapi-data/AI/packages")
from broodcase.bwapi.link import connect
from broodcase.ladder.entry import play
play(connect(print, sys.argv[1], timeout_seconds=60))
import numpy, pydantic
print(numpy.__version__, pydantic.__version__)
"""


@pytest.mark.pinned
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="NumPy 1.26 has no wheels for this Python")
@pytest.mark.parametrize(
    "managers", ["{}", f'{{replace: {{tactics: "{HARASSMENT}:WorkerHarassment"}}}}'], ids=["own", "example"]
)
def test_the_zip_plays_a_short_match_and_learns(tmp_path, monkeypatch, managers):
    def fetch_native_wheels(target, *_):
        install = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"
        subprocess.run([*install, "--target", target, *runtime.LIBRARIES.values()], check=True)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runtime, "fetch_wheels", fetch_native_wheels)
    monkeypatch.setattr(runtime.compileall, "compile_dir", lambda *_, **__: None)
    monkeypatch.setitem(bundle.BWAPI_MD5, hashlib.md5(DLL).hexdigest(), "4.4.0")
    (dll := Path("BWAPI.dll")).write_bytes(DLL)
    (settings := Path("bot.yaml")).write_text(f"micro: {{learn_to: mine.npz}}\nmanagers: {managers}")
    made = bundle.make_bundle(Path("dist"), "bot", load_config(settings), python_zip(Path("python.zip")), dll)
    zipfile.ZipFile(made.zip).extractall(entry.AI_FOLDER)

    table, match = private_table(), Match(load_map("close"), (Race.Protoss, Race.Zerg))
    with subprocess.Popen([sys.executable, "-I", "-S", "-c", PLAY, table], stdout=subprocess.PIPE) as bot:
        with listen(table, unused_pid()) as listener:
            serve_match(listener.accept(60), match, Bot(scripted("four_pool")), frame_limit=5000)
        assert bot.communicate()[0].split()[-2:] == [b"1.26.4", b"2.7.1"]
    summary = logged_summary()
    assert (summary["errors"], summary["unsaved"]) == (0, [])
    assert summary["build_retrievals"] > 0
    assert any(entry.WRITE_FOLDER.glob("match-*.npz"))
    assert (
        NavigationCases.load(entry.WRITE_FOLDER / "mine.npz").games
        == NavigationCases.load("fighting").games + 1
    )
