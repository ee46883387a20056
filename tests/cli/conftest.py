from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory but for tiny.yaml, a map for quick matches."""
    monkeypatch.chdir(tmp_path)
    Path("tiny.yaml").write_text("size: [48, 32]\nsymmetry: half_turn\nbases: [{at: [7, 7], start: true}]")
    return tmp_path
