# Written by scripts/make_held_out_fights.py.
description: Fights of types and sizes that the shipped base never met, each near to even under the best script.
map:
  size: [96, 96]
layout:
  own_at_px: [1536, 1536]
frame_limit: 2000
forces:
  - {own: [{type: Zerg_Ultralisk, count: 14}], enemies: [{type: Protoss_Zealot, count: 6, behaviour: attack-move}, {type: Protoss_Dragoon, count: 18, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [Singularity_Charge, Leg_Enhancements]}
  - {own: [{type: Terran_Goliath, count: 4}, {type: Terran_Ghost, count: 10}], enemies: [{type: Terran_Ghost, count: 9, behaviour: attack-move}, {type: Terran_Siege_Tank_Tank_Mode, count: 4, behaviour: attack-move}], own_upgrades: [Charon_Boosters], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 13}], enemies: [{type: Terran_Marine, count: 19, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Zerg_Ultralisk, count: 3}, {type: Zerg_Hydralisk, count: 4}], enemies: [{type: Terran_Firebat, count: 22, behaviour: attack-move}, {type: Terran_Vulture, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 7}], enemies: [{type: Protoss_Zealot, count: 2, behaviour: attack-move}, {type: Protoss_Dragoon, count: 2, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Scout, count: 21}], enemies: [{type: Protoss_Scout, count: 21, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Zealot, count: 21}], enemies: [{type: Zerg_Ultralisk, count: 6, behaviour: attack-move}, {type: Zerg_Hydralisk, count: 8, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Zealot, count: 14}, {type: Protoss_Dragoon, count: 7}], enemies: [{type: Protoss_Dragoon, count: 12, behaviour: attack-move}, {type: Protoss_Scout, count: 16, behaviour: attack-move}], own_upgrades: [Singularity_Charge], enemy_upgrades: []}
  - {own: [{type: Zerg_Ultralisk, count: 6}, {type: Zerg_Mutalisk, count: 7}], enemies: [{type: Zerg_Hydralisk, count: 27, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [Grooved_Spines, Muscular_Augments]}
  - {own: [{type: Zerg_Ultralisk, count: 3}, {type: Zerg_Mutalisk, count: 4}], enemies: [{type: Protoss_Dragoon, count: 10, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Dragoon, count: 7}], enemies: [{type: Protoss_Scout, count: 15, behaviour: attack-move}], own_upgrades: [Singularity_Charge], enemy_upgrades: []}
  - {own: [{type: Terran_Marine, count: 4}, {type: Terran_Ghost, count: 8}, {type: Terran_Siege_Tank_Tank_Mode, count: 9}], enemies: [{type: Terran_Marine, count: 18, behaviour: attack-move}, {type: Terran_Siege_Tank_Tank_Mode, count: 9, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [U_238_Shells]}
  - {own: [{type: Terran_Firebat, count: 7}], enemies: [{type: Terran_Firebat, count: 4, behaviour: attack-move}, {type: Terran_Vulture, count: 2, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 21}], enemies: [{type: Terran_Vulture, count: 13, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 7}], enemies: [{type: Terran_Firebat, count: 2, behaviour: attack-move}, {type: Terran_Marine, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [U_238_Shells]}
  - {own: [{type: Protoss_Zealot, count: 6}, {type: Protoss_Dragoon, count: 7}], enemies: [{type: Zerg_Zergling, count: 13, behaviour: attack-move}, {type: Zerg_Ultralisk, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [Metabolic_Boost]}
  - {own: [{type: Protoss_Dragoon, count: 14}, {type: Protoss_Scout, count: 7}], enemies: [{type: Protoss_Dragoon, count: 27, behaviour: attack-move}], own_upgrades: [Singularity_Charge], enemy_upgrades: []}
  - {own: [{type: Terran_Ghost, count: 14}], enemies: [{type: Protoss_Scout, count: 6, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Zerg_Ultralisk, count: 3}, {type: Zerg_Guardian, count: 4}], enemies: [{type: Protoss_Zealot, count: 4, behaviour: attack-move}, {type: Protoss_Dragoon, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [Singularity_Charge]}
  - {own: [{type: Zerg_Ultralisk, count: 2}, {type: Zerg_Mutalisk, count: 5}], enemies: [{type: Protoss_Dragoon, count: 9, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Zerg_Ultralisk, count: 4}, {type: Zerg_Hydralisk, count: 9}], enemies: [{type: Protoss_Zealot, count: 18, behaviour: attack-move}], own_upgrades: [Grooved_Spines, Muscular_Augments], enemy_upgrades: [Leg_Enhancements]}
  - {own: [{type: Protoss_Zealot, count: 5}, {type: Protoss_Dragoon, count: 16}], enemies: [{type: Protoss_Zealot, count: 5, behaviour: attack-move}, {type: Protoss_Scout, count: 13, behaviour: attack-move}, {type: Protoss_Dragoon, count: 13, behaviour: attack-move}], own_upgrades: [Singularity_Charge, Leg_Enhancements], enemy_upgrades: []}
  - {own: [{type: Zerg_Mutalisk, count: 7}, {type: Zerg_Hydralisk, count: 7}], enemies: [{type: Terran_Ghost, count: 22, behaviour: attack-move}], own_upgrades: [Grooved_Spines, Muscular_Augments], enemy_upgrades: []}
  - {own: [{type: Protoss_Zealot, count: 3}, {type: Protoss_Scout, count: 4}], enemies: [{type: Terran_Goliath, count: 7, behaviour: attack-move}], own_upgrades: [Leg_Enhancements], enemy_upgrades: [Charon_Boosters]}
  - {own: [{type: Zerg_Hydralisk, count: 21}], enemies: [{type: Zerg_Zergling, count: 30, behaviour: attack-move}, {type: Zerg_Ultralisk, count: 6, behaviour: attack-move}], own_upgrades: [Grooved_Spines, Muscular_Augments], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 7}], enemies: [{type: Terran_Firebat, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Zealot, count: 10}, {type: Protoss_Dragoon, count: 4}], enemies: [{type: Protoss_Scout, count: 6, behaviour: attack-move}, {type: Protoss_Dragoon, count: 11, behaviour: attack-move}], own_upgrades: [Leg_Enhancements], enemy_upgrades: [Singularity_Charge]}
  - {own: [{type: Terran_Marine, count: 13}], enemies: [{type: Terran_Firebat, count: 2, behaviour: attack-move}, {type: Terran_Marine, count: 5, behaviour: attack-move}, {type: Terran_Wraith, count: 5, behaviour: attack-move}], own_upgrades: [U_238_Shells], enemy_upgrades: [U_238_Shells]}
  - {own: [{type: Zerg_Zergling, count: 12}, {type: Zerg_Ultralisk, count: 9}], enemies: [{type: Zerg_Ultralisk, count: 10, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Zealot, count: 6}, {type: Protoss_Scout, count: 8}], enemies: [{type: Protoss_Zealot, count: 7, behaviour: attack-move}, {type: Protoss_Dragoon, count: 7, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 8}, {type: Terran_Siege_Tank_Tank_Mode, count: 5}], enemies: [{type: Terran_Goliath, count: 7, behaviour: attack-move}, {type: Terran_Ghost, count: 10, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: [Charon_Boosters]}
  - {own: [{type: Terran_Firebat, count: 13}], enemies: [{type: Terran_Firebat, count: 13, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Ghost, count: 21}], enemies: [{type: Protoss_Archon, count: 6, behaviour: attack-move}, {type: Protoss_Scout, count: 2, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 21}], enemies: [{type: Protoss_Dragoon, count: 10, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Terran_Firebat, count: 7}, {type: Terran_Vulture, count: 6}], enemies: [{type: Zerg_Hydralisk, count: 12, behaviour: attack-move}], own_upgrades: [Ion_Thrusters], enemy_upgrades: []}
  - {own: [{type: Protoss_Scout, count: 13}], enemies: [{type: Zerg_Hydralisk, count: 17, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Zerg_Zergling, count: 6}, {type: Zerg_Hydralisk, count: 8}], enemies: [{type: Terran_Marine, count: 5, behaviour: attack-move}, {type: Terran_Ghost, count: 11, behaviour: attack-move}], own_upgrades: [Metabolic_Boost, Muscular_Augments], enemy_upgrades: [U_238_Shells]}
  - {own: [{type: Terran_Marine, count: 7}], enemies: [{type: Terran_Ghost, count: 5, behaviour: attack-move}], own_upgrades: [U_238_Shells], enemy_upgrades: []}
  - {own: [{type: Protoss_Dragoon, count: 13}], enemies: [{type: Zerg_Ultralisk, count: 12, behaviour: attack-move}], own_upgrades: [], enemy_upgrades: []}
  - {own: [{type: Protoss_Archon, count: 5}, {type: Protoss_Scout, count: 7}, {type: Protoss_Dragoon, count: 2}], enemies: [{type: Protoss_Zealot, count: 9, behaviour: attack-move}, {type: Protoss_Dragoon, count: 12, behaviour: attack-move}], own_upgrades: [Singularity_Charge], enemy_upgrades: []}
