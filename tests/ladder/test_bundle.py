import hashlib
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from broodcase.builds.history import History, file_name
from broodcase.config.bot import load_config
from broodcase.config.builds import load_build
from broodcase.config.loading import locate
from broodcase.engine.match import Match
from broodcase.engine.server import serve_match
from broodcase.game.ids import Race
from broodcase.lab.maps import load_map
from broodcase.ladder import bundle, entry, runtime
from broodcase.navigation.cases import NavigationCases
from broodcase.shipped import SHIPPED_BASES
from tests.builds.lines import GATEWAYS, game
from tests.bwapi.staging import Walker, serving

DLL = b"stands in for BWAPI.dll"


def python_zip(path, version="312", machine=0x014C, folder=""):
    """The least that passes for an embeddable Python. Of another version than ours, nothing is compiled."""
    with zipfile.ZipFile(path, "w") as archive:
        header = bytes(0x3C) + (0x40).to_bytes(4, "little") + b"PE\0\0" + machine.to_bytes(2, "little")
        archive.writestr(f"{folder}python.exe", header)
        for name in "python3.dll", f"python{version}.dll", f"python{version}._pth":
            archive.writestr(folder + name, "")
    return path


@pytest.fixture
def fetched(monkeypatch):
    """What pip was asked for. It is not run."""
    asked = []
    monkeypatch.setattr(runtime, "fetch_wheels", lambda target, *wanted: asked.append(wanted))
    monkeypatch.setattr(runtime.compileall, "compile_dir", lambda *_, **__: None)
    return asked


@pytest.fixture
def make(cli, tmp_path, monkeypatch, fetched):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(bundle.BWAPI_MD5, hashlib.md5(DLL).hexdigest(), "4.4.0")
    Path("BWAPI.dll").write_bytes(DLL)
    python_zip("python.zip")
    return lambda *options: cli("bundle", "--python", "python.zip", "--bwapi", "BWAPI.dll", *options)


def test_makes_the_folder_and_zip_that_ladders_take(make, fetched):
    made = json.loads(make("--name", "Case_1", "--json").out)
    folder = Path(made["folder"])
    assert fetched == [("3.12", "win32")]
    assert json.loads((folder / "bot.json").read_text()) == {
        "name": "Case_1",
        "race": "Protoss",
        "botType": "EXE",
    }
    assert {path.name for path in folder.iterdir()} == {"bot.json", "BWAPI.dll", "AI", "read", "write"}
    assert [path.name for path in folder.glob("AI/*.exe")] == ["Case_1.exe"]
    assert (folder / "AI/Case_1.dll").read_bytes() == b""
    assert b"broodcase.ladder.entry" in (folder / "AI/run_proxy.bat").read_bytes()
    assert b"run_proxy.bat" in (folder / "AI/Case_1.exe").read_bytes()
    assert r"..\packages" in (folder / "AI/python/python312._pth").read_text().split()
    assert (folder / "AI/packages/broodcase/game/data/units.csv").is_file()


def test_the_zip_unpacks_into_the_ai_folder(make):
    make()
    ai = Path("dist/broodcase/AI")
    zipped = {name.rstrip("/") for name in zipfile.ZipFile("dist/broodcase.zip").namelist()}
    assert zipped == {"BWAPI.dll", *(path.relative_to(ai).as_posix() for path in ai.rglob("*"))}


def as_uploaded(make, monkeypatch, settings):
    """Bundle, unpack the zip as a ladder does, and go to the game's folder. Returns the packed settings."""
    Path("settings.yaml").write_text(settings)
    outcome = make("--config", "settings.yaml")
    assert outcome.code == 0, outcome.err
    starcraft = Path.cwd().with_name(f"{Path.cwd().name}-game")
    zipfile.ZipFile("dist/broodcase.zip").extractall(starcraft / entry.AI_FOLDER)
    for folder in entry.READ_FOLDER, entry.WRITE_FOLDER:
        (starcraft / folder).mkdir()
    Path.cwd().rename(starcraft.with_name(f"{starcraft.name}-gone"))
    monkeypatch.chdir(starcraft)
    return load_config(entry.CONFIG_FILE)


