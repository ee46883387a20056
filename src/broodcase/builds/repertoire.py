"""What the bot knows how to use, sorted into the paper's five behaviors.

Supply is left to a rule. Cases that make anything else, as those from replays may, are never recalled.
"""

from enum import Enum

from broodcase.game.ids import Race
from broodcase.game.items import Item
from broodcase.game.names import item_named


class Behavior(Enum):
    """The paper's five kinds of thing to make. Each has its own recall method."""

    WORKER = "train worker"
    COMBAT = "train combat unit"
    TECH = "build tech building"
    PRODUCTION = "build production building"
    RESEARCH = "research upgrade"


_LEVELLED = (
    "protoss ground weapons, protoss ground armor, terran infantry weapons, terran infantry armor,"
    "terran vehicle weapons, terran vehicle plating, zerg melee attacks, zerg missile attacks, zerg carapace,"
    "zerg flyer attacks"
)
_NAMES = {
    Behavior.WORKER: "probe, scv, drone",
    Behavior.COMBAT: (
        "zealot, dragoon, dark templar, observer, marine, firebat, medic, vulture, tank, goliath,"
        "zergling, hydralisk, mutalisk"
    ),
    Behavior.TECH: (
        "cybernetics core, forge, robotics facility, observatory, citadel, templar archives,"
        "academy, engineering bay, armory, spawning pool, hydralisk den, evolution chamber, lair, spire"
    ),
    # Every building of which more than one is useful: makers, depots, refineries and defences.
    Behavior.PRODUCTION: (
        "nexus, gateway, assimilator, cannon,"
        "command center, barracks, factory, machine shop, comsat, refinery, bunker, turret,"
        "hatchery, extractor, creep colony, sunken, spore"
    ),
    Behavior.RESEARCH: (
        "singularity charge, leg enhancements, stim, u 238 shells, siege mode, ion thrusters,"
        "charon boosters, metabolic boost, grooved spines, muscular augments,"
        + ",".join(name + level for name in _LEVELLED.split(",") for level in ("", " 2", " 3"))
    ),
}
BEHAVIORS = {item_named(name): behavior for behavior, names in _NAMES.items() for name in names.split(",")}


def repertoire(race: Race, *behaviors: Behavior) -> list[Item]:
    return [item for item, behavior in BEHAVIORS.items() if item.race == race and behavior in behaviors]
