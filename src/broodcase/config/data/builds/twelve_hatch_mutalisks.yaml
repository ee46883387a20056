# A hatchery on 12 supply, and sunken colonies until the spire is done; then mutalisks from two geysers.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {zergling: 1, gateway: 2, barracks: 2, zealot: 2}}
  - {make: zergling, up_to: 10, having: {spawning pool: 1}, seen: *rush}
  - {make: sunken, up_to: 2, having: {hatchery: 2, spawning pool: 1}, seen: *rush}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, at: 11, having: {hatchery: 2}}
  - {make: drone, up_to: 12}
  - {make: extractor, having: {spawning pool: 1, hatchery: 2}}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: sunken, at: 16}
  - {make: sunken, up_to: 3, having: {spire: 1}}
then: zerg_mutalisk_game
then_at: 14
