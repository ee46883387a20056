import numpy as np

from broodcase.game.ids import UnitType
from broodcase.game.names import item_named
from broodcase.game.units import UNIT_ROW, Units


def test_selections_chain():
    table = np.zeros(4, UNIT_ROW)
    table["id"] = [3, 5, 8, 9]
    table["type"] = [UnitType.Protoss_Probe] * 3 + [UnitType.Terran_Medic]
    table["is_completed"] = [True, True, False, True]
    table["is_idle"] = [False, True, True, True]
    units = Units(table)
    assert units.workers.idle.id.tolist() == [5]
    assert units.army.rows()["id"].tolist() == [9]


def test_items_carry_their_price_and_prerequisites():
    zerglings, armor = item_named("zergling"), item_named("ground armor 2")
    assert (zerglings.minerals, zerglings.supply, zerglings.requires) == (
        50,
        2,
        (UnitType.Zerg_Spawning_Pool,),
    )
    assert (armor.minerals, armor.maker, armor.level) == (175, UnitType.Protoss_Forge, 2)
