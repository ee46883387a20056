# Two hatcheries of drones behind sunken colonies, then mutalisks, and hydralisks late.
race: zerg
pool: training
attack_supply: 16
steps:
  - {make: drone, up_to: 11}
  - {make: spawning pool, at: 11}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: sunken, up_to: 2, seen: {zealot: 2, marine: 4, zergling: 6}}
  - {make: hatchery, up_to: 2, at: 11, having: {spawning pool: 1}}
  - {make: lair, having: {hatchery: 2, drone: 12}}
  - {make: spire, having: {lair: 1}}
  - {make: mutalisk, up_to: 14, having: {spire: 1}}
  - {make: drone, up_to: 22, having: {hatchery: 2}}
  - {make: sunken, up_to: 2, having: {lair: 1}}
  - {make: extractor, up_to: 2, having: {spire: 1}}
  - {make: hatchery, up_to: 3, bank: 450}
  - {make: zergling, up_to: 16, bank: 350, having: {mutalisk: 4}}
then: zerg_macro
then_at: 48
