from pathlib import Path

from tests.test_docs import ROOT, commands
from tests.viewer.driving import press, text


def test_the_tutorial_leads_from_a_loss_to_its_reasons(cli, visit, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    play, inspect, view, arena = commands(ROOT / "docs/viewer.md")[:4]
    assert "zealot_rush won" in cli(*play).out
    assert "The turning point." in cli(*inspect).out
    assert cli(*view).code == 0
    assert "Why did it lose? Summed over" in cli(*arena, "--jobs", 1).out
    page = visit(Path("match.html").absolute())
    page.click(".fight:has-text('turning point')")
    assert "zealot_rush The army. It attacks" in text(press(page, "4"), "#panel")
    press(page, "2").click("#orders .row")
    assert "The selector rand took it" in text(page, "#build")
    assert "unknown" in text(press(page, "v"), "#players")
