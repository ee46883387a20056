# A pool on 9 supply, zergling speed and a second hatchery; then a lair and mutalisks.
race: zerg
pool: training
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9, unless_seen: {zergling: 4}}
  - {make: spawning pool, at: 9}
  - {make: extractor, having: {spawning pool: 1, drone: 9}}
  - {make: zergling, up_to: 8, having: {spawning pool: 1}}
  - {make: metabolic boost, having: {zergling: 6}}
  - {make: sunken, having: {zergling: 6}, seen: {zergling: 5, zealot: 2}}
  - {make: zergling, up_to: 16, seen: {zergling: 5, zealot: 2, marine: 4}}
  - {make: hatchery, up_to: 2, having: {zergling: 8}}
  - {make: drone, up_to: 11}
  - {make: zergling, up_to: 16, having: {hatchery: 2}}
then: zerg_mutalisk_game
then_at: 15
