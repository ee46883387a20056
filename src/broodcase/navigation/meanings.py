"""What each shipped attribute measures, in words for the viewer. "It" is the unit that decides."""

from broodcase.navigation.influence import RING_FRAMES

_THREATS = {"danger": "all enemies'", "fire": "ranged enemies'", "blows": "melee enemies'"}

MEANINGS = {
    # The paper's.
    "ally map": "the damage that allies can deal in each cell around it",
    "enemy map": "the damage that enemies can deal in each cell around it",
    "accessibility map": "which cells around it are open",
    "unit type": "its own type",
    "last action": "the way that it last moved",
    "target cell": "the cell around it in which its goal lies",
    # The unit.
    "kind": "what sort of fighter it is",
    "handling": "how it moves and fires",
    "doing": "what it was doing",
    "stance": "what its squad is told to do",
    "cooldown": "frames until its weapon is ready",
    "idle": "frames for which its weapon has been ready",
    "health": "its share of full health",
    "speed": "its speed, in px a frame",
    "pace": "its mean speed over the last second",
    "goal distance": "px to its squad's goal",
    "off course": "the angle between its course and its goal",
    # It and the enemies.
    "matchup": "how the nearest threat compares with it",
    "range lead": "px by which it outranges the nearest threat",
    "speed edge": "its speed over the nearest threat's",
    "safety": "px outside the range of the nearest threat",
    "shortfall": "px that it lacks to have a target in range; below 0, it has one",
    "spare time": "frames that it could spend before its next shot would be late",
    "closing speed": "how fast the nearest threat comes at it",
    "enemy cooldown": "frames until the nearest threat can fire",
    "hunted": "how fast the enemies that aim at it would kill it",
    "hunters": "how many enemies aim at it",
    "outranged": "the share of the threat that comes from enemies whom it outranges",
    "odds": "the strength of its side over the enemy's, nearby",
    "frames to kill": "how long it would take to kill its best target",
    **dict.fromkeys(("danger", "danger here"), "the enemies' threat where it stands"),
    "danger around": "the mean threat over all its moves",
    "danger ahead": "the mean threat on the way to its goal",
    "best way out": "the threat along its safest move",
    "pack distance": "px to the pack, which is the middle of the enemies on the move",
    "pack to goal": "the angle between the moving enemies and its goal",
    "pack to open ground": "the angle between the moving enemies and open ground",
    "pack to course": "the angle between the moving enemies and its course",
    # It and its allies.
    "company": "how many allies are near",
    "allied range": "px by which its nearest allies outrange it",
    "vigour": "its share of full health, less that of its nearest allies",
    **dict.fromkeys(("lead", "front"), "px by which it stands nearer to the enemy than its allies"),
    "allies in range": "the share of its nearest allies that have a target in range",
    # The ground.
    "openness": "how far its ways are open, on average",
    "most clearance": "px from the nearest wall, along its most open move",
    "safe clearance": "px from the nearest wall, along its most open safe move",
    "room on course": "how far the way that it is going is open",
    "clearance on course": "px from the nearest wall, further along its course",
    # One move.
    **{
        f"{word} {ring + 1}{course}": f"{whose} threat after {frames:g} frames {way}"
        for word, whose in _THREATS.items()
        for ring, frames in enumerate(RING_FRAMES[:, 0].tolist())
        for course, way in (("", "of the move"), (" on course", "on its present course"))
    },
    "safer flank": "the lesser threat 45 degrees to either side of the move",
    "worse flank": "the greater threat 45 degrees to either side of the move",
    "room": "how far the way of the move is open",
    "flank room": "how far the way is open 45 degrees to either side of the move",
    "clearance": "px from the nearest wall, further along the move",
    "crowding": "how much allies stand in the way of the move",
    "elbow room": "px to the nearest ally, along the move",
    "angle": "which way the move leads, from the threat",
    "relief": "the danger after the move, over that here",
    "safety there": "px outside the enemies' range after the move",
    "shortfall there": "px that it would lack to have a target in range after the move",
    **{
        name: f"the angle between the move and {what}"
        for name, what in {
            "turn": "its course",
            "to drift": "its mean course over the last second",
            "to goal": "its goal",
            "to threat": "the nearest threat",
            "to target": "the nearest target",
            "to enemies": "the middle of the enemies",
            "to pack": "the middle of the enemies on the move",
            "to allies": "the middle of its allies",
            "to open ground": "open ground",
        }.items()
    },
    # One target.
    "target kind": "whether and how the target can hurt it",
    "present target": "whether it already aims at the target",
    "target hunts it": "whether the target aims at it",
    "hits left": "its hits that would kill the target, after the shots on their way",
    "target health": "the target's share of full health, after the shots on their way",
    "worth": "how good the target is, against the best one in reach",
    "harm": "the target's damage for its health, against the most harmful one's",
    "allied hits": "the hits that allies have booked on the target",
    "reachers": "how many allies can reach the target, against the most for any target",
    "target shortfall": "px that it lacks to have the target in range",
    "detour": "px by which the target is further than the nearest one",
    "delay": "frames by which going for the target would put off its next shot",
    "target speed": "how fast the target moves away",
    "swing": "how far it must turn from its present target; 1 is not at all",
}
