"""A bot in a staged match, against an enemy that the test moves itself."""

from broodcase.bot.bot import Bot
from broodcase.config.bot import BotConfig, load_config, scripted
from broodcase.engine.match import Match
from broodcase.game import commands
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race
from broodcase.game.names import unit_named
from broodcase.game.terrain import analyse
from broodcase.lab.maps import load_map
from broodcase.lab.match import run_bots

BOT, ENEMY = 0, 1
# For a test that needs its army to set out, whatever size the league has tuned the bot to wait for.
ATTACKS_AT_36 = {"tactics": {"min_attack_supply": 36}}


class Stage:
    """The default bot, or one that follows `build`. The enemy sees everything."""

    def __init__(
        self, build=None, enemy_race=Race.Zerg, map_name="close", seed=1, settings=None, **bot_options
    ):
        self.map = load_map(map_name)
        self.terrain = analyse(self.map)
        config = scripted(build) if build else load_config()
        config = BotConfig.model_validate(dict(config) | (settings or {}))
        self.match = Match(
            self.map, (config.race, enemy_race), seed, fog=(True, False), starts=self.map.starts[:2]
        )
        self.bot = Bot(config, seed, **bot_options)
        self.home, self.enemy_home = (self.terrain.base_at(tile) for tile in self.map.starts[:2])
        self.natural = self.terrain.natural_of(self.home)

    def spawn(self, player, name, place, count=1):
        return [self.match.spawn(unit_named(name), player, *place) for _ in range(count)]

    def put_building(self, player, name, tile):
        return self.spawn(player, name, centre_of(unit_named(name), tile))[0]

    def units(self, player, name=None):
        view = self.match.frame(ENEMY)
        units = view.mine if player == ENEMY else view.enemy
        return units.of_type(unit_named(name)) if name else units

    def squad(self, name):
        return self.bot.board.squad(name)

    def raid(self, attackers):
        """Send these units, when idle, at the bot's nearest worker."""
        own, victims = self.units(ENEMY), self.units(BOT).workers
        idle = own[own.has_id(attackers)].idle.values("id", "x", "y") if len(victims) else ()
        orders = [commands.attack_move(unit, *victims.nearest_to(x, y).centre()) for unit, x, y in idle]
        self.match.command(ENEMY, orders)

    def play(self, frames, until=lambda: False, each=lambda: None):
        """Whether `until` came true within so many frames."""
        end = self.match.number + frames
        while self.match.number < end and not self.match.over and not until():
            each()
            run_bots(self.match, [self.bot], self.match.number + 24)
        assert self.bot.summary()["errors"] == 0
        return until()

    def repels(self, attackers, frames):
        return self.play(
            frames, lambda: not self.units(ENEMY).has_id(attackers).any(), lambda: self.raid(attackers)
        )
