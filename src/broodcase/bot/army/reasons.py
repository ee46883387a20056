"""Why a squad does what it does, in words, for whoever records the match."""

from broodcase.bot.army.squad import Activity, Squad
from broodcase.game.decisions import SquadDecision
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases

_REASONS = {
    Activity.WAITING: "It waits where its job has put it.",
    Activity.ADVANCING: "It makes for the goal of its job.",
    Activity.REGROUPING: "Its foremost units wait for those behind.",
    Activity.FIGHTING: "It has met the enemy, but its job keeps it where it is.",
    Activity.CORNERED: "The enemy has reached the place that it would retreat to, so it must fight.",
    Activity.RAIDING: "Enemy workers are within its reach.",
    Activity.FLEEING: "The defenders are too strong for it.",
    Activity.FOLLOWING: "It stays with the squad that it serves.",
    Activity.SEARCHING: "It looks for the enemy where it has not been lately.",
}
_DOING = {Stance.ENGAGE: "engaging", Stance.HOLD: "holding", Stance.RETREAT: "retreating"}


def explain(squad: Squad, cases: TacticalCases) -> SquadDecision:
    directive = squad.directive
    reason, values = _REASONS.get(directive.activity, ""), {}
    if directive.situation is not None:
        compared = cases.stance_values(directive.situation)
        best = Stance(int(compared.argmax()))
        values = {stance.name.lower(): compared.item(stance) for stance in Stance}
        overruled = f", but its job has it {_DOING[directive.stance]}" * (directive.stance != best)
        reason = f"It has met the enemy. The tactical cases value {_DOING[best]} most{overruled}."
    return SquadDecision(
        name=squad.job.name,
        job=type(squad.job).__name__,
        units=squad.ids,
        activity=str(directive.activity),
        stance=directive.stance.name.lower(),
        goal=directive.goal,
        reason=directive.reason or reason,
        odds=directive.odds,
        stance_values=values,
    )
