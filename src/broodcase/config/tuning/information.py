"""Tunable numbers for finding out and remembering."""

from broodcase.config.loading import Schema
from broodcase.config.tuning.ranges import tunable


class IntelligenceTuning(Schema):
    """What is remembered of the enemy."""

    period_frames: int = tunable(12, 6, 48, "time between updates of what is known of units")
    survey_frames: int = tunable(48, 12, 240, "time between updates of bases, resources and upgrades")
    base_margin_tiles: int = tunable(7, 3, 12, "a building this near to a depot's site makes that base taken")
    burrowed_frames: int = tunable(1500, 0, 10_000, "a unit that burrowed is taken to be there for this long")
    fresh_frames: int = tunable(
        300, 48, 2000, "a mobile enemy is taken to stand where last seen for this long"
    )
    army_share: float = tunable(
        0.6, 0, 1, "the share of its income that an enemy is taken to put into its army"
    )
    doubt_frames: int = tunable(
        600,
        48,
        5000,
        "while an enemy's base is in sight, half of its unseen army is written off in this time",
    )


class ScoutingTuning(Schema):
    """The trips of scouts."""

    trip_frames: int = tunable(
        3600, 600, 6000, "the longest trip, for each place where the enemy may have started"
    )
    look_frames: int = tunable(1500, 0, 5000, "how long the first scout circles the enemy's base")
    circle_px: int = tunable(290, 160, 480, "the radius of the scout's circle")
    caution_px: int = tunable(260, 0, 480, "the scout goes home when an armed enemy is this near")
    hurt_share: float = tunable(0.5, 0, 1, "the scout goes home below this share of its health")
    zergling_share: float = tunable(0.3, 0.1, 1, "a zergling sets out after this share of again_after_frames")
    least_army: int = tunable(4, 1, 40, "an army of fewer units than this spares no zergling")
    overlord_frames: int = tunable(
        3600, 0, 6000, "the first overlord turns home then against Protoss, and in half that against Terran"
    )
    overlord_caution_px: int = tunable(160, 32, 400, "overlords keep this far outside an enemy's range")
