"""Tunable numbers for the orders that single units get."""

from broodcase.config.loading import Schema
from broodcase.config.tuning.ranges import tunable


class MicroTuning(Schema):
    """When a unit is steered by its cases, and how it walks when it is not."""

    contact_px: int = tunable(288, 128, 480, "a unit is steered when an enemy fighter is this near")
    contact_margin_px: int = tunable(96, 0, 256, "a unit is also steered this far outside an enemy's range")
    same_goal_px: int = tunable(96, 16, 256, "a goal that moves less than this needs no new order")
    next_stretch_px: int = tunable(200, 64, 400, "a long walk's next stretch is ordered this near to its end")
    renew_frames: int = tunable(150, 48, 600, "an order to walk is given again after this long")
    march_frames: int = tunable(18, 6, 48, "time between checks for units that have left a fight")
    place_px: int = tunable(24, 8, 96, "a unit this near to its place in a formation has arrived")
    room_px: int = tunable(20, 8, 48, "a cluster takes up this radius, times the root of its size")
    chase_px: int = tunable(110, 0, 320, "a unit that holds follows its target this much further")


class AbilityTuning(Schema):
    """The rules for abilities. With learned micro, cases decide all but ammunition, archons and bunkers."""

    period_frames: int = tunable(12, 6, 48, "time between checks of the rules")
    stim_min_hp: int = tunable(25, 11, 50, "a unit with fewer hit points does not stim")
    siege_min_px: int = tunable(130, 64, 256, "a tank does not siege with an enemy this near")
    siege_max_px: int = tunable(390, 256, 480, "a tank sieges when the nearest enemy is this near")
    unsiege_px: int = tunable(420, 384, 800, "a tank unsieges when no enemy is this near")
    burrow_px: int = tunable(208, 64, 208, "a lurker burrows when an enemy is this near")
    unburrow_px: int = tunable(288, 208, 368, "a lurker rises when no enemy is this near")
    mine_min_px: int = tunable(128, 0, 256, "a vulture lays no mine with an enemy this near")
    spell_worth: int = tunable(250, 0, 1000, "a spell on an area must gain units worth this many minerals")
    irradiate_worth: int = tunable(90, 0, 400, "irradiate must gain units worth this many minerals")
    ranged_px: int = tunable(
        96, 32, 256, "an enemy with this much range calls for dark swarm, and not for mines"
    )
    keep_back_px: int = tunable(
        480, 0, 640, "with an enemy this near, an unarmed caster keeps among its escort"
    )
    archon_energy: int = tunable(40, 0, 49, "templar that have stormed down to less energy than this merge")
    bunker_call_px: int = tunable(400, 0, 1200, "marines this near to a bunker fill it")
