from pathlib import Path

import pytest
from loguru import logger


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory but for tiny.yaml, a map for quick matches."""
    monkeypatch.chdir(tmp_path)
    Path("tiny.yaml").write_text("size: [48, 32]\nsymmetry: half_turn\nbases: [{at: [7, 7], start: true}]")
    return tmp_path


@pytest.fixture
def logged():
    """The warnings that are logged during the test."""
    messages = []
    sink = logger.add(lambda message: messages.append(message.record["message"]), level="WARNING")
    yield messages
    logger.remove(sink)
