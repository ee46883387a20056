"""The learners that ship: the paper's, and the default for units that only move and for units that fight."""

from broodcase.navigation.settings import Facet, Reward, Settings, Solves

_DECISIVE = (
    "stance",
    "kind",
    "matchup",
)  # better a case from another distance than from another kind of fight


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


def _facets(solves: Solves, *lists: str) -> tuple[Facet, ...]:
    return tuple(
        Facet(solves, {name: 4 if name in _DECISIVE else 1 for name in names.split(", ")}) for names in lists
    )


def navigating(targets: bool) -> Settings:
    moves = _facets(
        "faced move",
        "danger 1",
        "danger 2",
        "danger 3",
        "danger 4",
        "fire 2, fire 4",
        "fire 1, fire 3",
        "safer flank, worse flank",
        "room, flank room",
        "turn, speed",
        "to enemies, danger around",
        "to open ground, danger around",
        "to threat, safety",
        "danger 1, danger 2, danger 3, danger 4",
        "room, danger 3, safer flank, danger around",
    )
    situations = _facets(
        "situation",
        "danger here, best way out",
        "danger around, openness",
        "safety, closing speed",
        "danger 1 on course, danger 3 on course",
        "danger 2 on course, danger 4 on course",
        "room on course, danger around, best way out",
    )
    if targets:
        moves += _facets("faced move", "to goal", "to goal, goal distance", "to goal, danger around")
        situations += _facets("situation", "off course", "goal distance, off course, danger ahead")
    return Settings(
        facets=moves + situations,
        reward=Reward(damage_taken=0.1, death=1, progress=0.02 * targets, exposure=0.5),
        temperature=(0.3, 0.1),
        discount=0.9,
        trace=0.5,
        rate=0.003,
        batch_steps=1024,
        commit_frames=6,
    )


def fighting() -> Settings:
    moves = _facets(
        "faced move",
        "kind, matchup, to target",
        "kind, matchup, to threat",
        "kind, danger 1",
        "kind, danger 2, hunted",
        "kind, danger 4, fire 3",
        "kind, turn",
        "room, hunted",
        "crowding, hunted",
        "kind, to allies",
        "stance, to goal, goal distance",
        "kind, matchup, cooldown, to target, shortfall",
        "kind, matchup, to threat, safety, hunted",
        "kind, danger 3, health, cooldown",
        "flank room, to open ground, hunted",
    )
    attacks = _facets(
        "attacks",
        "kind, doing",
        "kind, matchup, cooldown",
        "kind, matchup, shortfall",
        "kind, matchup, hunted, health",
        "stance, kind, goal distance",
        "kind, matchup, cooldown, shortfall, doing",
        "kind, matchup, cooldown, safety, hunted",
        "kind, matchup, odds, company, lead",
        "kind, doing, frames to kill, company",
        "kind, danger here, best way out, cooldown",
    )
    situations = _facets(
        "situation",
        "kind, matchup, cooldown",
        "stance, goal distance, off course",
        "kind, matchup, cooldown, shortfall, doing",
        "kind, matchup, safety, hunted, doing",
        "kind, matchup, odds, company, frames to kill",
        "kind, danger here, health, hunted",
        "kind, danger 1 on course, danger 3 on course, doing",
        "kind, best way out, openness, closing speed",
    )
    return Settings(
        facets=moves + attacks + situations,
        reward=Reward(damage_taken=0.4, damage_dealt=1, death=0.3, kill=0.2, progress=0.1, team=1.5),
        commit_frames=6,
        advance_value=1,
        sight_px=320,
        discount=0.96,
        trace=0.7,
        rate=0.002,
        batch_steps=4096,
        temperature=(0.7, 0.2),
    )
