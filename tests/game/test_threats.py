import numpy as np
import pytest

from broodcase.game.ids import UnitType as U
from broodcase.game.ids import UpgradeType
from broodcase.game.threats import AIR, GROUND, IS_THREAT, THREATS, can_strike, upgraded_range_px
from broodcase.game.units import UNIT_ROW, Units


@pytest.mark.parametrize(
    ("attacker", "victim", "per_frame"),
    [
        (U.Protoss_Dragoon, U.Terran_Marine, 10 / 30),
        (U.Protoss_Zealot, U.Terran_Siege_Tank_Tank_Mode, 14 / 22),
        (U.Terran_Vulture, U.Protoss_Dragoon, 180 / (80 / 20 + 100 / 4.75) / 30),
        (U.Terran_Goliath, U.Zerg_Overlord, 20 / 22),
        (U.Protoss_Zealot, U.Zerg_Mutalisk, 0),
    ],
)
def test_damage_follows_armour_size_shields_and_layer(attacker, victim, per_frame):
    assert THREATS.damage_per_frame_to[attacker, victim] == pytest.approx(per_frame)


def test_types_without_a_weapon_of_their_own_are_threats():
    assert IS_THREAT[[U.Terran_Bunker, U.Protoss_Reaver, U.Protoss_Carrier, U.Protoss_High_Templar]].all()
    assert not IS_THREAT[[U.Terran_Medic, U.Protoss_Pylon, U.Protoss_Interceptor, U.Zerg_Overlord]].any()


def test_range_upgrades_lengthen_only_their_weapons():
    levels = np.zeros(len(UpgradeType) + 10, np.int32)
    levels[[UpgradeType.Singularity_Charge, UpgradeType.Charon_Boosters]] = 1
    gain = upgraded_range_px(levels) - THREATS.range_px
    assert (gain[U.Protoss_Dragoon, GROUND], gain[U.Terran_Goliath, AIR], gain.sum()) == (64, 96, 224)


def test_unfinished_unpowered_and_hiding_units_cannot_strike():
    rows = np.zeros(5, UNIT_ROW)
    rows["type"] = [
        U.Terran_Marine,
        U.Zerg_Sunken_Colony,
        U.Protoss_Photon_Cannon,
        U.Zerg_Zergling,
        U.Zerg_Lurker,
    ]
    rows["is_completed"] = [1, 0, 1, 1, 1]
    rows["is_burrowed"] = [0, 0, 0, 1, 1]
    assert can_strike(Units(rows)).tolist() == [True, False, False, False, True]
