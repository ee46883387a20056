"""What is the same for all units of a type, and for all uses of a spell. catalog.py fills these in."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from broodcase.engine.structs import Bytes, Int32s, Struct

UNIT_TYPES, TECH_TYPES, UPGRADE_TYPES = 234, 47, 63
FIRST_TECH_ITEM = UNIT_TYPES
FIRST_UPGRADE_ITEM = FIRST_TECH_ITEM + TECH_TYPES  # then four to an upgrade: one for each level held
NEVER = 1000  # as a frame of an attack animation
FULL_ARC = 129  # of a turret that turns all the way round: no heading is this far off
MAX_STRIDES, MAX_SHOWN_UPGRADES = 60, 8


class Flight(IntEnum):
    """How an attack reaches its target. Those from STRAIGHT on are projectiles that gather speed."""

    MELEE = 0
    LAUNCH = 1  # by way of interceptors or a scarab
    INSTANT = 2
    FLAME = 3  # lands ahead of the attacker, whatever stands there
    SUICIDE = 4  # instant, and the end of the attacker
    STORM = 5  # strikes one place again and again
    SPINE = 6  # runs out in a line, and hurts what it passes
    STRAIGHT = 7
    HOMING = 8
    BOUNCING = 9
    SCATTERED = 10  # homes in on a point near the target


class Effect(IntEnum):
    """What a bullet does where it lands. Those from SPELL_DAMAGE on are spells, which never miss."""

    DAMAGE = 0
    ACID = 1  # damage, and a spore for each enemy flyer near
    SPELL_DAMAGE = 2
    STATUS = 3
    FIELD = 4  # leaves a dark swarm or a disruption web
    EMP = 5
    RESTORE = 6
    BLIND = 7
    PARASITE = 8
    BROODLINGS = 9
    CONSUME = 10
    FEEDBACK = 11
    MIND_CONTROL = 12
    HALLUCINATE = 13


class Status(IntEnum):
    """The effects that wear off, in ticks of 8 frames. Those from ENSNARE on reveal a cloaked unit."""

    STIM = 0
    STORM = 1  # it has been struck, and is spared until the next tick
    ENSNARE = 2
    MATRIX = 3
    IRRADIATE = 4
    PLAGUE = 5
    LOCKDOWN = 6
    MAELSTROM = 7
    STASIS = 8


STATUSES = len(Status)


class Whose(IntEnum):
    """Which units a spell may be cast on."""

    ANY = 0
    OWN = 1
    OTHERS = 2


class Weapon(Struct):
    """One unit type's weapon against ground or air, or a spell's. A unit has none where `damage` is 0."""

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
    hits_ground: bool
    hits_air: bool
    affects: Bytes  # by unit type
    # The rest are described in roster.Attack and spells.SpellRule.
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
    bullet: int
    linger_frames: int
    effect: int
    area_px: int
    status: int
    ticks: int
    summons: int
    lifetime_frames: int


class Spell(Struct):
    """An ability that is aimed. `order` is 0 for a technology that is not one."""

    order: int
    energy: int
    whose: int
    targets_unit: bool
    targets_position: bool
    is_instant: bool
    ends_late: bool
    weapon: Weapon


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
    plating_upgrade: int  # adds two more
    size: int
    seek_px: int
    sight_px: int
    sight_upgrade: int
    speed_upgrade: int
    cooldown_upgrade: int
    energy_upgrade: int
    idle_order: int
    attack_order: int
    attack_move_order: int
    hold_order: int
    bulk: int  # which of the BULKS it is
    top_speed_fine: int
    boosted_speed_fine: int  # with stim or its speed upgrade
    acceleration_fine: int
    halt_fine: int  # 0 for a unit that stops at once
    turn_rate: int
    turret_turn_rate: int
    turret_course_rate: int  # see state.Unit.turret_offset
    turret_arc: int  # how far it turns from the heading of the body
    stride_count: int  # 0 for a unit that accelerates
    pause_spread: int  # a run of zeros among its strides is cut short at random, by up to this less one
    is_modelled: bool
    is_armed: bool
    has_chores: bool  # has something to do on every frame besides its order
    takes_orders: bool
    is_mobile: bool
    is_solid: bool  # a ground unit that others bump into
    is_flyer: bool
    is_repelled: bool  # by other flyers
    is_organic: bool
    is_mechanical: bool
    is_detector: bool
    is_depot: bool
    is_refinery: bool
    is_worker: bool
    is_building: bool
    is_addon: bool
    is_mineral: bool
    is_critter: bool
    is_spell: bool
    is_egg: bool
    is_ammo: bool  # an interceptor, a scarab or a nuke
    is_invincible: bool
    is_cloaked: bool
    is_always_boosted: bool
    fires_burrowed: bool  # and only then
    hovers: bool  # over mines
    can_lift: bool
    regenerates: bool
    needs_power: bool
    needs_creep: bool
    hatches_twins: bool
    makes_creep: bool
    makes_larvae: bool
    race: int
    minerals: int
    gas: int
    build_frames: int
    required_tech: int
    supply: int
    supply_provided: int
    tile_width: int
    tile_height: int
    serves_as: int  # the type that it also counts as, or -1
    space_required: int
    space_provided: int
    space_upgrade: int  # without which it carries nothing; NONE if it needs none
    ammo_type: int  # what it makes and keeps inside, or -1
    ammo_capacity: int
    ammo_upgrade: int  # doubles the capacity
    offspring: int  # how many further ids a batch keeps for it
    egg_type: int  # what it turns into while it morphs, or -1
    egg_frames: int  # beyond the table's time
    birth_frames: int
    burrow_frames: int  # 0 if it cannot
    rise_frames: int
    cloak_tech: int
    cloak_drain: int  # energy a frame, in 256ths
    strides_px: Annotated[Int32s, MAX_STRIDES]
    shown_upgrade_count: int
    shown_upgrades: Annotated[Int32s, MAX_SHOWN_UPGRADES]  # those that an opponent who sees it is told
    can_use: Annotated[Bytes, TECH_TYPES]


class Item(Struct):
    """A unit, a technology or a level of an upgrade. `maker` is -1 where there is no such thing to make."""

    maker: int
    minerals: int
    gas: int
    frames: int
    supply: int
    requires: Annotated[Int32s, 3]
