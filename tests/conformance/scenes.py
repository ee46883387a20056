"""Short games on the embedded engine that, between them, give every rule a case."""

from collections import defaultdict

from broodcase.config.maps import MapConfig, generate
from broodcase.engine.match import Match
from broodcase.game.commands import Command, attack, build, gather, make, move
from broodcase.game.geometry import centre_of
from broodcase.game.ids import CommandType, Race, UnitType
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.names import item_named
from broodcase.game.tables import RACES, UNITS
from tests.conformance.inspector import Inspector
from tests.conformance.rules import RULES

MAP = MapConfig(size=(64, 48), symmetry="half_turn", bases=[{"at": (10, 10), "start": True}])


class Stage:
    """A match in which player 0 is directed, and the frames of both players are inspected."""

    def __init__(self, race, enemy_race):
        game_map = generate(MAP)
        self.match = Match(game_map, (race, enemy_race), starts=game_map.starts)
        self.race, self.start = race, game_map.starts[0]
        self.home, self.away = (Point(*centre_of(RACES[race].depot, start)) for start in game_map.starts)
        self._orders = [defaultdict(list), defaultdict(list)]
        self.inspectors = [Inspector(RULES, orders) for orders in self._orders]
        self._look()
        self.match.set_money(0, 2000, 2000)
        self.play(2)

    def play(self, frames, *commands, player=0):
        self._orders[player][self.match.number] += commands
        self.match.command(player, commands)
        for _ in range(frames):
            self.match.step()
            self._look()

    def _look(self):
        self.frames = [self.match.frame(player) for player in (0, 1)]
        for inspector, frame in zip(self.inspectors, self.frames, strict=True):
            inspector.step(frame)

    def own(self, kind, player=0):
        return self.frames[player].mine.of_type(kind).id.tolist()

    def worker(self):
        return self.own(RACES[self.race].worker)[0]

    def site(self, east, south):
        return Tile(self.start.x + east, self.start.y + south)

    def spawn(self, kind, east, south, player=0):
        unit = self.match.spawn(kind, player, *centre_of(kind, self.site(east, south)))
        self.play(1)
        return unit

    def start_refinery(self):
        geysers = self.frames[0].neutral.of_type(UnitType.Resource_Vespene_Geyser)
        tile = Tile(int(geysers.x[0]) // TILE_PX - 2, int(geysers.y[0]) // TILE_PX - 1)
        self.play(160, build(self.worker(), RACES[self.race].refinery, tile))
        return self.own(RACES[self.race].refinery)[0]


def gas(race):
    """A refinery is started, cancelled, built again and worked."""
    stage = Stage(race, Race.Terran)
    stage.play(10, Command(CommandType.Cancel_Construction, stage.start_refinery()))
    refinery = stage.start_refinery()
    stage.play(UNITS.build_frames[RACES[race].refinery] + 80)
    stage.play(200, gather(stage.worker(), refinery))
    return stage


def training(race):
    """A worker is trained, and another builds."""
    stage, types = Stage(race, Race.Zerg), RACES[race]
    train = make(stage.own(types.depot)[0], item_named(types.worker.name))
    stage.play(320, train, build(stage.worker(), types.supply, stage.site(6, 5)))
    return stage


def morphs():
    stage = Stage(Race.Zerg, Race.Protoss)
    stage.spawn(UnitType.Zerg_Spawning_Pool, 5, 4)
    first, second, _ = stage.own(UnitType.Zerg_Larva)
    stage.play(10, make(first, item_named("drone")))
    stage.play(10, make(second, item_named("zergling")))
    stage.play(10, make(stage.own(UnitType.Zerg_Hatchery)[0], item_named("lair")))
    stage.play(460, build(stage.worker(), UnitType.Zerg_Creep_Colony, stage.site(5, 1)))
    return stage


def siege():
    stage = Stage(Race.Terran, Race.Zerg)
    stage.match.grant(0, [item_named("siege_mode")])
    tank = stage.spawn(UnitType.Terran_Siege_Tank_Tank_Mode, 8, 8)
    stage.play(100, Command(CommandType.Siege, tank))
    return stage


def scouting():
    """A wraith finds the enemy's eggs, leaves and comes back, while a dark templar kills a worker at home."""
    stage = Stage(Race.Terran, Race.Zerg)
    stage.play(5, make(stage.own(UnitType.Zerg_Larva, 1)[0], item_named("drone")), player=1)
    scout = stage.spawn(UnitType.Terran_Wraith, 24, 20)
    templar = stage.spawn(UnitType.Protoss_Dark_Templar, 6, 6, player=1)
    stage.play(5, attack(templar, stage.worker()), player=1)
    for goal in stage.away, stage.home, stage.away:
        stage.play(130, move(scout, *goal))
    return stage


def play_all():
    stages = [*map(gas, RACES), *map(training, (Race.Terran, Race.Protoss)), morphs(), siege(), scouting()]
    return [inspector for stage in stages for inspector in stage.inspectors]
