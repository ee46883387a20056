# A pool on 9 supply, zergling speed, and a second hatchery to flood with.
race: zerg
pool: training
attack_supply: 3
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: extractor, having: {spawning pool: 1, drone: 9}}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}}
  - {make: metabolic boost, having: {zergling: 4}}
  - {make: hatchery, up_to: 2, having: {zergling: 10}}
  - {make: drone, up_to: 11, having: {hatchery: 2}}
  - {make: zergling, up_to: 40, having: {spawning pool: 1}}
then: zerg_macro
