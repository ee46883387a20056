"""What the page shows. test_controls.py has the keys and the address."""

from collections import Counter
from pathlib import Path

import pytest

from broodcase.game.ids import UnitType
from broodcase.game.items import UNIT_ITEMS
from broodcase.game.tables import UNITS
from broodcase.viewer import page as page_module
from broodcase.viewer.page import write_page
from broodcase.viewer.symbols import symbol_of
from tests.replays.staged import HERO, Stage, staged_trace
from tests.viewer.driving import frame_of, picture, press, redrawn, text


def test_a_unit_shows_what_it_compared_and_the_cases_behind_each_value(show):
    page = show(staged_trace(), link=f"#unit={HERO}")
    assert text(page, "#panel h2") == f"Dragoon {HERO}"
    assert "it chose move east, which had the highest value" in text(page, "#panel")
    attack = f"attack → Dragoon {HERO + 1}"
    assert text(page, ".candidates") == f"move east 1.500 {attack} -2.250 move south not open"
    assert text(page, ".cases").endswith(
        "pace words #41 95% 1.000 pace words #7 80% 0.500 The sum, which is the value 1.500"
    )
    assert "pace: its mean speed over the last second" in text(page, "#panel")
    page.click(f".candidates >> text={attack}")
    assert "#9 100% -2.500 Bonus: words 0.250" in text(page, ".cases")


def test_every_order_can_be_reached_and_says_its_source_and_fate(show):
    page = show(staged_trace(), link="#tab=builds")
    rows = page.locator("#orders .list").first.locator(".row")
    assert rows.count() == 9
    reasons = []
    for row in rows.all()[3:6]:
        row.click()
        reasons.append(text(page, "#build"))
    forge, gateway, pylon = reasons
    assert forge.startswith("Forge case chosen at 0:03 Thrown away at 0:03 without being ordered: words.")
    assert "Ordered at 0:03, and begun by 0:03." in gateway
    assert "Gateway case 12 of words; differs in buildings 150 0.75" in gateway
    assert "Its distance is" in gateway
    assert pylon.startswith("Pylon rule chosen at 0:03 words Ordered at 0:03, but not seen to begin")
    page.click("text=Never made (6)")
    assert redrawn(page).locator("#orders .dropped").count() == 1  # the selected one


def test_a_squad_shows_its_job_forecast_and_reason(show):
    squad = text(show(staged_trace(), link="#tab=squads"), ".squad")
    assert squad == (
        "main army Attack job, fighting retreat 3 Dragoon words "
        "Forecast: it should lose here, at odds of 0.5. engage -1.000 retreat 2.000"
    )


def raid(player):
    """Player 1's vulture kills a probe at frame 400, and then leaves. Player 0 has scouted its factory.

    Its own trace numbers the units differently, as BWAPI may.
    """
    stage = Stage(player, name=("us", "them")[player])
    stage.kill(*stage.add("larva", 2, 0, 0, 1 + 10 * player))
    stage.money["minerals"] = (111, 777)[player]
    stage.add("nexus", 0, 300, 300)
    probes, vulture = stage.add("probe", 0, 200, 200, 5), stage.add("vulture", 1, 200, 300)
    factory, tanks = stage.add("factory", 1, 2400, 1900), stage.add("tank", 1, 2300, 1700, 3)
    stage.add("dark templar", 1, 900, 900, hp=80 * player, is_cloaked=True)
    stage.unseen = set() if player else set(tanks)
    stage.play(400).kill(probes[0])
    stage.play(80)
    if not player:
        stage.unseen |= {*factory, *vulture}
        stage.visible[60:] = False
    stage.play(320)
    if not player:  # it comes back, and finds that the factory has gone
        stage.visible[:] = True
    return stage.play(80).trace(won=bool(player))


PROBE, VULTURE, FACTORY, TEMPLAR = HERO + 2, HERO + 7, HERO + 8, HERO + 12


def test_a_fight_is_marked_on_the_timeline_and_leads_to_what_each_side_brought_and_lost(show):
    page = show(raid(0), raid(1))
    assert "Why did it lose?" in text(page, "#panel")
    assert "Workers lost 1, to Vulture (1)." in text(page, "#panel")
    width = page.locator("#timeline").bounding_box()["width"]
    page.click("#timeline", position={"x": width * 328 / 872, "y": 10})
    assert text(page, ".fight[aria-current=true]").endswith("Brought 0 75: 1 Vulture Lost 50: 1 Probe 0")
    assert frame_of(page) == 328


def test_a_sides_fog_shows_what_it_knew_no_more_and_no_less(show):
    page = show(raid(0), raid(1), link="#frame=600&x=2400&y=1900&zoom=1")
    assert "777" in text(page, "#players")
    assert "Siege Tank 3" in text(page, "#legend")
    page.click("#fog >> text=us")
    theirs = text(page, ".player:last-child")
    assert "minerals unknown gas unknown supply unknown workers 0 seen army 4 seen" in theirs
    assert "Tank" not in text(page, "#legend") + text(press(page, "2"), "#panel")
    page.click("#scene")
    assert text(page, "#panel h2") == f"Factory {FACTORY}"
    assert "Out of sight since 0:19" in text(page, "#panel")
    press(page, "Escape End")
    page.click("#scene")
    assert text(page, "#panel h2") == "Unit"


def test_a_sides_fog_hides_the_others_decisions(show):
    page = show(staged_trace(0), staged_trace(1, name="them"), link=f"#unit={HERO}&fog=1")
    assert "What this unit decided is not known to this side." in text(page, "#panel")
    assert press(page, "4").locator(".squad").count() == 1
    assert "case" not in press(page, "2").locator("#orders .list").first.inner_text()
    assert "case" in press(page, "v").locator("#orders .list").first.inner_text()