def test_the_ladder_bot_goes_on_from_what_was_learned_at_home(make, monkeypatch):
    base = NavigationCases.load("fighting")
    base.games = 7
    base.save(Path("mine.npz"))
    History("Player 2", None, Path("past")).retain(game(GATEWAYS, "at home"))
    as_uploaded(make, monkeypatch, "micro: {learn_to: mine.npz}\nstrategy: {history: {write: past}}")
    play_on_ladder()
    assert NavigationCases.load(entry.WRITE_FOLDER / "mine.npz").games == 8
    assert History("Player 2", entry.READ_FOLDER, entry.WRITE_FOLDER).matches.games[0].line == "at home"


def test_a_users_base_is_copied_and_a_shipped_one_stays_a_name(make, monkeypatch):
    Path("stances.npz").write_bytes(stances := SHIPPED_BASES["tactical"].read_bytes())
    config = as_uploaded(make, monkeypatch, "tactics: {cases: stances.npz}\nmicro: {cases: fighting}")
    assert config.tactics.cases.read_bytes() == stances
    assert "cases: fighting" in entry.CONFIG_FILE.read_text()


SCOUT = """
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from broodcase.bot.manager import Manager
from helpers.words import WORD

if TYPE_CHECKING:
    import scipy
try:
    import numba
except ImportError:
    pass

class Scout(Manager):
    def run(self, board):
        pass

    def summary(self):
        return {WORD: (Path(__file__).parent / "data/greeting.txt").read_text()}
"""


def test_users_managers_go_along_with_the_modules_and_data_that_they_use(make, monkeypatch):
    for folder in "one", "two":
        files = {
            "mine.py": SCOUT,
            "helpers/words.py": f"WORD = {folder!r}",
            "data/greeting.txt": f"from {folder}",
        }
        for name, text in (files | {"private.txt": ""}).items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    as_uploaded(
        make, monkeypatch, 'managers: {add: ["one/mine.py:Scout"], replace: {scouting: "two/mine.py:Scout"}}'
    )
    assert not list(Path().rglob("private.txt"))
    play_on_ladder()
    summary = logged_summary()
    assert (summary["one"], summary["two"], summary["errors"]) == ("from one", "from two", 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import matplotlib", "mine.py:5: imports matplotlib, which a ladder does not have"),
        ("import fcntl", "mine.py:5: imports fcntl"),
        ("from broodcase import lab", "mine.py:5: imports broodcase.lab, which does not run on a ladder"),
    ],
)
def test_a_manager_that_could_not_run_on_a_ladder_is_refused(make, line, cause):
    Path("mine.py").write_text(
        f"from broodcase.bot.manager import Manager\n\nclass Scout(Manager):\n def run(self, _):\n  {line}"
    )
    Path("bot.yaml").write_text('managers: {add: ["mine.py:Scout"]}')
    assert cause in make("--config", "bot.yaml").err
    assert not list(Path().glob("dist/*"))


def logged_summary():
    (log,) = entry.WRITE_FOLDER.glob("match-*.log")
    return json.loads(log.read_text(encoding="utf-8").rpartition("Result: ")[2])


def test_takes_along_the_files_that_the_settings_name(make, monkeypatch):
    Path("mine.yaml").write_bytes(locate("build", "builds", "four_pool").read_bytes())
    Path("settings.yaml").write_text(
        "strategy: {build: mine.yaml}\ntactics: {attack_odds: 2, keeps_timing: false}\n"
    )
    assert make("--config", "settings.yaml", "--out", "game", "--name", "bwa").code == 0
    Path("mine.yaml").unlink()
    Path("game/bwa").rename("game/bwapi-data")
    monkeypatch.chdir("game")
    config = load_config(Path("bwapi-data/AI/bot.yaml"))
    assert (config.race.name, config.tactics.attack_odds) == ("Zerg", 2)
    assert json.loads(Path("bwapi-data/bot.json").read_text())["race"] == "Zerg"


def test_a_build_that_goes_on_in_another_file_is_taken_along_whole(make, monkeypatch):
    Path("late.yaml").write_text("race: zerg\nsteps: [{make: lair, seen: {gateway: 2}, against: protoss}]")
    Path("early.yaml").write_text("race: zerg\nsteps: [spawning pool]\nthen: late.yaml\nthen_at: 20")
    Path("settings.yaml").write_text("strategy: {build: early.yaml}")
    steps = load_build("early.yaml").steps
    assert make("--config", "settings.yaml", "--out", "game", "--name", "bwa").code == 0
    Path("game/bwa").rename("game/bwapi-data")
    monkeypatch.chdir("game")
    assert load_build(load_config(entry.CONFIG_FILE).strategy.build).steps == steps


