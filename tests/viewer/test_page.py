import shutil

import pytest

from broodcase.config.bot import load_config, scripted
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.viewer.page import write_page
from tests.replays.staged import HERO, staged_trace


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens traces with the network off, and fails if the page raises an error or asks for anything."""
    page = browser.new_page(offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def open_page(*traces, link=""):
        write_page(traces, tmp_path / "match.html")
        page.goto((tmp_path / "match.html").as_uri() + link)
        page.wait_for_selector("body[data-ready-ms]")
        return page

    yield open_page
    page.close()
    assert not faults


def redrawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def brightness(page, across):
    pixel = "(c, f) => c.getContext('2d').getImageData(c.width * f, c.height * 0.5, 1, 1).data[1]"
    return redrawn(page).eval_on_selector("#scene", pixel, across)


def test_a_clicked_unit_shows_its_influence_maps_cases_and_q_values(show):
    page = show(staged_trace())
    page.click("#scene")
    assert redrawn(page).inner_text("#unit h2") == f"Dragoon {HERO}"
    assert page.locator(".influence canvas").count() == 3
    assert page.inner_text(".q-values").split() == ["east", "1.5", "south", "\N{EN DASH}", "attack", "-2.25"]
    assert page.inner_text(".cases").split() == ["Case", "41", "0.95", "Case", "7", "0.8"]


def test_the_timeline_moves_the_build_decision_and_the_curves(show):
    page = show(staged_trace(), link="#frame=100")
    assert "Chose Gateway at 0:03 · frame 80" in page.inner_text("#build")
    assert page.inner_text("#build tr.chosen").split() == ["Gateway", "12", "150", "0.75"]
    assert "Generalized: buildings" in page.inner_text("#build")
    page.fill("#timeline", "16")
    assert redrawn(page).inner_text("#curves figure:last-of-type figcaption").split()[-1] == "66"
    page.click("#build button:last-child")
    assert redrawn(page).inner_text("#clock").endswith("frame 80")


def test_it_plays_to_the_end_and_pauses(show):
    page = show(staged_trace())
    page.select_option("#speed", "64")
    page.click("#play")
    page.wait_for_selector("#clock:has-text('frame 160')")
    assert page.inner_text("#play") == "Play"


def test_either_sides_fog_hides_what_it_did_not_see(show):
    page = show(staged_trace(0), staged_trace(1, name="them"))
    clear = [brightness(page, 0.2), brightness(page, 0.8)]
    for side, name in enumerate(["us", "them"]):
        page.select_option("#fog", label=name)
        seen = [brightness(page, 0.2), brightness(page, 0.8)]
        assert seen[side] == clear[side]
        assert seen[1 - side] < clear[1 - side] / 2


def test_markup_in_names_shows_as_text(show):
    markup = "</script><!--<b id=bold>$match & 한</b>"
    page = show(staged_trace(name=markup, enemy_name=markup, map_name=markup))
    assert page.inner_text("#title") == markup
    assert page.locator("#players b").all_inner_texts() == [markup, markup]
    assert page.locator("#bold").count() == 0


def test_a_long_match_of_full_armies_stays_under_10_mb(tmp_path):
    write_page([staged_trace(player, frames=20_000, units=150) for player in (0, 1)], tmp_path / "long.html")
    assert (tmp_path / "long.html").stat().st_size < 10e6


def test_view_writes_beside_the_trace_and_over_nothing_but_a_page(cli, tmp_path):
    trace = tmp_path / "match.npz"
    staged_trace().save(trace)
    assert cli("view", trace).code == 0
    assert (tmp_path / "match.html").is_file()
    assert "ends in .html" in cli("view", trace, "--html", trace).err
    assert "not a broodcase file" in cli("view", tmp_path / "match.html").err


def test_a_replayed_scenario_shows_its_units_and_their_real_decisions(cli, browser, tmp_path):
    scenario = "vulture-v-3-zealots"
    assert cli("replay", "--scenario", scenario, "--games", 1, "--html", tmp_path / "a.html").code == 0
    page = browser.new_page()
    page.goto((tmp_path / "a.html").as_uri() + "#frame=30&unit=0")
    assert page.inner_text("#unit h2") == "Vulture 0"
    assert page.inner_text("#title") == scenario
    assert page.locator(".q-values .chosen").count() == 1
    page.close()


def test_recording_leaves_a_match_as_it_was():
    configs = load_config(None), scripted("zealot_rush")
    plain, recorded = (
        play_match(load_map("close"), configs, frame_limit=1500, record_as=names)
        for names in (None, ("a", "b"))
    )
    assert (plain.bots[0].board.frame.units.x == recorded.bots[0].board.frame.units.x).all()
    ours, theirs = (recorder.trace() for recorder in recorded.recorders)
    assert (ours.header.player, theirs.header.player) == (0, 1)
    assert "Protoss_Probe" in ours.header.labels
    assert ours.samples["supply_used"][-1] > ours.samples["supply_used"][0]
