"""What changes in the course of a game: its units, bullets and players."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from broodcase.engine.rules.map_data import Ground
from broodcase.engine.rules.output import BatchRow
from broodcase.engine.rules.type_data import (
    STATUSES,
    TECH_TYPES,
    UNIT_TYPES,
    UPGRADE_TYPES,
    Item,
    Kind,
    Spell,
    Weapon,
)
from broodcase.engine.structs import Bytes, Int32s, Int64s, Refs, Struct, Table
from broodcase.game.units import QUEUE_SLOTS

ONE = 256  # of a pixel or a hit point
NEUTRAL = 2  # the owner after players 0 and 1
NEUTRAL_ID = 11  # what BWAPI calls that owner
THINK_FRAMES = 9  # most orders are looked at only this often
SCAN_FRAMES = 15  # and look for a target, or follow one that moves, only this often
FOREVER = 2**30  # as a frame
PATH_POINTS = 16
CROWD_SIDE = 32  # cells in the collision grid, which wraps round
OWN_SUPPLY, SUPPLY_POOLS = 3, 4  # the pools before a player's own are those of the races that it captures
NO_REGION = -1
MAX_QUEUED_ORDERS, MAX_SPORES, MAX_SPINE_VICTIMS = 16, 9, 16


class Gait(IntEnum):
    """What a unit's legs are doing, whatever its order."""

    STILL = 0
    SETTLE = 1  # braking, or turning on the spot
    FLY = 2
    START = 3  # about to plan a path
    FACE = 4  # turning to a new path before it sets off
    FOLLOW = 5
    BUMPED = 6
    WAIT = 7  # for a unit in the way to move on
    SLIDE = 8  # along the side of a unit in the way


class Unmodelled(IntEnum):
    """The ways in which a game can ask for more than the engine gives. Each is counted and reported."""

    PLACE_COP = 0
    QUEUED_ORDER = 1
    UNIT_ID = 2


UNMODELLED_SUM = len(Unmodelled)  # the place of their sum, after the counts


class Command(Struct):
    """A game.commands.Command, and the frame on which it arrives."""

    type: int
    unit: int
    target: int
    x: int
    y: int
    extra: int
    due_frame: int


