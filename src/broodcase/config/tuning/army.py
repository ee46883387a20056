"""Tunable numbers for the army. Odds are own strength over the enemy's."""

from broodcase.config.loading import Schema
from broodcase.config.tuning.ranges import tunable


class ForecastTuning(Schema):
    """The estimate of a fight."""

    steering_gain: float = tunable(0.2, 0, 1, "how much stronger learned micro makes a ranged unit")


class TacticsTuning(Schema):
    """Which jobs the army has."""

    review_frames: int = tunable(72, 24, 240, "time between decisions on whether and where to attack")
    unseen_share: float = tunable(
        0.85, 0, 1.5, "how much the unseen army counts in deciding whether to attack"
    )
    full_supply: int = tunable(188, 120, 200, "from this supply on, the army attacks whatever the odds")
    failure_share: float = tunable(
        0.3, 0.1, 9, "an attack has failed once it has lost this share of its army"
    )
    failure_trade: float = tunable(0.6, 0, 1.5, "if it has destroyed less than this share of what it lost")
    retry_growth: float = tunable(1.3, 1, 3, "the next attack waits for an army this many times as large")
    sure_odds: float = tunable(5, 1, 50, "or for these odds against the enemy's whole army")
    choke_supply: int = tunable(
        8, 0, 40, "a smaller army waits among the workers; against odds, up to double"
    )
    natural_odds: float = tunable(
        1.1, 0.5, 3, "with these odds the army goes to wait in front of the natural"
    )
    keep_natural_odds: float = tunable(0.8, 0, 3, "it stays there while it has these")
    natural_supply: int = tunable(24, 0, 80, "a smaller army waits in the main, until the natural is held")
    post_px: int = tunable(160, 0, 400, "how far inside its choke, or ahead of its natural, the army waits")
    outpost_px: int = tunable(1200, 0, 4000, "the extra walk that it is worth to attack an outlying base")
    stray_building_px: int = tunable(3000, 0, 8000, "a building far from any depot counts as so much further")
    reinforcements: int = tunable(4, 1, 8, "the most squads that follow the main army")
    contain_from_supply: int = tunable(
        200, 8, 200, "an army of this size contains an enemy that it cannot yet attack"
    )
    contain_margin_px: int = tunable(
        160, 32, 480, "a containing army waits this far outside the enemy's sight and range"
    )


class SquadTuning(Schema):
    """How squads form, stand and choose their stance."""

    alert_frames: int = tunable(18, 6, 48, "time between directives while a squad is near the enemy")
    calm_frames: int = tunable(36, 12, 96, "time between directives otherwise")
    join_px: int = tunable(400, 160, 800, "a unit this near to an attacking squad joins it")
    stray_px: int = tunable(560, 240, 1600, "a unit this far behind an attacking squad leaves it")
    contact_px: int = tunable(480, 320, 800, "a squad chooses a stance against the enemies this near")
    contact_margin_px: int = tunable(240, 64, 480, "it also does so this far outside an enemy's range")
    standoff_px: int = tunable(
        140, 32, 320, "a squad that holds stays this far outside the range of fixed enemies"
    )
    reserve_px: int = tunable(
        1200, 480, 2400, "either side's fighters this near to a fight count as reinforcements"
    )
    support_px: int = tunable(480, 200, 960, "own fighters this near to a squad's front count as its allies")
    leash_px: int = tunable(280, 0, 960, "guards go for an enemy that is this near to their post")
    post_radius_px: int = tunable(100, 0, 320, "a guard this near to the post is at it")
    berth_px: int = tunable(72, 0, 160, "guards who wait keep this far outside the range of the enemy's guns")
    give_way_px: int = tunable(192, 0, 480, "to do so, they go back this far from their places")
    follow_px: int = tunable(80, 0, 480, "once they fight, they follow it this much further")
    last_stand_px: int = tunable(190, 0, 480, "a squad never retreats from enemies this near its fallback")
    halt_frames: int = tunable(150, 0, 600, "the longest that the main army halts for those behind it")
    march_frames: int = tunable(150, 48, 600, "the main army marches at least this long between halts")
    wait_for_px: int = tunable(1200, 400, 2400, "the main army halts for no unit that is further behind")
    close_share: float = tunable(
        0.75, 0, 1, "the main army halts while under this share of its units is close"
    )
    close_px: int = tunable(30, 16, 64, "units are close within this, times 2 + the root of their number")
    line_from_units: int = tunable(8, 2, 200, "an attack of this many units goes in a line")
    stride_px: int = tunable(140, 48, 400, "its first rank is sent this far ahead of its middle")
    depth_px: float = tunable(2, 0, 6, "and this much further for each of its units")
    formed_px: int = tunable(140, 48, 400, "a unit this near to the front is in the line")
    formed_share: float = tunable(
        0.65, 0, 1, "with less of the squad in the line, it forms up before it attacks"
    )
    firing_share: float = tunable(0.3, 0, 1, "unless more than this share of it is firing")
    easy_odds: float = tunable(1.8, 1, 6, "or its front alone has these odds against the enemy's whole army")
    skirmish_odds: float = tunable(5, 1, 50, "or it has these odds against the enemies that are near")
    charge_share: float = tunable(
        0.5, 0, 1, "a full army ignores the odds with this share of it at the front"
    )
    form_up_px: int = tunable(330, 200, 560, "it forms up this far from the nearest enemy")
    commit_frames: int = tunable(72, 0, 480, "once it has begun to attack, it goes on for at least this long")
    arc_from_units: int = tunable(4, 2, 200, "a squad of this many units waits in an arc")
    wing_units: int = tunable(7, 1, 12, "the most units to each side of the middle, in one rank")
    arc_wing_units: int = tunable(5, 1, 12, "the same for an arc, whose ends would reach out to the enemy")
    spacing_px: int = tunable(44, 28, 96, "the distance between neighbours in a line or an arc")
    arc_radius_px: int = tunable(200, 96, 480, "the radius of an arc's first rank")


