from tests.bot.staging import BOT


def test_a_factory_that_is_never_idle_still_gets_its_machine_shop(following):
    steps = "{make: factory}, {make: machine shop, having: {vulture: 2}}, {make: vulture, up_to: 30}"
    stage = following("terran", steps)
    stage.match.set_money(BOT, 6000, 1000)
    assert stage.play(6000, lambda: len(stage.units(BOT, "machine shop")))
    assert len(stage.units(BOT, "vulture")) <= 3
