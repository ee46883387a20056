"""The default learner for fights: its facets, its reward and its rates."""

from broodcase.navigation.fighting.formations import FORMATION
from broodcase.navigation.presets import facets
from broodcase.navigation.settings import Facet, Reward, Settings


def fighting() -> Settings:
    """Coarse facets learn within a few games and hold for all fights; finer ones correct them."""
    attacks = facets(
        "attack",
        "stance, kind, matchup, company",
        "stance, goal distance, cooldown",
        "worth, present target",
        "hits left, present target",
        "hits left, delay, handling",
        "detour, handling",
        "target shortfall, cooldown, present target",
        "target shortfall, handling, matchup",
        "allied hits, reachers",
        "target health, harm, target kind",
        "swing, handling, present target",
        "target speed, target hunts it, delay",
        "detour, idle, present target",
        "worth, detour, company",
        "target kind, detour, handling, matchup",
        "kiting, detour, target hunts it",
    )
    steps = facets(
        "step",
        "stance, kind, matchup, company",
        "cooldown, matchup",
        "cooldown, handling, matchup",
        "cooldown, safety, matchup",
        "cooldown, doing, handling",
        "cooldown, safety, speed edge, hunters",
        "spare time, range lead, speed edge",
        "spare time, range lead, handling",
        "hunted, vigour",
        "hunted, health, matchup",
        "hunted, handling, matchup, company",
        "hunters, vigour, doing, handling",
        "doing, safety, closing speed",
        "danger, health, front",
        "front, allies in range, shortfall",
        "odds, allies in range, matchup",
        "enemy cooldown, safety, hunters",
        "idle, shortfall, doing",
        "cooldown, outranged, handling, hunters",
        "angle",
        "angle, handling, matchup, allies in range",
        "angle, cooldown, matchup",
        "angle, shortfall, allies in range",
        "angle, hunters, handling",
        "angle, safety, front",
        "relief, hunted, vigour",
        "safety there, cooldown, matchup",
        "shortfall there, spare time",
        "room, clearance",
        "elbow room, handling, allies in range",
        "to allies, hunters, matchup",
        "to goal, stance, goal distance",
        "turn, doing, handling",
        "kiting, handling, company",
        "kiting, cooldown, handling",
        "kiting, safety, hunters",
        "kiting, spare time, safety",
        "kiting, doing, hunters, health",
        "kiting, angle, elbow room",
        "kiting, safety there, hunters",
    )
    others = (
        "stance, goal distance, shortfall",
        "handling, doing, shortfall",
        "shortfall, allies in range, front",
        "matchup, closing speed, safety",
        "cooldown, handling, idle",
        "handling, matchup, allies in range, front",
        "handling, allied range, outranged, allies in range",
    )
    return Settings(
        facets=attacks + steps + facets("advance", *others) + facets("stand", *others) + _formations(),
        reward=Reward(damage_taken=1, damage_dealt=1, death=0.25, kill=0.25, progress=0.1, time=3e-5),
        period_frames=6,
        rate=0.7,
        final_rate_share=0.15,
        teachers=("full-micro",) * 7 + ("arc",),
        imitation_decisions=600_000,
        perturbation=(1.8, 1.1),
    )


def _formations() -> tuple[Facet, ...]:
    """Each part of a formation has facets of its own, so that every fight teaches something about each."""
    for_all = (
        "army melee",
        "army depth",
        "army size, sighted",
        "army flyers, army mix",
        "army range lead, army melee",
        "gap",
        "enemy reload",
    )
    by_part = {
        "forms up": (*for_all, "army width, sighted"),
        "spacing": (*for_all, "army width, sighted", "motion, sighted", "enemy splash", "army clearance"),
        "motion": (*for_all, "army width, sighted", "army speed edge, enemy melee", "enemy approach"),
        "ranks": ("army melee, sighted", "army depth", "army mix, army range lead", "army range"),
        "release": for_all,
    }
    return tuple(
        Facet(FORMATION, {part: 4} | dict.fromkeys(names.split(", "), 1))
        for part, lists in by_part.items()
        for names in lists
    )
