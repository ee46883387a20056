"""The keys, the pointer and the address."""

import pytest

from tests.replays.staged import HERO, staged_trace
from tests.viewer.driving import address, frame_of, picture, press, redrawn, text


@pytest.fixture
def page(show):
    return show(staged_trace(0, frames=4000), staged_trace(1, frames=4000, name="them"))


def test_it_plays_to_the_end_and_pauses(show):
    page = press(show(staged_trace()), "] ] ] Space")
    page.wait_for_selector("#clock:has-text('frame 160')")
    assert page.inner_text("#play") == "Play"


def test_the_keys_work_after_a_click_on_any_control(page):
    for control in (
        "#speed button",
        "#fog >> text=them",
        "#fit",
        "#tabs >> text=Builds",
        ".row",
        "#timeline",
    ):
        page.click(control)
        before = frame_of(page)
        assert frame_of(press(page, "ArrowRight")) == before // 8 * 8 + 8
        assert text(press(page, "Space"), "#play") == "Pause"
        assert text(press(page, "Space"), "#play") == "Play"
    page.click("#play")
    assert text(press(page, "Space"), "#play") == "Play"


def test_the_keys_alone_select_pan_zoom_and_reach_every_reason(page):
    assert text(press(page, "u u"), "#panel h2") == f"Dragoon {HERO + 2}"
    assert text(press(page, "Shift+U n n Shift+N"), "#panel h2") == f"Dragoon {HERO}"
    assert frame_of(page) == 8
    assert "Bonus" in text(press(page, "ArrowDown"), ".cases")
    whole = picture(page)
    zoomed = address(press(page, "+ + +"), "zoom=")
    moved = address(press(page, "d s v"), "fog=0")
    assert (int(moved["x"]) > int(zoomed["x"]), int(moved["y"]) > int(zoomed["y"])) == (True, True)
    assert picture(press(page, "0 v v")) == whole
    assert text(press(page, "2 ArrowDown ArrowDown"), "#build").startswith("Gateway case")
    assert "Fit the whole map" in text(press(page, "?"), "#help")


def test_tab_goes_right_through_the_page_during_play(page):
    press(page, "2 Space")
    visited = []
    for _ in range(30):
        redrawn(press(page, "Tab"))
        visited.append(page.evaluate("document.activeElement.id || document.activeElement.innerText"))
    assert {"fit", "Workers", "timeline", "Help"} <= set(visited)


def test_the_address_is_the_view(page, visit, tmp_path):
    press(page, "Shift+ArrowRight v u u u u + + + a ArrowDown 2 ArrowDown 5 ]")
    address(page, "speed=4")
    link, panel = page.evaluate("location.hash"), text(page, "#panel")
    again = visit(tmp_path / "match.html", link)
    assert text(again, "#panel") == panel
    assert again.evaluate("location.hash") == link
    assert {"frame", "unit", "side", "fog", "x", "y", "zoom", "order"} <= set(address(again, "speed=4"))


def test_an_address_that_is_typed_is_followed_and_nonsense_in_it_is_passed_over(page):
    page.evaluate(f"location.hash = 'frame=800&unit={HERO + 1}&x=500&y=600&zoom=2'")
    typed = address(page, "tab=unit")
    assert (frame_of(page), typed["x"], typed["zoom"]) == (800, "500", "2")
    assert text(page, "#panel h2") == f"Dragoon {HERO + 1}"
    nonsense = "frame=1e99&unit=-1&side=9&fog=7&x=-5&y=1e9&zoom=0&tab=constructor&fight=0.5&order=1e9&speed=3"
    page.evaluate(f"location.hash = '{nonsense}'")
    assert address(page, "frame=4000")["x"] == "0"


def test_the_map_cannot_be_dragged_away_and_fit_brings_all_of_it_back(page):
    whole = picture(page)
    for _ in range(4):
        page.mouse.move(700, 500)
        page.mouse.down()
        page.mouse.move(200, 150)
        page.mouse.up()
    assert address(page, "x=2816")["y"] == "2304"
    page.click("#fit")
    assert picture(page) == whole