class Unit(Struct):
    """One unit. The fields that every frame reads come first, so that they share cache lines."""

    kind: Kind
    x: int
    y: int
    id: int
    owner: int
    alive: bool
    completed: bool
    working: bool  # completed, or a building that goes on with its old job while it morphs
    hidden: bool  # inside something
    flying: bool
    is_structure: bool  # stands on the ground, in the way of all
    solid: bool  # a mobile ground unit that others bump into
    detected: bool  # by the opponent
    powered: bool
    gathers: bool  # so that it passes through other units, though they still bump into it
    recovers: bool  # has something to regenerate, is on fire, or is `afflicted`
    invincible: bool
    disabled: bool  # by lockdown, maelstrom or stasis
    disarmed: bool  # disabled, or a lurker above ground
    burrowed: bool
    concealed: bool  # cloaked or underground, so that it takes a detector to hit it
    has_chores: bool  # its kind has, or it has for now
    afflicted: bool  # one of its timers runs, or it has spores
    hallucination: bool
    next_is_due: bool  # the first of its `orders` is to be taken up as soon as it can be
    parasites: int  # a bit for each player who sees through it
    hp: int
    shields: int
    energy: int
    next_in_cell: int  # id + 1 of the next solid unit in its cell of the collision grid
    webbed_frame: int  # the first frame on which it is no longer under a disruption web
    swarmed_frame: int  # likewise for a dark swarm
    spore_count: int
    matrix: int  # the damage that it can still absorb

    order: int
    stage: int
    think_frame: int
    timer_frame: int
    target: Unit
    attacker: Unit
    order_x: int
    order_y: int
    resume_order: int  # the attack-move or patrol that it goes on with after this fight; 0 for none
    resume_x: int
    resume_y: int
    order_count: int  # of `orders`
    eager: bool  # its order is looked at on every frame
    chose_target: bool  # and so may choose another
    provoked: bool

    swinging: bool  # in its attack animation
    locked: bool  # in a part of it that no order interrupts
    poised: bool  # has attacked and not moved since, so needs no wind-up
    swing_frame: int
    lock_frame: int
    ready_frame: int  # when the cooldown ends
    fired_frame: int
    swing_target: Unit
    weapon: Weapon

    gait: int
    x_fine: int
    y_fine: int
    heading: int
    course: int  # the direction of travel, which lags behind the heading
    speed_fine: int
    stride: int
    top_speed_fine: int
    acceleration_fine: int
    turn_rate: int
    pace: int  # above 0 with stim or a speed upgrade, and below 0 when ensnared; the two cancel
    moving: bool
    turning: bool
    braking: bool
    facing: bool  # turns to face_x, face_y when it stands
    frozen: bool  # fired in mid-stride, and has not stopped since: it cannot walk on along `frozen_course`
    frozen_course: int
    stuck: bool  # could not get to where it was sent
    commanded: bool
    path_is_whole: bool
    faces_first: bool
    avoids_movers: bool
    overlapping: bool  # may stand inside another unit, and then steps aside
    goal_x: int
    goal_y: int
    way_x: int
    way_y: int
    face_x: int
    face_y: int
    goal_unit: Unit
    blocker: Unit
    slide_x: int
    slide_y: int
    bumps: int
    dead_ends: int
    follow_frame: int
    pause_frame: int
    plan_frame: int
    placed_frame: int
    region: int  # the first two of the chain of regions that it is following
    next_region: int
    path_points: int
    path_left: int  # how many of them are still to be reached
    path: Annotated[Int32s, 2 * PATH_POINTS]

    born_frame: int
    gone_frame: int  # once it is killed, others take it for alive until this frame,
    gone_turn: int  # and in it until this turn
    healed_frame: int
    kills: int
    resources: int  # in a patch or a geyser, or in a worker's hands
    carrying: int
    resource: Unit  # a worker's patch or refinery
    occupant: Unit  # who mines this patch, builds this building or heals this unit
    parent: (
        Unit  # a larva's hatchery, a passenger's transport, an interceptor's carrier, an add-on's building
    )
    product: Unit  # in training
    addon: Unit
    partner: Unit  # a nydus canal's other end, a reaver's running scarab, a ghost's nuke, a nuke's ghost
    former: Kind  # what a morphing unit was
    build_type: int
    remaining_frames: int
    finishing_frames: int
    debt: int  # of a repair, in fractions of a mineral
    study: int  # the technology or upgrade under way
    larva_cycles: int
    creep_frame: int  # when it next spreads creep; 0 once that is done
    rally_x: int
    rally_y: int
    rally_unit: Unit
    queue_length: int
    queue: Annotated[Int32s, QUEUE_SLOTS]
    known: Annotated[Table[Knowledge], 2]

    aim: int  # the heading of a tank's or a goliath's turret
    aim_x: int  # the point that the turret turns to
    aim_y: int
    turret_offset: int  # from the unit's course to the turret's own, which its aim runs ahead of
    turret_locked: bool  # with no target, it has come round to the unit's heading and stays with it
    turret_attacks: bool  # or else it guards
    turret_chose: bool  # its target, and so may choose another
    turret_scan_frame: int
    turret_target: Unit
    turret_attacker: Unit

    timers: Annotated[Int32s, STATUSES]  # ticks left of each Status
    spores: Annotated[Int32s, MAX_SPORES]  # ticks left of each acid spore
    irradiator: Unit
    blind: bool
    summoned: bool  # made by another unit's ability; a side is beaten when it has only such units left
    cloaking: bool  # its own cloak is switched on
    cloaked_frame: int  # when it shows as cloaked
    uncloaked_frame: int  # when it stops being concealed, unless something keeps it so
    veiled_frame: int  # the last on which an arbiter cloaked it
    detection_frame: int  # when it is next looked for
    expiry_frame: int  # 0 for a unit with no set life
    spell: Spell
    spell_frame: int  # when it can cast again
    ammo: int
    space_used: int
    boarded_frame: int
    volley_step: int  # the valkyrie's place in its cycle of aims
    drift_heading: int  # the way that other flyers push it
    patrol_x: int  # the end of its patrol that it is coming from
    patrol_y: int
    orders: Annotated[Table[Command], MAX_QUEUED_ORDERS]