def test_a_linked_enemy_is_found_with_or_without_fog_and_undetected_health_is_unknown(show):
    page = show(raid(0), raid(1), link=f"#frame=100&unit={TEMPLAR}&fog=0")
    assert "Not detected, so its health is unknown" in text(page, "#panel")
    assert text(press(page, "Shift+V"), "#panel").startswith(f"Dark Templar {TEMPLAR + 10} 80/80 hit points")


def test_a_dead_units_panel_stays(show):
    page = show(raid(0), link=f"#frame=800&unit={PROBE}")
    assert text(page, "#panel").startswith(f"Probe {PROBE} Died at 0:16, most likely to a Vulture.")


def test_the_page_holds_still_as_its_numbers_grow(show):
    stage = Stage()
    stage.play(80).money.update(minerals=12_345, gas=6789, supply_used=398, supply_total=400)
    page = show(stage.play(12_000).trace())
    boxes = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
    parts = ".player > *, #scene, #transport > *, #timeline"
    before = page.eval_on_selector_all(parts, boxes)
    assert "12,345" in text(press(page, "End"), "#players")
    assert page.eval_on_selector_all(parts, boxes) == before


def test_each_type_of_a_race_has_a_shape_of_its_own_and_each_building_a_label():
    roster = {*map(UnitType, UNIT_ITEMS), UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Larva}
    looks = Counter(
        (UNITS.race[kind], symbol_of(kind)[int(UNITS.is_building[kind])], UNITS.is_building[kind])
        for kind in roster
        if not UNITS.is_refinery[kind]
    )
    assert [look for look, count in looks.items() if count > 1 or look[1] == "pentagon"] == []


def test_types_look_different_on_the_whole_map_and_the_legend_names_them(show):
    pictures = set()
    for name in "tank", "goliath", "vulture":
        stage = Stage()
        stage.add(name, 0, 900, 900)
        page = show(stage.play(16).trace())
        pictures.add(picture(page))
        assert name in text(page, "#legend").lower()
    assert len(pictures) == 3


def test_the_whole_roster_can_be_drawn(show):
    stage = Stage()
    for kind in list(UnitType)[: UnitType.NONE]:
        stage.add(kind.name, kind % 2, 200 + 150 * (kind % 16), 200 + 130 * (kind // 16))
    assert "Lurker 1" in text(press(show(stage.play(16).trace()), "+ + + 2 u"), "#legend")


def test_markup_in_names_shows_as_text_in_every_panel(show):
    markup = "</script><!--<b id=bold>$match & 한</b>"
    traces = [
        staged_trace(side, name=markup, enemy_name=markup, map_name=markup, text=markup) for side in (0, 1)
    ]
    page = show(*traces, link=f"#unit={HERO}&order=0&candidate=2")
    assert page.inner_text("#title") == markup
    assert page.locator("#players b").all_inner_texts() == [markup, markup]
    for panel in "12345":
        assert markup in text(press(page, panel), "#panel")
        assert page.locator("#bold").count() == 0


def test_a_version_1_trace_opens_and_says_what_it_lacks(cli, visit, tmp_path):
    fixture = Path(__file__).parents[1] / "fixtures/trace-v1.npz"
    assert cli("view", fixture, "--html", tmp_path / "old.html").code == 0
    page = visit(tmp_path / "old.html", f"#unit={HERO}&order=0&tab=unit")
    assert "A version 1 trace lacks the cases' shares" in text(page, "#panel")
    assert "#41 95%" in text(page, ".cases")
    assert page.locator(".maps canvas").count() == 3
    assert "This trace does not say whether it was ordered." in text(press(page, "2"), "#build")


def test_a_long_match_of_full_armies_stays_under_10_mb(tmp_path):
    write_page([staged_trace(player, frames=20_000, units=150) for player in (0, 1)], tmp_path / "long.html")
    assert (tmp_path / "long.html").stat().st_size < 10e6


@pytest.mark.parametrize(("room_bytes", "is_explained"), [(150_000, True), (0, False)])
def test_unit_decisions_give_way_when_the_page_would_be_too_large(
    show, monkeypatch, room_bytes, is_explained
):
    monkeypatch.setattr(page_module, "MAX_MATCH_BYTES", room_bytes)
    trace = staged_trace(frames=4000)
    assert len(page_module.match_json([trace])) < 150_000 < len(trace.spots) * 2.5
    assert ("it chose" in text(show(trace, link=f"#unit={HERO}&frame=4000"), "#panel")) == is_explained


def test_view_writes_beside_the_trace_and_over_nothing_but_a_page(cli, tmp_path):
    trace = tmp_path / "match.npz"
    staged_trace().save(trace)
    assert cli("view", trace).code == 0
    assert (tmp_path / "match.html").is_file()
    assert "ends in .html" in cli("view", trace, "--html", trace).err
    assert "not a broodcase file" in cli("view", tmp_path / "match.html").err


def test_a_scenario_opens_on_its_unit_with_the_right_figures(cli, visit, tmp_path):
    scenario = "vulture-v-3-zealots"
    assert cli("replay", "--scenario", scenario, "--games", 1, "--html", tmp_path / "a.html").code == 0
    page = visit(tmp_path / "a.html")
    assert page.inner_text("#title") == scenario
    assert text(page, ".player").endswith("army 2 health 80")
    assert text(page, ".player:last-child").endswith("army 6 health 480")
    assert text(press(page, "n"), "#panel h2") == "Vulture 0"
    assert page.locator(".candidates .chosen").count() == 1
    assert "Zealot" in text(press(page, "3"), ".fight")
