"""How each unit type moves and attacks. A new type is a row or two here.

Prices, sizes and damage come from game.tables. The timings here are what the game's animations add to them.
"""

from typing import NamedTuple

from broodcase.engine.rules.type_data import FULL_ARC, NEVER, Effect, Flight
from broodcase.game.ids import BulletType as B
from broodcase.game.ids import Order, TechType, UpgradeType
from broodcase.game.ids import UnitType as U


class Attack(NamedTuple):
    """One weapon's animation and its bullet: `Attack(B.Gauss_Rifle_Hit, windup_frames=2, end_frame=6)`.

    Frames count from the start of a repeated swing. The cooldown starts with any wind-up.
    """

    bullet: B = B.NONE  # what BWAPI shows
    flight: Flight = Flight.INSTANT
    windup_frames: int = 0  # before the first swing after moving or after a new order
    hit_frame: int = 0
    end_frame: int = 0
    lock_frame: int = NEVER  # from here to the end no order interrupts it
    first_lock_frame: int | None = None  # where that differs for the first swing
    hits: int = 1
    hit_gap_frames: int = 0
    angle: int = 16  # how far off the target it may face
    delay_frames: int = 0  # from leaving the weapon to landing, or to setting off
    linger_frames: int = 0  # for which the bullet is shown after it has landed
    acceleration_fine: int = 0
    top_speed_fine: int = 8533
    forward_px: int = 0  # where the bullet starts
    upward_px: int = 0
    missiles: int = 1
    effect: Effect = Effect.DAMAGE


