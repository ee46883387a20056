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


class ScoutingTuning(Schema):
    """The scouting worker's trips."""

    trip_frames: int = tunable(
        2400, 600, 6000, "the longest trip, for each place where the enemy may have started"
    )
    look_frames: int = tunable(900, 0, 5000, "how long the first scout circles the enemy's base")
    circle_px: int = tunable(290, 160, 480, "the radius of the scout's circle")
    caution_px: int = tunable(260, 0, 480, "the scout goes home when an armed enemy is this near")
    hurt_share: float = tunable(0.5, 0, 1, "the scout goes home below this share of its health")
