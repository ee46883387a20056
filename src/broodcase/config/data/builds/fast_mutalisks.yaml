# Lair and spire on one base, behind zerglings and sunken colonies.
race: zerg
pool: training
attack_supply: 13
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: extractor, having: {spawning pool: 1}}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: lair, having: {zergling: 4}}
  - {make: spire, having: {lair: 1}}
  - {make: mutalisk, up_to: 60, having: {spire: 1}}
  - {make: drone, up_to: 13}
  - {make: sunken, up_to: 2, having: {lair: 1, drone: 11}}
  - {make: hatchery, up_to: 2, having: {mutalisk: 5}}
  - {make: drone, up_to: 26, having: {hatchery: 2}}
  - {make: extractor, up_to: 2, having: {drone: 18}}
  - {make: zergling, up_to: 40, bank: 400, having: {mutalisk: 3}}
  - {make: hatchery, up_to: 4, bank: 500}