_BLOW = Attack(flight=Flight.MELEE, lock_frame=0)
_BLAST = Attack(B.Invisible, delay_frames=5, angle=128)
_LAUNCH = Attack(flight=Flight.LAUNCH)
_MISSILE = Attack(B.Longbolt_Missile, Flight.HOMING, acceleration_fine=267)
_TWIN_MISSILES = _MISSILE._replace(angle=32, delay_frames=1, forward_px=5, missiles=2)
_ORB = Attack(B.Phase_Disruptor, Flight.HOMING, acceleration_fine=850, top_speed_fine=17067)
_SPINE = Attack(B.Needle_Spine_Hit, linger_frames=7)
_LASER = Attack(B.Burst_Lasers, Flight.STRAIGHT, acceleration_fine=8533)
ATTACKS = {
    U.Terran_SCV: Attack(B.Fusion_Cutter_Hit, end_frame=2, linger_frames=9),
    U.Terran_Marine: Attack(B.Gauss_Rifle_Hit, windup_frames=2, end_frame=6, lock_frame=0, linger_frames=14),
    U.Terran_Firebat: _BLAST._replace(
        flight=Flight.FLAME, end_frame=10, lock_frame=0, hits=3, hit_gap_frames=1, angle=16, forward_px=24
    ),
    U.Terran_Ghost: Attack(
        B.C_10_Canister_Rifle_Hit, windup_frames=2, end_frame=1, lock_frame=0, linger_frames=19
    ),
    U.Terran_Vulture: Attack(
        B.Fragmentation_Grenade, Flight.STRAIGHT, angle=64, acceleration_fine=667, forward_px=20
    ),
    U.Terran_Vulture_Spider_Mine: _BLAST,
    U.Terran_Goliath: Attack(B.Gauss_Rifle_Hit, end_frame=4, linger_frames=14),
    U.Terran_Siege_Tank_Tank_Mode: Attack(
        B.C_10_Canister_Rifle_Hit, hit_frame=2, end_frame=2, linger_frames=19
    ),
    U.Terran_Siege_Tank_Siege_Mode: Attack(
        B.Arclite_Shock_Cannon_Hit, hit_frame=2, end_frame=3, delay_frames=1, linger_frames=12
    ),
    U.Terran_Wraith: _LASER._replace(top_speed_fine=17067, forward_px=45),
    U.Terran_Battlecruiser: _LASER._replace(
        bullet=B.ATS_ATA_Laser_Battery, top_speed_fine=25600, forward_px=75
    ),
    U.Terran_Valkyrie: _TWIN_MISSILES._replace(
        bullet=B.Halo_Rockets,
        flight=Flight.SCATTERED,
        end_frame=40,
        lock_frame=0,
        hits=4,
        hit_gap_frames=10,
        forward_px=20,
    ),
    U.Terran_Nuclear_Missile: _BLAST,
    U.Terran_Missile_Turret: _MISSILE._replace(forward_px=10, upward_px=20),
    U.Zerg_Drone: _SPINE,
    U.Zerg_Zergling: _BLOW._replace(hit_frame=1, end_frame=4),
    U.Zerg_Broodling: _BLOW._replace(hit_frame=1, end_frame=4),
    U.Zerg_Ultralisk: _BLOW._replace(hit_frame=4, end_frame=14),
    U.Zerg_Hydralisk: _SPINE._replace(windup_frames=4, end_frame=2, first_lock_frame=-4),
    U.Zerg_Lurker: Attack(
        B.Subterranean_Spines,
        Flight.SPINE,
        end_frame=1,
        angle=128,
        acceleration_fine=4800,
        top_speed_fine=4800,
    ),
    U.Zerg_Infested_Terran: _BLAST,
    U.Zerg_Mutalisk: Attack(B.Glave_Wurm, Flight.BOUNCING, acceleration_fine=667, forward_px=5),
    U.Zerg_Guardian: Attack(B.Acid_Spore, Flight.HOMING, acceleration_fine=667),
    U.Zerg_Devourer: Attack(
        B.Corrosive_Acid_Shot,
        Flight.STRAIGHT,
        hit_frame=9,
        end_frame=9,
        acceleration_fine=667,
        forward_px=45,
        effect=Effect.ACID,
    ),
    U.Zerg_Scourge: _BLAST._replace(flight=Flight.SUICIDE),
    U.Zerg_Sunken_Colony: Attack(
        B.Sunken_Colony_Tentacle, hit_frame=10, end_frame=25, angle=128, delay_frames=5, linger_frames=6
    ),
    U.Zerg_Spore_Colony: Attack(
        B.Seeker_Spores, Flight.HOMING, angle=128, acceleration_fine=667, forward_px=5
    ),
    U.Protoss_Probe: Attack(B.Particle_Beam_Hit, linger_frames=11),
    U.Protoss_Zealot: _BLOW._replace(windup_frames=1, hit_frame=2, end_frame=6, hits=2, hit_gap_frames=2),
    U.Protoss_Dragoon: _ORB._replace(windup_frames=6, hit_frame=1, end_frame=2, angle=128),
    U.Protoss_Dark_Templar: _BLOW._replace(hit_frame=4, end_frame=9),
    U.Protoss_Archon: Attack(
        B.Psionic_Shockwave_Hit, hit_frame=4, end_frame=16, lock_frame=0, delay_frames=3, linger_frames=8
    ),
    U.Protoss_Reaver: _LAUNCH,
    U.Protoss_Scarab: _BLAST,
    U.Protoss_Corsair: Attack(B.Neutron_Flare, end_frame=8, lock_frame=0, linger_frames=6),
    U.Protoss_Scout: Attack(B.Dual_Photon_Blasters_Hit, end_frame=4, linger_frames=7),
    U.Protoss_Arbiter: _ORB._replace(end_frame=4, lock_frame=0),
    U.Protoss_Carrier: _LAUNCH,
    U.Protoss_Interceptor: Attack(
        B.Pulse_Cannon,
        Flight.STRAIGHT,
        end_frame=1,
        acceleration_fine=850,
        top_speed_fine=21333,
        forward_px=20,
    ),
    U.Protoss_Photon_Cannon: _ORB._replace(
        bullet=B.STA_STS_Cannon_Overlay, windup_frames=6, angle=128, upward_px=20
    ),
}
AIR_ATTACKS = ATTACKS | {
    U.Terran_Goliath: _TWIN_MISSILES,
    U.Terran_Wraith: Attack(B.Gemini_Missiles, Flight.STRAIGHT, acceleration_fine=667, forward_px=20),
    U.Protoss_Scout: _TWIN_MISSILES._replace(bullet=B.Anti_Matter_Missile),
}

