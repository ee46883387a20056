"""Everything that the rules read and write."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any

from broodcase.engine.structs import Bytes, Int32s, Int64s, Refs, Struct, Table
from broodcase.game.frame import EVENT_ROW
from broodcase.game.units import QUEUE_SLOTS, UNIT_ROW

ONE = 256  # of a pixel or a hit point
NEUTRAL = 2  # the owner after players 0 and 1
NEUTRAL_ID = 11  # what BWAPI calls that owner
UNIT_TYPES, TECH_TYPES, UPGRADE_TYPES, COMMAND_TYPES = 234, 47, 63, 46
FIRST_TECH_ITEM = UNIT_TYPES
FIRST_UPGRADE_ITEM = FIRST_TECH_ITEM + TECH_TYPES  # then four to an upgrade: one for each level held
THINK_FRAMES = 9  # most orders are looked at only this often
NEVER = 1000  # as a frame of a swing
SCAN_FRAMES = 15  # and look for a target, or follow one that moves, only this often
PATH_POINTS = 8
CROWD_SIDE = 32  # cells in the collision grid, which wraps round
MAX_BOXES, MAX_CORNERS, MAX_LEGS = 160, 62, 256
LATTICE_SIDE = 14  # steps; enough to cross three regions
NO_REGION = -1


class Gait(IntEnum):
    STILL = 0
    SETTLE = 1  # braking, or turning on the spot
    FLY = 2
    START = 3  # about to plan a path
    FACE = 4  # turning to a new path before it sets off
    FOLLOW = 5
    BUMPED = 6
    WAIT = 7  # for a unit in the way to move on
    SLIDE = 8  # along the side of a unit in the way


class Weapon(Struct):
    """One unit type's weapon against ground or air. A `damage` of 0 means that it has none."""

    damage: int
    damage_bonus: int
    upgrade: int
    damage_type: int
    explosion_type: int
    cooldown_frames: int
    min_range_px: int
    range_px: int
    range_upgrade: int
    range_bonus_px: int
    inner_splash_px: int
    middle_splash_px: int
    outer_splash_px: int
    # The rest are described in catalog.Attack.
    angle: int
    windup_frames: int
    hit_frame: int
    hits: int
    hit_gap_frames: int
    end_frame: int
    first_lock_frame: int
    lock_frame: int
    flight: int
    delay_frames: int
    acceleration_fine: int
    top_speed_fine: int
    forward_px: int
    upward_px: int
    missiles: int


class Flight(IntEnum):
    """How a blow reaches its target."""

    MELEE = 0
    INSTANT = 1
    FLAME = 2
    STRAIGHT = 3
    HOMING = 4
    BOUNCING = 5


class Kind(Struct):
    """A unit type. Fields with the names of game.tables.UnitTable's columns mean the same."""

    id: int
    left: int
    up: int
    right: int
    down: int
    ground: Weapon
    air: Weapon
    max_hp: int
    max_shields: int
    max_energy: int
    armor: int
    armor_upgrade: int
    size: int
    race: int
    minerals: int
    gas: int
    build_frames: int
    supply: int
    supply_provided: int
    tile_width: int
    tile_height: int
    seek_px: int
    sight_px: int
    sight_upgrade: int
    speed_upgrade: int
    serves_as: int  # the type that it also counts as, or -1
    idle_order: int
    bulk: int  # 0 if it passes gaps of 24 px, 1 if it needs 32
    top_speed_fine: int
    acceleration_fine: int
    halt_fine: int
    turn_rate: int
    turret_turn_rate: int
    turret_arc: int  # how far it turns from the heading of the body
    stride_count: int  # 0 for a unit that accelerates
    strides_px: Annotated[Int32s, 10]
    is_modelled: bool
    is_armed: bool
    has_chores: bool  # is a building, has a turret or is cloaked
    is_mobile: bool
    is_solid: bool  # a ground unit that others bump into
    is_flyer: bool
    is_organic: bool
    is_mechanical: bool
    is_detector: bool
    is_depot: bool
    is_refinery: bool
    is_worker: bool
    is_building: bool
    is_addon: bool
    is_mineral: bool
    is_spell: bool
    is_invincible: bool
    is_cloaked: bool
    can_lift: bool
    regenerates: bool
    needs_power: bool
    needs_creep: bool
    hatches_twins: bool
    makes_creep: bool
    makes_larvae: bool


class Item(Struct):
    """A unit, a technology or a level of an upgrade. `maker` is -1 where there is no such thing to make."""

    maker: int
    minerals: int
    gas: int
    frames: int
    supply: int
    requires: Annotated[Int32s, 3]
    is_modelled: bool


class Command(Struct):
    type: int
    unit: int
    target: int
    x: int
    y: int
    extra: int
    due_frame: int


class Unit(Struct):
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
    recovers: bool  # has something to regenerate, or is on fire
    hp: int
    shields: int
    energy: int
    next_in_cell: int  # id + 1 of the next solid unit in its cell of the collision grid

    order: int
    stage: int
    think_frame: int
    timer_frame: int
    target: Unit
    attacker: Unit
    order_x: int
    order_y: int
    resume_x: int
    resume_y: int
    resumes: bool  # goes on to resume_x, resume_y when this fight is over
    eager: bool  # its order is looked at on every frame
    chose_target: bool  # and so may choose another
    provoked: bool

    swinging: bool
    locked: bool  # in a part of the swing that no order interrupts
    poised: bool  # has attacked and not moved since, so needs no wind-up
    has_deferred: bool
    swing_frame: int
    lock_frame: int
    ready_frame: int  # when the cooldown ends
    fired_frame: int
    stim_frame: int  # when it wears off; 0 without
    aim: int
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
    boosted: bool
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
    healed_frame: int
    resources: int  # in a patch or a geyser, or in a worker's hands
    carrying: int
    resource: Unit  # a worker's patch or refinery
    occupant: Unit  # who mines this patch, or builds this building
    parent: Unit  # a larva's hatchery, a passenger's bunker, an add-on's building
    product: Unit  # in training
    addon: Unit
    former: Kind  # what a morphing building was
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
    deferred: Annotated[Table[Command], 1]
    known: Annotated[Table[Knowledge], 2]


