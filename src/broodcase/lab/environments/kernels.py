"""From actions to commands, and from units to observations, compiled by Numba.

In every game the own side has the first `own` columns of `units`, and the enemies have the rest.
Nothing here calls compiled code in another file, so Numba's own cache stays right.
"""

import numpy as np
from numba import njit

from broodcase.game.arrays import Bools, Floats, Ints, Records

CARRY_ON, HOLD, FIRST_MOVE, FIRST_ATTACK = 0, 1, 2, 10
MOVES = FIRST_ATTACK - FIRST_MOVE
OWN_FEATURES, OTHER_FEATURES = 6 + MOVES, 7  # each is followed by a one-hot type
ORDER_PX, FEELER_PX, SCALE_PX, SCALE_SPEED = 128, 48, 512, 16
TYPE_ROW = np.dtype(
    [
        ("index", "i4"),  # in the one-hot type
        ("sight_px", "i4"),
        ("per_life", "f4"),
        ("per_cooldown", "f4"),
        ("weight", "f4"),
        ("fires_burrowed", "?"),
        ("moves", "?"),
        ("flies", "?"),
        ("hits_ground", "?"),
        ("hits_air", "?"),
    ]
)

_ANGLES = np.arange(MOVES) * (2 * np.pi / MOVES)
_COMPASS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_ORDERS, _FEELERS = (np.rint(_COMPASS * px).astype(np.int32) for px in (ORDER_PX, FEELER_PX))
_compiled = njit(cache=True, error_model="numpy")


@_compiled
def to_commands(
    units: Records,
    own: int,
    actions: Ints,
    masks: Bools,
    first_ability: int,
    kinds: Ints,
    arena: Ints,
    rows: Ints,
) -> int:
    """Fill in `Batch.command`'s rows for holds, moves and attacks, whose types are `kinds`, and count them.

    The count is -1 if an action is out of range.
    """
    count = 0
    for game in range(actions.shape[0]):
        for agent in range(actions.shape[1]):
            action, unit, row = actions[game, agent], units[game, agent], rows[count]
            if not 0 <= action < masks.shape[2]:
                return -1
            if action == CARRY_ON or action >= first_ability or not masks[game, agent, action]:
                continue
            row[0], row[1], row[2], row[3] = game, kinds[0], agent, -1
            if action >= FIRST_ATTACK:
                row[1], row[3] = kinds[2], action - FIRST_ATTACK + (own if agent < own else 0)
                if row[3] == unit["order_target"]:  # ordering it again would restart the attack
                    continue
            elif action >= FIRST_MOVE:
                row[1] = kinds[1]
                row[4] = min(max(unit["x"] + _ORDERS[action - FIRST_MOVE, 0], arena[0]), arena[2])
                row[5] = min(max(unit["y"] + _ORDERS[action - FIRST_MOVE, 1], arena[1]), arena[3])
            count += 1
    return count


@_compiled
def observe(
    units: Records,
    own: int,
    types: Records,
    type_count: int,
    fits: Bools,
    goals: Ints,
    observations: Floats,
    masks: Bools,
    life: Floats,
) -> None:
    """Fill in the last three. `life` is each side's weighted total; `fits` is per walk cell."""
    games, agents, size = observations.shape
    columns = units.shape[1]
    per_x, per_y = np.float32(1 / (8 * fits.shape[0])), np.float32(1 / (8 * fits.shape[1]))
    per_px, per_speed = np.float32(1 / SCALE_PX), np.float32(1 / SCALE_SPEED)
    for game in range(games):
        life[game, 0] = life[game, 1] = 0
        for column in range(columns):
            unit = units[game, column]
            if unit["exists"]:
                life[game, int(column >= own)] += (unit["hp"] + unit["shields"]) * types[unit["type"]][
                    "weight"
                ]
        for agent in range(agents):
            unit, seen, mask = units[game, agent], observations[game, agent], masks[game, agent]
            for index in range(size):
                seen[index] = 0
            is_free = unit["exists"] and not (unit["is_loaded"] or unit["is_disabled"])
            moves = is_free and types[unit["type"]]["moves"] and not unit["is_burrowed"]
            for action in range(len(mask)):
                mask[action] = action == CARRY_ON or (moves and action < FIRST_ATTACK)
            if not unit["exists"]:
                continue
            kind, x, y = types[unit["type"]], unit["x"], unit["y"]
            fires = is_free and unit["is_burrowed"] == kind["fires_burrowed"]
            seen[0] = (unit["hp"] + unit["shields"]) * kind["per_life"]
            seen[1] = min(unit["ground_cooldown"] * kind["per_cooldown"], 1)
            seen[2], seen[3] = x * per_x, y * per_y
            if goals[game, 0] >= 0 and agent < own:
                seen[4], seen[5] = (goals[game, 0] - x) * per_x, (goals[game, 1] - y) * per_y
            for move in range(MOVES):
                i, j = (x + _FEELERS[move, 0]) >> 3, (y + _FEELERS[move, 1]) >> 3
                seen[6 + move] = 0 <= i < fits.shape[0] and 0 <= j < fits.shape[1] and fits[i, j]
            seen[OWN_FEATURES + kind["index"]] = 1

            first, allies = (0, own) if agent < own else (own, columns - own)
            at = OWN_FEATURES - OTHER_FEATURES
            for place in range(columns):  # its own side first
                column = first + place - (columns if first + place >= columns else 0)
                if column == agent:
                    continue
                at += OTHER_FEATURES + type_count
                other = units[game, column]
                dx, dy = other["x"] - x, other["y"] - y
                if not other["exists"] or dx * dx + dy * dy > kind["sight_px"] ** 2:
                    continue
                its = types[other["type"]]
                if place >= allies:
                    if not (other["is_seen"] and other["is_detected"]):
                        continue
                    mask[FIRST_ATTACK + place - allies] = fires and (
                        kind["hits_air"] if its["flies"] else kind["hits_ground"]
                    )
                seen[at], seen[at + 1], seen[at + 2] = 1, dx * per_px, dy * per_px
                seen[at + 3] = (other["hp"] + other["shields"]) * its["per_life"]
                seen[at + 4] = min(other["ground_cooldown"] * its["per_cooldown"], 1)
                seen[at + 5], seen[at + 6] = other["velocity_x"] * per_speed, other["velocity_y"] * per_speed
                seen[at + OTHER_FEATURES + its["index"]] = 1


@_compiled
def judge(
    rules: tuple[int, int, float],
    frames: Ints,
    reached: Ints,
    life: Floats,
    standing: Floats,
    rewards: Floats,
    terminated: Bools,
    truncated: Bools,
    over: Bools,
) -> None:
    """Fill in the last four. `standing` keeps each side's life at the start and the score.

    `rules` are the score (0 for margin, 1 for survival, 2 for targets), the frame limit, and the least life.
    """
    kind, frame_limit, least_life = rules
    for game in range(len(frames)):
        is_fresh = frames[game] == 0
        if is_fresh:
            standing[game, 0], standing[game, 1] = (
                max(life[game, 0], least_life),
                max(life[game, 1], least_life),
            )
        own_left, enemy_left = life[game, 0] / standing[game, 0], life[game, 1] / standing[game, 1]
        score = np.float32(
            own_left - enemy_left if kind == 0 else frames[game] if kind == 1 else reached[game]
        )
        rewards[game], standing[game, 2] = 0 if is_fresh else score - standing[game, 2], score
        terminated[game] = own_left == 0 or (kind == 0 and enemy_left == 0)
        truncated[game] = frames[game] >= frame_limit and not terminated[game]
        over[game] = terminated[game] or truncated[game]