_CRITTERS = (
    U.Critter_Rhynadon,
    U.Critter_Bengalaas,
    U.Critter_Scantid,
    U.Critter_Ragnasaur,
    U.Critter_Ursadon,
)
# A walker's step on each frame of its animation, in pixels.
STRIDES: dict[U, tuple[int, ...]] = {
    U.Terran_Marine: (4,),
    U.Terran_Firebat: (4,),
    U.Terran_Medic: (4,),
    U.Terran_Ghost: (4,),
    U.Terran_Vulture_Spider_Mine: (16,),
    U.Terran_Goliath: (6, 3, 3, 3, 5, 5, 4, 8, 6, 4),
    U.Terran_Siege_Tank_Tank_Mode: (4,),
    U.Zerg_Zergling: (2, 8, 9, 5, 6, 7, 2),
    U.Zerg_Broodling: tuple(stride for dash in (14, 7, 21) for stride in (8,) * dash + (0,) * 6),
    U.Zerg_Hydralisk: (2, 2, 2, 6, 6, 6, 2),
    U.Zerg_Lurker: (4,),  # and it always has a speed upgrade
    U.Zerg_Ultralisk: (2, 6, 4, 3, 2, 7, 8, 7, 8, 7),
    U.Zerg_Defiler: (4,),
    U.Zerg_Infested_Terran: (6,),
    U.Protoss_Zealot: (4,),
    U.Protoss_Dragoon: (4, 6, 8, 8, 2, 2, 6, 6),
    U.Protoss_Dark_Templar: (5,),
    U.Protoss_Reaver: (0, 0, 1, 1, 2, 2, 3, 1, 6),
    U.Protoss_Scarab: (16,),
    **dict.fromkeys(_CRITTERS, (4,)),
}
# The others accelerate, up to these speeds in 1/256 pixel.
TOP_SPEEDS = {
    U.Terran_SCV: 1280,
    U.Terran_Vulture: 1707,
    U.Terran_Wraith: 1707,
    U.Terran_Dropship: 1400,
    U.Terran_Science_Vessel: 1280,
    U.Terran_Battlecruiser: 640,
    U.Terran_Valkyrie: 1690,
    U.Terran_Nuclear_Missile: 8533,
    U.Zerg_Drone: 1280,
    U.Zerg_Overlord: 213,
    U.Zerg_Mutalisk: 1707,
    U.Zerg_Guardian: 640,
    U.Zerg_Devourer: 1280,
    U.Zerg_Scourge: 1707,
    U.Zerg_Queen: 1707,
    U.Protoss_Probe: 1280,
    U.Protoss_High_Templar: 853,
    U.Protoss_Archon: 1280,
    U.Protoss_Dark_Archon: 1280,
    U.Protoss_Corsair: 1707,
    U.Protoss_Scout: 1280,
    U.Protoss_Arbiter: 1280,
    U.Protoss_Carrier: 853,
    U.Protoss_Interceptor: 3413,
    U.Protoss_Shuttle: 1133,
    U.Protoss_Observer: 853,
    U.Critter_Kakaru: 1280,
}
STOPS_AT_ONCE = (*STRIDES, U.Protoss_High_Templar, U.Terran_Nuclear_Missile)
LAUNCH_RANGES_PX = {U.Protoss_Carrier: 256, U.Protoss_Reaver: 255}
AMMUNITION = {
    U.Protoss_Carrier: U.Protoss_Interceptor,
    U.Protoss_Reaver: U.Protoss_Scarab,
    U.Terran_Nuclear_Silo: U.Terran_Nuclear_Missile,
}
_TANKS = (U.Terran_Siege_Tank_Tank_Mode, U.Terran_Siege_Tank_Siege_Mode)
_SMALL_BURROWERS = (U.Zerg_Drone, U.Zerg_Zergling, U.Zerg_Hydralisk, U.Zerg_Defiler)
_SUMMONERS = (
    U.Protoss_High_Templar,
    U.Protoss_Corsair,
    U.Zerg_Queen,
    U.Zerg_Defiler,
    U.Terran_Comsat_Station,
)

