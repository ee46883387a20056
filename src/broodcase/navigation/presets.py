"""The Q-learners that ship: the paper's, the default for units that only move, and one for fights.

The default for fights is in `fighting.preset`.
"""

from broodcase.navigation.settings import Facet, Reward, Settings

# These weigh four times as much, so that the nearest case is from the same kind of fight if there is one.
_DECISIVE = ("stance", "kind", "matchup")


def paper(enemies: bool, targets: bool, weights: dict[str, float] | None = None) -> Settings:
    """Wender and Watson's learner. Without `weights`, each subgoal is compared by its own attribute alone."""
    weights = weights or {"enemy map": float(enemies), "target cell": float(targets or not enemies)}
    return Settings(
        facets=(Facet("moves", weights),),
        reward=Reward(damage_taken=float(enemies), progress=float(targets), time=float(targets)),
        directions=4,
        period_frames=1,
        step_px=32,
        threshold=0.8 if enemies and targets else 0.75,
        retention=1,
        warm_start=False,
        discount=0.3,
        discount_frames=0,
        trace=0,
        rate=0.05,
        final_rate_share=1,
        batch_steps=1,
        blocked_value=-50,
        exploration="epsilon-greedy",
        epsilon=(0.9, 0),
        temperature=(25, 1),
    )


def facets(solves: str, *lists: str, within: tuple[str, ...] = ()) -> tuple[Facet, ...]:
    """A facet for each list of attributes, written with commas. Those in `within` are added to each."""
    return tuple(
        Facet(solves, {name: 4 if name in _DECISIVE else 1 for name in (*within, *names.split(", "))})
        for names in lists
    )


def navigating(targets: bool) -> Settings:
    moves = facets(
        "faced move",
        "fire 1",
        "fire 2",
        "fire 3",
        "fire 4",
        "blows 1",
        "blows 2",
        "blows 3",
        "blows 4",
        "to drift",
        "to drift, pace",
        "to pack, pack distance",
        "to open ground, pack to open ground, most clearance",
        "safer flank, worse flank",
        "room, flank room",
        "clearance",
        "clearance, danger around",
        "to pack, pack to open ground, most clearance",
        "turn, speed",
        "to enemies, danger around",
        "to threat, safety",
        "fire 1, fire 2, fire 3",
        "room, danger 3, safer flank, danger around",
    )
    situations = facets(
        "situation",
        "danger here, best way out",
        "danger around, safe clearance",
        "clearance on course, most clearance",
        "safety, closing speed",
        "pace, pack distance, pack to course",
        "pack to open ground, most clearance, pack distance",
        "danger 1 on course, danger 3 on course",
        "danger 2 on course, danger 4 on course",
        "fire 1 on course, fire 3 on course",
        "room on course, danger around, best way out",
    )
    if targets:
        moves += facets(
            "faced move",
            "to goal",
            "to goal, goal distance",
            "to goal, danger around",
            "to goal, pack to goal, pack distance",
            "to pack, pack to goal",
            "to goal, pace",
        )
        situations += facets(
            "situation",
            "off course",
            "pack to goal, pack distance, goal distance",
            "goal distance, off course, danger ahead",
        )
    return Settings(
        facets=moves + situations,
        reward=Reward(damage_taken=0.4, death=0.5, progress=0.02 * targets, exposure=0.25),
        period_frames=8,
        discount=0.97,
        trace=0.8,
        rate=0.0025,
        final_rate_share=0.04,
        batch_steps=2048,
        replays=2,
        temperature=(0.25, 0.08),
    )


def stepwise() -> Settings:
    """Q-learning for units that fight, each by its own reward. Most facets keep the kinds of fight apart."""
    moves = facets(
        "faced move",
        "kind, matchup, danger 1",
        "kind, matchup, turn",
        "matchup, room, hunted",
        "matchup, crowding, hunted",
        "matchup, flank room, to open ground, hunted",
        "stance, to goal, goal distance",
    ) + facets(
        "faced move",
        "to target",
        "to threat",
        "danger 2, hunted",
        "danger 4, fire 3",
        "to drift, hunted",
        "to enemies, hunted, health",
        "to allies",
        "cooldown, to target, shortfall",
        "to threat, safety, hunted",
        "danger 3, health, cooldown",
        within=_DECISIVE,
    )
    attacks = facets("attacks", "stance, kind, goal distance") + facets(
        "attacks",
        "doing",
        "cooldown",
        "shortfall",
        "hunted, health",
        "cooldown, shortfall, doing",
        "cooldown, safety, hunted",
        "odds, company, lead",
        "doing, frames to kill, company",
        within=_DECISIVE,
    )
    situations = facets("situation", "stance, goal distance, off course") + facets(
        "situation",
        "cooldown",
        "cooldown, shortfall, doing",
        "safety, hunted, doing",
        "odds, company, frames to kill",
        "danger here, health, hunted",
        "danger 1 on course, danger 3 on course",
        "best way out, closing speed",
        within=_DECISIVE,
    )
    reward = Reward(
        damage_taken=0.1,
        damage_dealt=1,
        death=0.25,
        kill=0.15,
        frailty=0.45,
        progress=0.1,
        hesitation=0.035,
        exposure=0.02,
        caution=25,
        team=1.2,
    )
    return Settings(
        facets=moves + attacks + situations,
        reward=reward,
        period_frames=6,
        sight_px=320,
        advance_value=1,
        discount=0.965,
        trace=0.6,
        rate=0.015,
        situation_rate=0.1,
        final_rate_share=0.2,
        settling_visits=300,
        batch_steps=3072,
        replays=2,
        temperature=(2, 0.3),
    )
