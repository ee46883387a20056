import sys
import uuid
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from broodcase.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.register_profile("thorough", deadline=None, max_examples=3000, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The reference material that lies beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs a broodcase command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["broodcase", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code or 0, out, err)

    return run


@pytest.fixture(autouse=True)
def journal_folder(monkeypatch, tmp_path_factory):
    """No test resumes the user's runs, or another test's."""
    folder = tmp_path_factory.getbasetemp() / f"journal-{uuid.uuid4().hex}"
    monkeypatch.setenv("BROODCASE_JOURNAL", str(folder))
    return folder