# The fields of rules.type_data.Kind that only some types have, and their values for those types.
TRAITS: dict[str, dict[U, int]] = {
    "turret_turn_rate": {U.Terran_Goliath: 17} | dict.fromkeys(_TANKS, 13),
    "turret_course_rate": {U.Terran_Goliath: 8} | dict.fromkeys(_TANKS, 13),
    "turret_arc": {U.Terran_Goliath: 32} | dict.fromkeys(_TANKS, FULL_ARC),
    "pause_spread": {U.Zerg_Broodling: 4},
    "boosted_speed_fine": {U.Protoss_Scout: 1707},  # the others gain a half
    "is_always_boosted": {U.Zerg_Lurker: True},
    "speed_upgrade": {
        U.Terran_Vulture: UpgradeType.Ion_Thrusters,
        U.Zerg_Zergling: UpgradeType.Metabolic_Boost,
        U.Zerg_Hydralisk: UpgradeType.Muscular_Augments,
        U.Zerg_Ultralisk: UpgradeType.Anabolic_Synthesis,
        U.Zerg_Overlord: UpgradeType.Pneumatized_Carapace,
        U.Protoss_Zealot: UpgradeType.Leg_Enhancements,
        U.Protoss_Scout: UpgradeType.Gravitic_Thrusters,
        U.Protoss_Shuttle: UpgradeType.Gravitic_Drive,
        U.Protoss_Observer: UpgradeType.Gravitic_Boosters,
    },
    "sight_upgrade": {
        U.Terran_Ghost: UpgradeType.Ocular_Implants,
        U.Zerg_Overlord: UpgradeType.Antennae,
        U.Protoss_Observer: UpgradeType.Sensor_Array,
        U.Protoss_Scout: UpgradeType.Apial_Sensors,
    },
    "energy_upgrade": {
        U.Terran_Medic: UpgradeType.Caduceus_Reactor,
        U.Terran_Ghost: UpgradeType.Moebius_Reactor,
        U.Terran_Wraith: UpgradeType.Apollo_Reactor,
        U.Terran_Science_Vessel: UpgradeType.Titan_Reactor,
        U.Terran_Battlecruiser: UpgradeType.Colossus_Reactor,
        U.Zerg_Queen: UpgradeType.Gamete_Meiosis,
        U.Zerg_Defiler: UpgradeType.Metasynaptic_Node,
        U.Protoss_High_Templar: UpgradeType.Khaydarin_Amulet,
        U.Protoss_Dark_Archon: UpgradeType.Argus_Talisman,
        U.Protoss_Corsair: UpgradeType.Argus_Jewel,
        U.Protoss_Arbiter: UpgradeType.Khaydarin_Core,
    },
    "cooldown_upgrade": {U.Zerg_Zergling: UpgradeType.Adrenal_Glands},
    "plating_upgrade": {U.Zerg_Ultralisk: UpgradeType.Chitinous_Plating},
    "space_upgrade": {U.Zerg_Overlord: UpgradeType.Ventral_Sacs},
    "ammo_type": dict(AMMUNITION),
    "ammo_capacity": {
        U.Protoss_Carrier: 4,
        U.Protoss_Reaver: 5,
        U.Terran_Nuclear_Silo: 1,
        U.Terran_Vulture: 3,
    },
    "ammo_upgrade": {
        U.Protoss_Carrier: UpgradeType.Carrier_Capacity,
        U.Protoss_Reaver: UpgradeType.Reaver_Capacity,
    },
    "offspring": {U.Protoss_Carrier: 8, U.Protoss_Reaver: 10, U.Terran_Nuclear_Silo: 1, U.Terran_Vulture: 3}
    | dict.fromkeys(_SUMMONERS, 12)
    | dict.fromkeys((U.Zerg_Hatchery, U.Zerg_Lair, U.Zerg_Hive), 12)
    | dict.fromkeys((U.Terran_Refinery, U.Zerg_Extractor, U.Protoss_Assimilator), 1),
    "egg_type": {
        U.Zerg_Larva: U.Zerg_Egg,
        U.Zerg_Hydralisk: U.Zerg_Lurker_Egg,
        U.Zerg_Mutalisk: U.Zerg_Cocoon,
    },
    "egg_frames": {U.Zerg_Larva: 17, U.Zerg_Hydralisk: 1, U.Zerg_Mutalisk: 1},
    "birth_frames": {U.Zerg_Guardian: 16},
    "burrow_frames": dict.fromkeys(_SMALL_BURROWERS, 5)
    | {U.Zerg_Infested_Terran: 6, U.Zerg_Lurker: 20, U.Terran_Vulture_Spider_Mine: 4},
    "rise_frames": dict.fromkeys((*_SMALL_BURROWERS, U.Zerg_Lurker), 4)
    | {U.Zerg_Infested_Terran: 5, U.Terran_Vulture_Spider_Mine: 3},
    "fires_burrowed": {U.Zerg_Lurker: True},
    "cloak_tech": {U.Terran_Ghost: TechType.Personnel_Cloaking, U.Terran_Wraith: TechType.Cloaking_Field},
    "cloak_drain": {U.Terran_Ghost: 10, U.Terran_Wraith: 13},
    "hovers": dict.fromkeys(
        (
            *(U.Terran_SCV, U.Zerg_Drone, U.Protoss_Probe, U.Terran_Vulture, U.Terran_Vulture_Spider_Mine),
            *(U.Protoss_Archon, U.Protoss_Dark_Archon),
        ),
        True,
    ),
    "idle_order": {
        U.Terran_Medic: Order.Medic,
        U.Terran_Vulture_Spider_Mine: Order.VultureMine,
        U.Zerg_Larva: Order.Larva,
        U.Protoss_Carrier: Order.Carrier,
        U.Protoss_Reaver: Order.Reaver,
        U.Spell_Scanner_Sweep: Order.Scanner,
        **dict.fromkeys((U.Terran_Dropship, U.Zerg_Overlord, U.Protoss_Shuttle), Order.PickupIdle),
        **dict.fromkeys((U.Spell_Dark_Swarm, U.Spell_Disruption_Web), Order.Nothing),
        **dict.fromkeys((*_CRITTERS, U.Critter_Kakaru), Order.Critter),
    },
    "attack_order": {
        U.Zerg_Lurker: Order.AttackFixedRange,
        U.Zerg_Infested_Terran: Order.SuicideUnit,
        U.Protoss_Carrier: Order.CarrierFight,
        U.Protoss_Reaver: Order.ReaverFight,
        U.Protoss_Interceptor: Order.InterceptorAttack,
    },
    "attack_move_order": {U.Terran_Medic: Order.HealMove, U.Zerg_Infested_Terran: Order.SuicideLocation},
    "hold_order": {
        U.Terran_Medic: Order.MedicHoldPosition,
        U.Protoss_Carrier: Order.CarrierHoldPosition,
        U.Protoss_Reaver: Order.ReaverHoldPosition,
        **dict.fromkeys((U.Zerg_Lurker, U.Zerg_Scourge, U.Zerg_Infested_Terran), Order.SuicideHoldPosition),
    },
}
