"""Tunable numbers for mining, building and making."""

from broodcase.config.loading import Schema
from broodcase.config.tuning.ranges import tunable


class StrategyTuning(Schema):
    """The queue of retrieved items, and the supply rule."""

    period_frames: int = tunable(12, 6, 48, "time between one plan and the next")
    min_queue: int = tunable(3, 1, 6, "items that are always retrieved ahead")
    max_queue: int = tunable(10, 6, 20, "the most items retrieved ahead, while minerals are left over")
    gas_ahead: int = tunable(100, 0, 400, "how far the items past min_queue may outrun the gas in hand")
    patience_frames: int = tunable(720, 240, 2400, "a queue that stands still for this long is thrown away")
    rethink_frames: int = tunable(192, 24, 960, "time between checks of the queue against news and losses")
    opening_supply: int = tunable(13, 8, 30, "below this supply, only finished makers call for more supply")
    spare_supply_share: float = tunable(
        0.0625, 0, 0.25, "past opening_supply, this share of the supply in use is kept spare"
    )
    supply_per_maker: float = tunable(1.0, 0.5, 2, "scales the supply that each maker is expected to use")
    minerals_per_worker: int = tunable(130, 0, 400, "with less left in its bases' patches, the bot expands")
    hatchery_bank: int = tunable(400, 300, 2000, "with no larva and these minerals, Zerg adds a hatchery")


class PrecautionTuning(Schema):
    """The rules for detection, and for static defence in the mineral lines."""

    review_frames: int = tunable(120, 24, 480, "time between looks at what the enemy could have")
    opening_frames: int = tunable(2400, 1200, 4800, "no enemy begins its way up the tech tree before this")
    unseen_step_frames: int = tunable(
        450, 0, 6000, "each building or research that has not been seen puts a danger off by this long"
    )
    templar_step_frames: int = tunable(120, 0, 6000, "the same for dark templar, which end a game at once")
    step_frames: int = tunable(280, 0, 1200, "time allowed to pay for and place each step to a detector")
    least_workers: int = tunable(14, 0, 40, "with fewer workers in all, no mineral line gets a defence")
    least_flyers: int = tunable(2, 1, 12, "this many wraiths, scouts or mutalisks call for static defence")
    least_vultures: int = tunable(4, 1, 40, "this many vultures call for a defence at each of several bases")
    flyers_per_defence: int = tunable(4, 2, 24, "a mineral line gets a further defence for so many flyers")
    most_per_line: int = tunable(3, 0, 6, "the most static defences that a rule puts in one mineral line")


class ParityTuning(Schema):
    """The rule that keeps the army's worth near the enemy's."""

    share: float = tunable(0.75, 0, 1.5, "fighters come first below this share of the enemy's whole army")
    all_in_share: float = tunable(1.15, 0, 2, "the same, against an enemy who makes only zealots or marines")
    all_in_worth: int = tunable(300, 100, 2000, "so much of those, with no unit that costs gas, shows that")
    saving_frames: int = tunable(360, 0, 900, "a maker is left free this long for a fighter that is planned")
    larva_share: float = tunable(
        0.7, 0, 1, "Zerg needs only this much of that, as its larvae all hatch at once"
    )
    slack: int = tunable(150, 0, 1500, "less this many minerals and gas, which can be made up as it comes")
    near_share: float = tunable(
        1.1, 0, 2, "fighters also come first below this share of the enemies that are near"
    )
    near_px: int = tunable(1800, 500, 4000, "an enemy within this of the front is near")
    spending_per_worker: float = tunable(
        0.032, 0, 0.06, "makers are added until they could spend this much for each worker and frame"
    )
    most_sunkens: int = tunable(
        3, 0, 12, "Zerg makes up its army with sunken colonies, until it has this many"
    )
    least_drones: int = tunable(9, 4, 20, "with fewer drones, none becomes a colony for that")


class ProductionTuning(Schema):
    """Turning the plan into orders."""

    queue_ahead_frames: int = tunable(16, 0, 72, "a unit is queued this long before the last one is done")
    unlock_ahead_frames: int = tunable(
        64, 0, 300, "a builder sets out this long before a prerequisite is done"
    )
    gas_wait: int = tunable(60, 0, 300, "a request that lacks more gas than this holds no minerals back")
    larva_saving_frames: int = tunable(
        700, 0, 1500, "larvae are saved this long for a unit whose building is nearly done"
    )
    site_frames: int = tunable(72, 12, 240, "how long the search for a site stays good")
    loaded_worker_px: int = tunable(
        120, 0, 500, "as a builder, a loaded worker counts as this much further off"
    )
    busy_worker_px: int = tunable(
        400, 0, 1000, "as a builder, a worker on gas counts as this much further off"
    )
    danger_px: int = tunable(640, 200, 1200, "enemies this near to an expansion put it off")
    site_danger_px: int = tunable(192, 0, 480, "enemies this near to its site put any other building off")
    danger_frames: int = tunable(
        240, 0, 1000, "enemies put an expansion off for this long after they are seen"
    )
    safe_odds: float = tunable(
        2.0, 0.5, 5, "with these odds on the spot, enemies do not put an expansion off"
    )