class Knowledge(Struct):
    """What one player was last told of a unit."""

    type: int
    owner: int
    ever: bool
    exists: bool
    shown: bool
    completed: bool


class Shot(Struct):
    weapon: Weapon
    source: Unit
    target: Unit
    last_target: Unit
    damage: int
    x_fine: int
    y_fine: int
    goal_x: int
    goal_y: int
    speed_fine: int
    start_frame: int
    bounces: int
    missed: bool


class Player(Struct):
    units: Refs[Unit]
    unit_count: int
    minerals: int
    gas: int
    supply_used: int
    supply_total: int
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


class Field(Struct):
    """The way to one tile from the others, worked out only as far as has been asked."""

    goal: int
    bulk: int
    version: int
    settled: int
    found: int
    queue: Int32s
    distance: Int32s  # 0 until found
    toward: Int32s  # the next tile + 1; 0 until settled


class Box(Struct):
    """Where a unit's centre may not go. Its edge is free."""

    left: int
    top: int
    right: int
    bottom: int
    corners_reached: int


class Corner(Struct):
    x: int
    y: int
    cost: int
    previous: int


class Search(Struct):
    """Room to work out one detour in."""

    box_count: int
    corner_count: int
    leg_count: int
    by_regions: bool  # whether the legs are walked with regard to them
    goal: Annotated[Table[Box], 1]
    window: Annotated[Table[Box], 1]
    boxes: Annotated[Table[Box], MAX_BOXES]
    tried_from: Annotated[Int64s, MAX_BOXES]  # for each box, a bit for each corner
    corners: Annotated[Table[Corner], MAX_CORNERS]
    legs: Annotated[Int64s, MAX_LEGS]
    costs: Annotated[Int32s, LATTICE_SIDE**2]


class Ground(Struct):
    """A map. Grids run [x, y]; those of walk cells have one more row and column, of zeros."""

    width_px: int
    height_px: int
    tiles_x: int
    tiles_y: int
    stride: int  # of the grids of walk cells
    words: int  # to a column of tile bits
    terrain: Bytes  # the side of the largest free square with its top left in this walk cell
    room: Bytes  # the same, but structures count as obstacles if `has_structures`
    has_structures: bool  # false where many games share the ground
    buildable: Bytes
    height: Bytes
    in_view_from: Int64s  # tile bits for each ground level, and then for the air
    links: Bytes  # for each bulk and tile, the neighbours that can be walked to
    areas: Int32s  # for each bulk and tile; equal where there is a way
    version: int
    area_versions: Annotated[Int32s, 2]
    flood: Int32s
    fields: Table[Field]
    field_count: int
    next_field: int
    search: Search


class Glance(Struct):
    """What a batch shows of a unit. The names and meanings are those of game.units.UNIT_ROW."""

    type: int
    player: int
    x: int
    y: int
    hp: int
    shields: int
    energy: int
    ground_cooldown: int
    order: int
    order_target: int
    angle: float
    velocity_x: float
    velocity_y: float
    exists: bool
    is_idle: bool
    is_moving: bool
    is_attack_frame: bool
    is_starting_attack: bool
    is_detected: bool
    is_seen: bool  # by the opponent


class Row(Struct):
    fixed_dtype = UNIT_ROW
    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class Event(Struct):
    fixed_dtype = EVENT_ROW
    type: int
    v1: int


class View(Struct):
    """One player's frame, as it is handed over."""

    row_count: int
    event_count: int
    minerals: int
    gas: int
    supply_used: int
    supply_total: int
    frame: int  # -1 before the first
    rows: Table[Row]
    events: Table[Event]
    grids: Bytes  # visible, explored and creep
    grid_bits: Int64s  # the same three as bits, to find what has changed
    enemy_upgrades: Annotated[Int32s, UPGRADE_TYPES]


class Game(Struct):
    frame: int
    phase_frames: int  # how far the global timers had run at frame 0
    luck: int
    winner: int  # -1 for none
    over: bool
    melee: bool  # a player with no buildings left has lost
    changed: bool  # the lists are out of date
    ground: Ground
    kinds: Table[Kind]
    items: Table[Item]
    players: Table[Player]
    units: Table[Unit]  # by id; an id is never used twice
    nobody: Unit
    capacity: int
    unit_count: int
    everyone: Refs[Unit]  # the living, in order of id
    everyone_count: int
    actors: Refs[Unit]  # those of them that belong to a player, in the order in which they act
    actor_count: int
    structures: Refs[Unit]
    structure_count: int
    crowd: Int32s  # id + 1 of the first solid unit in each cell
    shot_table: Table[Shot]
    shots: Refs[Shot]
    shot_count: int
    shot_capacity: int
    inbox_capacity: int
    creep: Int64s
    glances: Table[Glance]
    unmodelled: Int32s  # counts by command type and `extra`, and last their sum