class Knowledge(Struct):
    """What one player was last told of a unit."""

    type: int
    owner: int
    ever: bool
    exists: bool
    shown: bool
    completed: bool


class Bullet(Struct):
    """A shot or a spell, from leaving its weapon until it has landed. A hallucination's has no damage."""

    weapon: Weapon
    source: Unit
    target: Unit
    last_target: Unit
    id: int
    owner: int
    damage: int
    x_fine: int
    y_fine: int
    goal_x: int
    goal_y: int
    offset_x: int  # of its goal from the target that it homes in on
    offset_y: int
    heading: int
    speed_fine: int
    start_frame: int  # when it sets off or lands; among `Game.impacts`, when it vanishes
    repeats: int  # bounces or strikes still to come; for a spine, the victims so far
    missed: bool
    victims: Annotated[Int32s, MAX_SPINE_VICTIMS]


class Player(Struct):
    """One side, or the neutral units' owner."""

    units: Refs[Unit]
    unit_count: int
    minerals: int
    gas: int
    supply_used: Annotated[Int32s, SUPPLY_POOLS]  # see lifecycle.supply_pool
    supply_total: Annotated[Int32s, SUPPLY_POOLS]
    captured_races: int  # a bit for each other race of which it has taken a unit by mind control
    latency_frames: int
    fog: bool
    counted: bool  # whether supply and `owns` are up to date
    has_played: bool
    has_built: bool
    visible: Int64s  # a bit for each tile, in columns of Ground.words
    explored: Int64s  # up to the last time that `visible` was cleared
    inbox: Table[Command]  # a ring
    inbox_first: int
    inbox_count: int
    upgrade_level: Annotated[Int32s, UPGRADE_TYPES]
    is_upgrading: Annotated[Bytes, UPGRADE_TYPES]
    has_researched: Annotated[Bytes, TECH_TYPES]
    is_researching: Annotated[Bytes, TECH_TYPES]
    owns: Annotated[Bytes, UNIT_TYPES]


class Game(Struct):
    """One game. Every rule takes it as `g`."""

    frame: int
    phase_frames: int  # how far the global timers had run at frame 0
    random_state: int
    winner: int  # -1 for none
    over: bool
    melee: bool  # a player with no buildings left has lost
    changed: bool  # the lists are out of date
    ground: Ground
    kinds: Table[Kind]
    items: Table[Item]
    spells: Table[Spell]  # by technology
    players: Table[Player]
    units: Table[Unit]  # by id; an id is never used twice
    nobody: Unit
    unit_count: int
    placed_ids: int  # in a batch, how many ids are kept for the units that it starts with
    everyone: Refs[Unit]  # the living, in order of id
    everyone_count: int
    actors: Refs[Unit]  # those of them that do things, in the order in which they act
    actor_count: int
    structures: Refs[Unit]
    structure_places: Int32s  # x and y of each, side by side, so that a search need not fetch the far ones
    structure_count: int
    flyers: Refs[Unit]  # those that push each other apart
    flyer_count: int
    fields: Refs[Unit]  # dark swarms and disruption webs
    field_count: int
    crowd: Int32s  # id + 1 of the first solid unit in each cell
    widest_structure_px: int  # like the next
    widest_px: int  # from the centre to the furthest side of any solid unit so far
    bullets: Table[Bullet]
    bullet_count: int
    bullets_fired: int
    impacts: Table[Bullet]  # bullets that have landed, and are still shown; a batch keeps none
    impact_count: int
    creep: Int64s
    receding: Int64s  # the tiles of creep whose source has gone
    is_receding: bool
    cover_broken: bool  # a unit has begun to unburrow in this frame
    columns: Table[BatchRow]
    unmodelled: Int32s  # a count for each Unmodelled, and last their sum
