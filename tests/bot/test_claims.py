from hypothesis import given
from hypothesis import strategies as st

from broodcase.bot.claims import Claims, Priority
from broodcase.bot.manager import Manager
from broodcase.bot.units.commander import Commander
from broodcase.game import commands
from tests.bot.staging import BOT, Stage


class Owner:
    def __init__(self, priority):
        self.priority = priority


@given(st.lists(st.tuples(st.integers(0, 3), st.frozensets(st.integers(0, 5))), max_size=20))
def test_a_unit_has_one_owner_and_goes_only_to_a_higher_priority(requests):
    claims, owners = Claims(), [Owner(priority) for priority in (1, 2, 2, 3)]
    expected = {}
    for index, wanted in requests:
        owner = owners[index]
        expected = {unit: holder for unit, holder in expected.items() if holder is not owner}
        expected |= {u: owner for u in wanted if u not in expected or expected[u].priority < owner.priority}
        assert claims.claim(owner, wanted) == {unit for unit in expected if expected[unit] is owner}
        assert {u: claims.owner_of(u) for u in range(6) if claims.owner_of(u)} == expected
        assert sorted(unit for each in owners for unit in claims.ids_of(each)) == sorted(expected)


def test_an_order_counts_only_from_the_owner_or_from_one_who_could_take_the_unit():
    claims, (low, owner, peer, high) = Claims(), map(Owner, (1, 2, 2, 3))
    commander, order = Commander(claims), commands.move(7, 0, 0)
    claims.claim(owner, [7])
    taken = [commander.give(order, by=giver) for giver in (low, peer, owner, high, owner)]
    assert taken == [False, False, True, True, False]


class Parker(Manager):
    """Claims one worker, and sends it away once."""

    def __init__(self, place, priority):
        self.place, self.priority, self.worker = place, priority, None

    def run(self, board):
        if self.worker is None:
            self.worker = int(board.frame.mine.workers.id[0])
            board.claims.claim(self, [self.worker])
            board.commander.give(commands.move(self.worker, *self.place))


def test_a_claimed_worker_is_left_alone_until_it_is_released():
    parker = Parker(Stage().natural.centre, Priority.USER)
    stage = Stage(extra_managers=[parker])

    def away_px():
        own = stage.units(BOT)
        return own[own.id == parker.worker].distance_to(*parker.place)[0]

    stage.play(1500)
    assert away_px() < 64
    stage.bot.board.claims.release(parker)
    assert stage.play(400, lambda: away_px() > 400)


def test_every_worker_and_fighter_has_an_owner():
    stage = Stage()
    stage.play(4500)
    stage.spawn(BOT, "zealot", stage.home.centre, 3)
    stage.play(72)
    board = stage.bot.board
    units = [*board.frame.mine.workers.id.tolist(), *board.frame.mine.army.id.tolist()]
    assert len(units) > 15
    assert all(map(board.claims.owner_of, units))