def play_on_ladder():
    """A short match from the bundle in bwapi-data. Returns the files that are new."""
    before = set(Path().rglob("*"))
    match = Match(load_map("close"), (Race.Protoss, Race.Zerg))
    with serving(lambda link, _: serve_match(link, match, Walker(), 50)) as link:
        entry.play(link)
    return set(Path().rglob("*")) - before


def test_on_a_ladder_damaged_files_are_kept_aside_and_only_the_write_folder_is_written(make):
    Path("bot.yaml").write_text("micro: {learn_to: fights.npz}")
    make("--config", "bot.yaml")
    Path("dist/broodcase").rename("bwapi-data")
    for name in file_name("Player 2"), "fights.npz":
        (entry.READ_FOLDER / name).write_text("damaged")
    written = play_on_ladder()
    assert {path.parent for path in written} == {entry.WRITE_FOLDER}
    assert [path.read_text() for path in written if path.suffix == ".damaged"] == ["damaged"] * 2
    assert logged_summary()["errors"] == 0

    learned = entry.WRITE_FOLDER / "fights.npz"
    games = NavigationCases.load(learned).games
    learned.replace(entry.READ_FOLDER / learned.name)  # as the ladder does between matches
    play_on_ladder()
    assert NavigationCases.load(learned).games == games + 1


def test_replaces_a_bundle_only_when_asked_and_keeps_what_it_learned(make):
    make()
    learned = Path("dist/broodcase/read/vs-rival.npz")
    learned.write_text("history")
    assert "pass --force" in make().err
    assert make("--force").code == 0
    assert learned.read_text() == "history"
    assert not any(learned.name in name for name in zipfile.ZipFile("dist/broodcase.zip").namelist())


def test_never_replaces_a_folder_that_is_not_a_bundle(make):
    Path("dist/broodcase").mkdir(parents=True)
    assert "only if it is an earlier bundle" in make("--force").err


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda: Path("BWAPI.dll").write_text("rebuilt"), [], "BWAPI.dll: is not the released"),
        (lambda: Path("python.zip").write_text("an installer"), [], "python.zip: not the zip of"),
        (lambda: Path("python.zip").unlink(), [], "python.zip: No such file"),
        (lambda: python_zip("python.zip", folder="tools/"), [], "python.zip: not a Windows embeddable"),
        (lambda: python_zip("python.zip", version="38"), [], "is Python 3.8; a bundle needs 3.11 or 3.12"),
        (lambda: python_zip("python.zip", machine=0x8664), [], "not a 32-bit x86 Python; pass --bits 64"),
        (
            lambda: Path("bot.yaml").write_text("strategy: {cases: BWAPI.dll}"),
            ["--config", "bot.yaml"],
            "BWAPI.dll: ",
        ),
        (lambda: None, ["--bits", "16"], "32 or 64"),
        (lambda: None, ["--name", "../up"], "a bot's name is"),
    ],
)
def test_refuses_bad_input_and_leaves_nothing(make, spoil, options, cause):
    spoil()
    outcome = make(*options)
    assert outcome.code == 1
    assert cause in outcome.err
    assert not list(Path().glob("dist/*"))


def test_the_api_that_users_managers_import_needs_nothing_that_a_bundle_leaves_out():
    program = "import sys, broodcase.api; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not modules & {"numba", "chklib", *(f"broodcase.{part}" for part in runtime.LEFT_OUT)}


def test_a_random_race_and_tuned_numbers_reach_the_ladder(make):
    Path("bot.yaml").write_text("race: random\ntuning: {militia: {odds: 2.5}}")
    assert make("--config", "bot.yaml").code == 0
    packed = load_config(Path("dist/broodcase/AI/bot.yaml"))
    assert (packed.race, packed.tuning) == (Race.Random, load_config(Path("bot.yaml")).tuning)
    assert json.loads(Path("dist/broodcase/bot.json").read_text())["race"] == "Random"