class DefenceTuning(Schema):
    """Defending the bases."""

    territory_px: int = tunable(352, 160, 640, "an enemy this near to an own building is an intruder")
    resolve: float = tunable(
        1.25, 1, 2, "defenders count as this much stronger when workers or a depot are at stake"
    )
    odds: float = tunable(2.0, 1, 5, "while the army attacks, defenders are called up to these odds")
    shelter_share: float = tunable(
        0.25, 0, 10, "defenders wait behind static defence that cost more than this share of the army"
    )
    shelter_px: int = tunable(560, 160, 1200, "they do so if it is this near to them")
    behind_px: int = tunable(32, 0, 200, "how far behind the middle of the static defence they wait")
    sheltered_px: int = tunable(112, 32, 400, "from further than this, they retreat there without fighting")
    recall_px: int = tunable(1400, 400, 6000, "attacking units are called back from no further than this")
    recall_all_odds: float = tunable(
        2.9, 1, 10, "with lower odds against a raid, even distant attackers are called back"
    )


class RaidTuning(Schema):
    """Harassment."""

    harassers: int = tunable(0, 0, 24, "this many mutalisks, wraiths, vultures or scouts raid mineral lines")
    dark_templar: int = tunable(4, 0, 12, "this many dark templar raid an enemy who has no mobile detector")
    watched_px: int = tunable(288, 224, 480, "they leave alone what is this near to a detector that stands")
    turn_back_px: int = tunable(1600, 0, 6000, "they turn back this far for an army at their own base")
    cloak_energy: int = tunable(40, 25, 200, "a raiding wraith cloaks only with this much energy")
    odds: float = tunable(1.5, 0.5, 5, "raiders flee from defenders against whom their odds are lower")
    flee_frames: int = tunable(120, 24, 720, "raiders flee for at least this long")
    berth_px: int = tunable(192, 32, 480, "flying raiders keep this far outside strong defenders' range")
    step_px: int = tunable(224, 96, 480, "they look this far ahead for a way round")
    home_px: int = tunable(640, 0, 2000, "a raider this near to intruders in its own base stays to defend")
    guards: int = tunable(4, 1, 40, "raiders pass over a mineral line that has this many known defenders")
    guarded_px: int = tunable(480, 160, 960, "defenders count if they are this near to the line")
    hunt_px: int = tunable(320, 96, 640, "raiders attack the workers that are this near")


class SearchTuning(Schema):
    """Hunting the last building."""

    parties: int = tunable(6, 1, 12, "the army splits into this many search parties")
    flyers: int = tunable(3, 1, 12, "this many flyers are made when the last buildings fly or are hidden")
    give_up_frames: int = tunable(
        900, 240, 3000, "a party gives up a place that it has not reached in this time"
    )
    staleness_px: int = tunable(
        30, 1, 200, "the walking that a place is worth, per root of the frames unseen"
    )
    base_frames: int = tunable(3000, 0, 10_000, "a base that is unseen for this long is looked at first")
    base_px: int = tunable(2000, 0, 8000, "the extra walking that a base unseen for base_frames is worth")
    apart_px: int = tunable(704, 0, 2000, "parties look this far apart")
    crowding_px: int = tunable(
        3000, 0, 10_000, "the walking that it is worth to keep apart_px from another party"
    )
    lifted_px: int = tunable(2000, 0, 8000, "as a target, a flying building counts as this much further off")


class MilitiaTuning(Schema):
    """Workers who fight for their base."""

    alert_frames: int = tunable(6, 3, 24, "time between orders while an enemy is near a base")
    calm_frames: int = tunable(24, 6, 48, "time between looks for enemies otherwise")
    odds: float = tunable(1.7, 0.5, 4, "workers are called until the defence has these odds")
    hopeless_odds: float = tunable(
        0.75, 0, 2, "below these odds, workers run from slower melee units that guns can kite"
    )
    home_px: int = tunable(256, 128, 480, "workers fight no further than this from their depot")
    alarm_px: int = tunable(100, 32, 256, "an enemy this near to a worker is in the mineral line")
    too_fast: float = tunable(6.0, 4, 8, "an enemy with this speed, in pixels a frame, is not chased")
    hurt_health: int = tunable(16, 0, 40, "a worker with no more health than this is pulled out")
    serving_px: int = tunable(40, 0, 160, "a worker who is already called counts as this much nearer")
    melee_px: int = tunable(40, 0, 128, "of the enemies this near, a worker attacks the weakest")
    strung_out_px: int = tunable(
        80, 0, 400, "the foremost workers fall back while a third of those called are this far from the enemy"
    )
    proxy_px: int = tunable(448, 192, 800, "static defence that is begun this near to a depot is attacked")
    workers_per_proxy: int = tunable(4, 0, 8, "the workers sent at each such unfinished defence")
    flight_px: int = tunable(160, 64, 400, "how far a worker runs from an undetected enemy")


class DetectionTuning(Schema):
    """Observers, overlords and scans."""

    scan_frames: int = tunable(160, 48, 480, "the least time between scans")
    scan_px: int = tunable(256, 96, 480, "an undetected enemy this near to the army is scanned")
    reveal_px: int = tunable(512, 192, 1200, "a detector goes to a hidden enemy this near to an own unit")
    reach_px: int = tunable(1024, 256, 4000, "the detector that guards home goes no further than this")
