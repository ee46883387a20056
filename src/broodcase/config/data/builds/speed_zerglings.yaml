# A pool on 8 supply, zergling speed, and a second hatchery to flood with.
race: zerg
pool: training
attack_supply: 3
steps:
  - {make: drone, up_to: 8}
  - {make: spawning pool, at: 8}
  - {make: drone, up_to: 9, having: {spawning pool: 1}}
  - {make: extractor, having: {spawning pool: 1, drone: 9}}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}}
  - {make: metabolic boost, having: {zergling: 4}}
  - {make: hatchery, up_to: 2, having: {zergling: 6}}
  - {make: drone, up_to: 11, having: {zergling: 12}}
  - {make: hatchery, up_to: 3, bank: 350}
  - {make: zergling, up_to: 36, having: {spawning pool: 1}}
then: zerg_macro
then_at: 29
