from collections import Counter

import numpy as np
import pytest

from broodcase.game.ids import CommandType
from broodcase.navigation.fighting.candidates import FightState
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.scripts import SCRIPTS, Script
from broodcase.navigation.sight import Walkability
from broodcase.navigation.stance import Stance
from tests.navigation.scenes import FIRST_ENEMY, KEYS, side, sight


def orders(name, *sights):
    script = Script(SCRIPTS[name], KEYS)
    for seen in sights:
        script.observe(seen)
        given = script.act(seen).commands()
    return given


def line(name, count, x, step=20):
    return [(name, x, 1000 + step * place) for place in range(count)]


def test_focus_fire_gives_the_weakest_just_the_shots_that_kill_it():
    enemies = side(line("marine", 2, 1100), FIRST_ENEMY, life=np.float32([40, 10]))
    targets = Counter(
        command.target for command in orders("focus-fire", sight(line("marine", 5, 1000, 8), enemies))
    )
    assert targets == {FIRST_ENEMY + 1: 2, FIRST_ENEMY: 3}


def test_a_shot_in_flight_counts_until_its_damage_shows():
    memory, due = FightMemory(KEYS), []
    for frame, cooldown, life in (0, 0, 125), (6, 28, 125), (12, 22, 105), (30, 4, 105):
        own = side([("dragoon", 1000, 1000)], 0, cooldown=[cooldown], target=[FIRST_ENEMY])
        memory.see(sight(own, side([("goliath", 1100, 1000)], FIRST_ENEMY, life=np.float32([life])), frame))
        due.append(memory.due_life[FIRST_ENEMY])
    assert due == [125, 106, 105, 105]


@pytest.mark.parametrize("seed", range(5))
def test_booked_damage_is_that_of_the_allies_who_fire_sooner(seed):
    rng = np.random.default_rng(seed)
    cooldown, aim = rng.integers(4, size=12), rng.integers(FIRST_ENEMY, FIRST_ENEMY + 4, 12)
    seen = sight(side(line("marine", 12, 1000, 4), 0, cooldown=cooldown, target=aim), line("marine", 4, 1080))
    memory = FightMemory(KEYS)
    memory.see(seen)
    situation = FightState(seen, memory, np.arange(12))
    for (row, unit), key in np.ndenumerate(situation.enemies.key):
        sooner = sum(
            aim[ally] == key and (cooldown[ally], ally) < (cooldown[unit], unit) for ally in range(12)
        )
        assert situation.booking.life_left[row, unit] == pytest.approx(
            memory.due_life[key] - 6 * sooner, abs=0.02
        )


@pytest.mark.parametrize(("cooldown", "kind"), [(20, CommandType.Move), (0, CommandType.Attack_Unit)])
def test_a_kiter_backs_away_only_while_its_weapon_cools(cooldown, kind):
    own = side([("dragoon", 1000, 1000)], 0, cooldown=[cooldown])
    (command,) = orders("kite", sight(own, [("zealot", 1100, 1000)]))
    assert command.type == kind
    assert command.x < 950 or kind != CommandType.Move


def test_only_the_hurt_unit_under_fire_is_pulled_back():
    own = side(line("dragoon", 3, 1000, 40), 0, life=np.float32([180, 30, 30]), cooldown=[20] * 3)
    enemies = side(line("dragoon", 2, 1140, 40), FIRST_ENEMY, target=[0, 1])
    assert [c.unit for c in orders("pull-back", sight(own, enemies)) if c.type == CommandType.Move] == [1]


def test_before_contact_the_front_waits_and_the_rear_goes_round():
    front, rear = orders(
        "arc", sight([("dragoon", 1000, 1000), ("dragoon", 964, 1000)], [("dragoon", 1300, 1000)])
    )
    assert (front.type, rear.type) == (CommandType.Hold_Position, CommandType.Move)
    assert rear.x > 964
    assert abs(rear.y - 1000) > 32


def test_nothing_hidden_or_walled_off_is_a_target():
    fits = np.ones((256, 256), bool)
    fits[128:140] = False
    hidden = side([("dark templar", 1030, 1000)], FIRST_ENEMY, targetable=[False])
    for enemies, options in (hidden, {}), ([("zealot", 1250, 1000)], {"ground": Walkability(fits)}):
        assert [
            c.target for c in orders("focus-fire", sight([("marine", 1000, 1000)], enemies, **options))
        ] == [-1]


def test_a_unit_that_is_to_retreat_makes_for_its_goal():
    seen = sight([("marine", 1000, 1000)], [("marine", 1100, 1000)], goal=(400, 900), stance=Stance.RETREAT)
    (command,) = orders("full-micro", seen)
    assert (command.type, command.x, command.y) == (CommandType.Move, 400, 900)


def test_a_unit_that_is_to_engage_does_not_wait_for_ever():
    own, enemy = [("dragoon", 1000, 1000), ("dragoon", 900, 1000)], [("sunken", 1400, 1000)]
    script, kinds = Script(SCRIPTS["arc"], KEYS), []
    for frame in range(0, 200, 6):
        script.observe(seen := sight(own, enemy, frame))
        kinds += [command.type for command in script.act(seen).commands() if command.unit == 0]
    assert kinds[:2] == [CommandType.Hold_Position, CommandType.Attack_Unit]
