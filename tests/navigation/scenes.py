"""Sights made by hand."""

from pathlib import Path

import numpy as np

from broodcase.game.names import unit_named
from broodcase.game.threats import IS_THREAT, MAX_LIFE, THREATS
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.memory import UnitMemory
from broodcase.navigation.sight import Side, Sight, Walkability
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import Actors

KITING_V1 = Path(__file__).parent / "kiting-v1.npz"  # release 0b908d3 trained it on 4-dragoons-v-6-zealots
KEYS = 64
FIRST_ENEMY = 32
OPEN = Walkability(np.ones((256, 256), bool))


def side(units, first_key, **columns):
    """Units are (name, x, y)."""
    types = np.array([unit_named(name) for name, _, _ in units])
    x, y = np.array([unit[1:] for unit in units], np.float32).T
    everyone = np.ones(len(units), bool)
    whole = Side(
        key=first_key + np.arange(len(units)),
        type=types,
        x=x,
        y=y,
        life=MAX_LIFE[types],
        cooldown=np.zeros(len(units), int),
        target=np.full(len(units), -1),
        range_px=THREATS.range_px[types],
        visible=everyone,
        armed=IS_THREAT[types],
        targetable=everyone,
    )
    return Side(*(np.array(column)[None] for column in whole._replace(**columns)))


def sight(own, enemies, frame=0, goal=(1500, 1000), stance=Stance.ENGAGE, dead=(), ground=OPEN):
    own = own if isinstance(own, Side) else side(own, 0)
    enemies = enemies if isinstance(enemies, Side) else side(enemies, FIRST_ENEMY)
    goal_x, goal_y = (np.full(own.x.shape, at, np.float32) for at in goal)
    stances = np.full(own.x.shape, stance)
    return Sight(frame, own, enemies, own.life > 0, stances, goal_x, goal_y, np.array(dead, int), ground, 3)


def maps_of(settings, *sights):
    """The maps of the last of these sights."""
    memory = UnitMemory(KEYS)
    for seen in sights:
        memory.see(seen)
        memory.shots.see(seen)
    return InfluenceMaps(Actors(seen, memory, np.flatnonzero(seen.steerable), settings.directions), settings)