class ConstructionTuning(Schema):
    """Seeing a building through."""

    near_px: int = tunable(200, 64, 400, "the build order is given this near to the site")
    steer_frames: int = tunable(48, 12, 120, "time between a walking builder's orders")
    patience_frames: int = tunable(240, 72, 720, "a site that refuses the building for this long is given up")
    avoid_frames: int = tunable(1500, 0, 6000, "a site that was given up is avoided for this long")


class PlacementTuning(Schema):
    """Where buildings and expansions go."""

    reach_tiles: int = tunable(26, 12, 40, "how far from a depot its buildings may stand")
    choke_clearance_px: int = tunable(130, 64, 256, "nothing is built this near to a narrow choke")
    technology_px: int = tunable(256, 96, 512, "buildings that make no units stand this far from the depot")
    front_px: int = tunable(160, 0, 320, "static defence stands this far towards the enemy")
    front_radius_px: int = tunable(320, 192, 512, "what is wanted at a base's front stands this near to it")
    line_px: int = tunable(224, 160, 320, "static defence this near to a mineral line covers it")
    creep_wait_frames: int = tunable(
        1000, 0, 1800, "a colony waits this long for the natural's creep, or else goes in the main"
    )
    proxy_px: int = tunable(900, 400, 2400, "a proxy stands this far short of the enemy's natural")
    drones_per_patch: float = tunable(
        1.1, 0, 2, "with fewer drones than this on two bases or more, a hatchery goes in the main"
    )
    power_px_per_site: int = tunable(6, 0, 20, "extra walking that a pylon is worth for each site it powers")
    power_max_sites: int = tunable(30, 1, 90, "a pylon gets credit for powering no more sites than this")
    min_patches: int = tunable(4, 1, 8, "a base with fewer patches left is not taken")
    gasless_base_px: int = tunable(900, 0, 4000, "a base without a geyser counts as this much further off")
    enemy_distance_weight: float = tunable(
        0.5, 0, 1.5, "what distance from the enemy counts, beside nearness to home"
    )
    far_from_enemy_px: int = tunable(
        5000, 1000, 8000, "distance from the enemy counts for a base up to this much"
    )


class EconomyTuning(Schema):
    """Sharing the workers among patches and refineries."""

    assign_frames: int = tunable(48, 12, 240, "time between one sharing out of the workers and the next")
    base_px: int = tunable(352, 256, 480, "resources this near to a depot are worked")
    second_worker_px: int = tunable(
        400, 0, 1000, "a patch's second worker costs as much as this much walking"
    )
    further_worker_px: int = tunable(
        1200, 400, 3000, "each worker after the second costs this much more walking"
    )
    switch_px: int = tunable(250, 0, 1000, "a worker changes patch only to save this much")
    arriving_px: int = tunable(76, 0, 200, "a worker this near to its patch is held to it while it is taken")
    handover_frames: int = tunable(
        2, 0, 12, "the last such order acts this long after the miner's timer runs out"
    )
    miner_px: int = tunable(
        200, 0, 1000, "for gas, a miner counts as this much further off than an idle worker"
    )
    miners_per_gas_worker: float = tunable(2.5, 1, 6, "at least this many mine minerals for each one on gas")
    spare_gas_per_worker: int = tunable(9, 0, 50, "with more gas than this, and than minerals, gas can wait")
    teching_gas: int = tunable(
        450, 0, 1000, "gas saved for each refinery while a spire, archives or the like is going up"
    )
    planned_items: int = tunable(3, 1, 10, "gas is mined while this many items at the plan's head need it")
    clearing_from_workers: int = tunable(
        14, 4, 40, "with this many workers, two mine open a way that minerals close"
    )
    depot_ahead_frames: int = tunable(120, 0, 600, "workers go to a new depot this long before it is done")
    raiders: int = tunable(3, 1, 12, "this many enemy fighters drive workers to another base")
    hazard_frames: int = tunable(720, 0, 3000, "raiders, or a death on the way, keep workers off this long")
    raid_px: int = tunable(256, 96, 480, "raiders this near to a patch drive its workers away")


class RepairTuning(Schema):
    """SCVs that repair."""

    worker_share: float = tunable(0.35, 0, 1, "at most this share of the SCVs repairs at one time")
    reach_px: int = tunable(960, 320, 2000, "an SCV goes no further than this to repair")
    threat_px: int = tunable(352, 160, 640, "with an enemy this near, only static defence is repaired")
    per_defence: int = tunable(4, 1, 8, "the most SCVs on one bunker or turret")
    standing_by: int = tunable(2, 0, 6, "SCVs that wait behind a manned bunker when the enemy comes near")
    machine_share: float = tunable(0.6, 0, 1, "a machine at home is repaired below this share of its health")


class EntrenchmentTuning(Schema):
    """Tanks, lurkers and mines at the army's post."""

    period_frames: int = tunable(24, 12, 96, "time between looks at what should be dug in")
    line_px: int = tunable(160, 0, 400, "units dig in this near to the post, and further in a larger army")
    stand_frames: int = tunable(
        144, 0, 600, "what is dug in stays so for this long after the enemy comes near"
    )
    minefield_px: int = tunable(352, 192, 800, "the first row of mines lies this far before the post")
    mine_rows: int = tunable(3, 0, 8, "rows of up to three mines")
    mines_kept: int = tunable(1, 0, 3, "a vulture keeps this many mines for fights")
