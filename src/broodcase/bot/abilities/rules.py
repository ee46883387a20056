"""A plain rule for each ability. Micro policies other than `learned` play by them, and so do scenarios."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.abilities.candidates import Uses
from broodcase.bot.abilities.table import Ability
from broodcase.config.tuning.units import AbilityTuning
from broodcase.game.arrays import Bools, Floats


@dataclass(frozen=True)
class AbilityRules:
    """`AbilityRules(tuning).values` is a policy for a `Chooser`."""

    tuning: AbilityTuning

    def values(self, ability: Ability, uses: Uses) -> Floats:
        tuning, gap_px = self.tuning, uses.gap_px
        match ability.name:
            case "stim":
                return _signs(self.stims(uses.is_firing, uses.life))
            case "siege":
                return _signs(np.where(uses.is_on, ~self.unsieges(gap_px), self.sieges(gap_px)))
            case "burrow":
                return _signs(np.where(uses.is_on, ~self.unburrows(gap_px), self.burrows(gap_px)))
            case "mines":
                # A ranged enemy would shoot the mine before it has dug in.
                all_melee = uses.longest_range_px < tuning.ranged_px
                return _signs(all_melee & self.has_time_to_mine(gap_px) & (uses.closing > 0))
            case "lift":  # no rule that was tried does as well as staying on the ground
                return never(ability, uses)
            case "swarm":
                is_ranged = uses.enemy_range_px >= tuning.ranged_px
                return (uses.own_worth * is_ranged - tuning.spell_worth).astype(np.float32)
            case _:
                least = tuning.irradiate_worth if ability.name == "irradiate" else tuning.spell_worth
                return (uses.enemy_worth - uses.own_worth - least).astype(np.float32)

    def stims(self, is_firing: Bools, hp: Floats) -> Bools:
        return is_firing & (hp >= self.tuning.stim_min_hp)

    def sieges(self, gap_px: Floats) -> Bools:
        return (self.tuning.siege_min_px < gap_px) & (gap_px < self.tuning.siege_max_px)

    def unsieges(self, gap_px: Floats) -> Bools:
        return gap_px > self.tuning.unsiege_px

    def burrows(self, gap_px: Floats) -> Bools:
        return gap_px <= self.tuning.burrow_px

    def unburrows(self, gap_px: Floats) -> Bools:
        return gap_px > self.tuning.unburrow_px

    def has_time_to_mine(self, gap_px: Floats) -> Bools:
        return gap_px > self.tuning.mine_min_px


def never(ability: Ability, uses: Uses) -> Floats:
    """The policy that uses nothing."""
    return np.full(len(uses.key), -1, np.float32)


def _signs(wanted: Bools) -> Floats:
    return np.where(wanted, 1, -1).astype(np.float32)
