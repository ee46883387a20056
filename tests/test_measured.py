"""The docs' figures about the shipped bases, which scripts/measure_shipped.py writes."""

import shutil

import pytest

from scripts import measure_shipped
from scripts.measure_shipped import OUTDATED, PARTS


@pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)
def test_the_figures_were_measured_on_the_bases_that_ship(part):
    block = part.block()
    says_so = part.is_slow and block["text"].startswith(OUTDATED)
    assert block["digests"] == part.digests() or says_so, f"run scripts/measure_shipped.py {part.name}"


def test_after_retraining_a_part_is_measured_again_and_a_slow_one_says_that_it_is_old(monkeypatch, tmp_path):
    docs = shutil.copytree(measure_shipped.DOCS, tmp_path / "docs", ignore=shutil.ignore_patterns("*.png"))
    monkeypatch.setattr(measure_shipped, "DOCS", docs)
    quick, slow = PARTS["tactical"], PARTS["learning"]
    for part in quick, slow:
        part.write("tactical=0", "Old figures.")
    before = quick.block()
    measure_shipped.main(["tactical"], scale=0, jobs=1)
    after = quick.block()
    assert (after["digests"], after["text"][:9]) == (quick.digests(), "2 fights,")
    assert after.string.replace(after[0], "") == before.string.replace(before[0], "")
    assert slow.block()["text"] == f"{OUTDATED}\n\nOld figures."
