# A pool on 9 supply, zergling speed and a second hatchery; then a lair and mutalisks.
race: zerg
pool: training
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 7}
  - {make: spawning pool, at: 9}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: sunken, having: {spawning pool: 1}, seen: {zergling: 5}}
  - {make: zergling, up_to: 14, having: {spawning pool: 1}, seen: {zergling: 5}}
  - {make: drone, up_to: 9}
  - {make: extractor, having: {spawning pool: 1, drone: 9}}
  - {make: metabolic boost, having: {zergling: 6}}
  - {make: hatchery, up_to: 2, where: main, against: zerg, bank: 280, having: {zergling: 6}}
  - {make: hatchery, up_to: 2, against: [protoss, terran], having: {zergling: 6}}
  - {make: drone, up_to: 11}
  - {make: zergling, up_to: 14, against: zerg, having: {hatchery: 2}}
then: zerg_mutalisk_game
then_at: 14
