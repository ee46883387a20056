# An early pool and a sunken colony, then hydralisks with range from two hatcheries.
race: zerg
pool: training
attack_supply: 18
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: drone, up_to: 12, having: {spawning pool: 1}}
  - {make: sunken, having: {hatchery: 2, drone: 12}}
  - {make: sunken, up_to: 2, seen: {zealot: 2, marine: 4, zergling: 8}}
then: zerg_macro
then_at: 14
