import pytest

from broodcase.bot.units.commander import Commander
from broodcase.engine.match import Match
from broodcase.game import commands
from broodcase.game.ids import Race, UnitType
from broodcase.lab.maps import load_map


@pytest.fixture
def duel():
    """A dragoon with an overlord in range."""
    game_map = load_map("medium")
    match = Match(game_map, (Race.Protoss, Race.Zerg), starts=(None, None))
    x, y = game_map.size_px.x // 2, game_map.size_px.y // 2
    return (
        match,
        match.spawn(UnitType.Protoss_Dragoon, 0, x, y),
        match.spawn(UnitType.Zerg_Overlord, 1, x + 120, y),
    )


@pytest.mark.parametrize(("protected", "lands"), [(True, True), (False, False)])
def test_a_dragoon_told_to_move_during_its_shot_finishes_the_shot(duel, protected, lands):
    match, dragoon, overlord = duel
    commander = Commander()
    match.command(0, [commands.attack(dragoon, overlord)])
    for _ in range(28):
        frame = match.frame(0)
        if frame.mine.ground_cooldown[0]:
            retreat = commands.move(dragoon, int(frame.mine.x[0]) - 200, int(frame.mine.y[0]))
            commander.give(retreat)
            match.command(0, commander.flush(frame) if protected else [retreat])
        match.step()
    assert (match.frame(1).mine.hp[0] < 200) == lands
    assert match.frame(0).mine.is_moving[0]


@pytest.mark.parametrize("protected", [True, False])
def test_a_dragoon_that_fires_on_the_run_is_not_frozen_by_the_next_move(duel, protected):
    match, dragoon, overlord = duel
    commander, start = Commander(), match.frame(0).mine.centre()
    for number in range(45):
        frame = match.frame(0)
        run = commands.move(dragoon, start.x, start.y + 300 + number // 20 * 50)
        order = commands.attack(dragoon, overlord) if number == 12 else run
        if number in (0, 12) or number >= 21:
            commander.give(order)
            match.command(0, commander.flush(frame) if protected else [order])
        match.step()
    assert match.frame(0).mine.is_moving[0] == protected


def test_an_order_under_way_is_not_repeated(duel):
    match, dragoon, overlord = duel
    commander, sent = Commander(), []
    for _ in range(60):
        commander.give(commands.attack(dragoon, overlord))
        sent.append(commander.flush(match.frame(0)))
        match.command(0, sent[-1])
        match.step()
    assert sum(map(len, sent)) == 1
