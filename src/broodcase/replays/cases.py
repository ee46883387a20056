"""Build-order cases from the recovered build orders of a duel."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple

from broodcase.builds import item_counts
from broodcase.builds.cases import REPLAY_LINE, BuildCases, BuildChoice, Game, GameState
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.map import TILE_PX
from broodcase.game.tables import RACES
from broodcase.replays.recovery import BuildOrder, recover
from broodcase.replays.rep import Participant, Replay

SCOUTING_FRAMES = 1000  # a replay does not tell what was seen: a building counts as seen when it is this old
DETOUR = 1.3  # of a path between two bases over the straight line
USUAL_DISTANCE_PX = 4000
LINE_BUILDINGS = 3


class Wanted(NamedTuple):
    """Whose build orders become cases. None stands for any."""

    race: Race | None = None
    matchup: tuple[Race, Race] | None = None  # in either order
    winners_only: bool = True
    players: tuple[str, ...] = ()  # names as `is_named` takes them; none for anyone

    def takes(self, player: Participant) -> bool:
        """Whether the player has the wanted race and one of the wanted names."""
        is_listed = not self.players or any(is_named(player.name, pattern) for pattern in self.players)
        return is_listed and self.race in (None, player.race)

    def may_be_among(self, players: Sequence[Participant]) -> bool:
        """Whether a game with this lobby could give any cases."""
        return any(map(self.takes, players)) and set(self.matchup or ()) <= {each.race for each in players}


def is_named(name: str, pattern: str) -> bool:
    """Letter case is ignored, and `*` stands for any text. All else stands for itself, as clan tags need.

    >>> is_named("By.Flash", "*flash"), is_named("[Oops]Reach", "[oops]reach"), is_named("Flashy", "flash")
    (True, True, False)
    """
    literal = pattern.strip().casefold().replace("[", "[[]").replace("?", "[?]")
    return fnmatchcase(name.strip().casefold(), literal)


def matchup_named(name: str) -> tuple[Race, Race]:
    """
    >>> matchup_named("pVz")
    (<Race.Protoss: 2>, <Race.Zerg: 0>)
    """
    races = {race.name[0].lower(): race for race in RACES}
    first, _, second = name.strip().lower().partition("v")
    if first not in races or second not in races:
        raise InputError(f"unknown matchup {name[:100]!r}; write it as PvT, TvZ or ZvZ")
    return races[first], races[second]


def draw_cases(replay: Replay, wanted: Wanted) -> BuildCases:
    """A game for each wanted player of a duel. A replay whose commands cannot all be read is refused."""
    if replay.warning:
        raise InputError(replay.warning)
    players = replay.contestants
    races = sorted(player.race for player in players)
    if not replay.is_duel or races != sorted(wanted.matchup or races):
        return BuildCases()
    order_of = cache(partial(recover, replay))  # recovery is most of the work, and may not be needed
    games = []
    for own, enemy in permutations(players):
        won = None if replay.winner is None else replay.winner == own
        if wanted.takes(own) and (won or not wanted.winners_only):
            decisions = _decisions(order_of(own), own.race, order_of(enemy), enemy.race)
            games.append(BuildCases.of_game(Game(own.race, enemy.race, won, _line(order_of(own))), decisions))
    return BuildCases.merge(games)


def _decisions(order: BuildOrder, race: Race, enemy_order: BuildOrder, enemy_race: Race) -> list[BuildChoice]:
    distance_px = USUAL_DISTANCE_PX
    if order.home and enemy_order.home:
        distance_px = int(math.dist(order.home, enemy_order.home) * TILE_PX * DETOUR)
    unseen = [made for made in reversed(enemy_order.made) if made.item.is_building]
    own, enemy = item_counts.starting(race), item_counts.starting(enemy_race)
    decisions = []
    for frame, item in order.made:
        while unseen and unseen[-1].frame + SCOUTING_FRAMES <= frame:
            enemy = item_counts.after(enemy, unseen.pop().item)
        if not item.is_supply:
            decisions.append(BuildChoice(frame, GameState(own, enemy, enemy_race, distance_px), item))
        own = item_counts.after(own, item)
    return decisions


def _line(order: BuildOrder) -> str:
    buildings = [made.item for made in order.made if made.item.is_building and not made.item.is_supply]
    return REPLAY_LINE + ", ".join(item.name for item in buildings[:LINE_BUILDINGS])
