"""The actions and features that an environment has only if its units have abilities."""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.lab.training.abilities import ActionAim, ScenarioAbilities, command_rows, targets

STATUS_FEATURES = 6
_PRIVATE_FEATURES = 2  # the first of them, which a unit's opponents cannot see
_MOST_ENERGY, _MOST_AMMO = 250, 10


def status_features(units: Records) -> Floats:
    """[game, column, feature]: energy, ammunition, and whether it is burrowed, cloaked, stimmed or aboard."""
    flags = (units[name] for name in ("is_burrowed", "is_cloaked", "is_stimmed", "is_loaded"))
    features = units["energy"] / _MOST_ENERGY, units["ammo"] / _MOST_AMMO, *flags
    return np.stack(features, axis=2, dtype=np.float32)


class AbilityActions:
    """Numbers the agents' abilities as actions from `first` on, masks them, and turns them into commands.

    An ability with a target has an action for each place among the enemies, or among the allies.
    """

    def __init__(self, abilities: ScenarioAbilities, own: int, enemies: int, agents: int, first: int) -> None:
        self.abilities, self.first = abilities, first
        sides = range(own), range(own, own + enemies)
        is_enemy = np.arange(agents) >= own
        # [agent, other]: the columns that an observation describes after the agent itself
        self._others = np.array(
            [
                [column for column in (*sides[side], *sides[1 - side]) if column != agent]
                for agent, side in enumerate(is_enemy.astype(int).tolist())
            ],
            np.intp,
        )
        self._is_hostile = (self._others >= own) != is_enemy[:, None]
        self.names: list[str] = []
        self._actions: list[slice] = []
        self._aims: list[Ints] = []  # for each ability, [agent, action]: the target's column, or -1
        for ability in abilities.all:
            aims = np.full((agents, 1), -1)
            if ability.aim is not ActionAim.SELF:
                aims = _padded([sides[int(each) ^ (ability.aim is ActionAim.ENEMY)] for each in is_enemy])
            names = [f"{ability.name}: {ability.aim.value} {place}" for place in range(aims.shape[1])]
            self._actions.append(slice(first + len(self.names), first + len(self.names) + len(names)))
            self.names += [ability.name] if ability.aim is ActionAim.SELF else names
            self._aims.append(aims)

    def observe(self, units: Records, in_sight: Bools, features: Floats, masks: Bools) -> None:
        """Fill in the last two. `in_sight` is [game, agent, other], in the order of an observation."""
        status, (games, agents, _) = status_features(units), in_sight.shape
        others = status[:, self._others] * in_sight[..., None]
        others[:, self._is_hostile, :_PRIVATE_FEATURES] = 0
        features[..., :STATUS_FEATURES] = status[:, :agents]
        features[..., STATUS_FEATURES:] = others.reshape(games, agents, -1)

        sees = np.zeros((games, agents, units.shape[1] + 1), np.bool_)  # nobody is seen in column -1
        sees[:, np.arange(agents)[:, None], self._others] = in_sight
        for (ability, can), actions, aims in zip(
            self.abilities.usable(units), self._actions, self._aims, strict=True
        ):
            game, user = np.nonzero(can[:, :agents])
            if ability.aim is ActionAim.SELF:
                masks[game, user, actions] = True
            else:
                offered = sees[game, user]
                offered[:, :-1] &= targets(ability, units, game, user)
                masks[game, user, actions] = np.take_along_axis(offered, aims[user], axis=1)

    def commands(self, units: Records, actions: Ints, masks: Bools) -> Ints:
        """Rows for `Batch.command`, from the actions that are abilities and are not masked out."""
        is_open = np.take_along_axis(masks, actions[..., None], axis=2)[..., 0]
        rows = []
        for ability, its, aims in zip(self.abilities.all, self._actions, self._aims, strict=True):
            game, user = np.nonzero(is_open & (its.start <= actions) & (actions < its.stop))
            aimed, at = aims[user, actions[game, user] - its.start], units[game, user]
            rows.append(command_rows(ability, game, user, aimed, at["x"], at["y"]))
        return np.concatenate(rows)


def _padded(rows: Sequence[range]) -> Ints:
    width = max(map(len, rows))
    return np.array([[*row, *[-1] * (width - len(row))] for row in rows], np.intp)
