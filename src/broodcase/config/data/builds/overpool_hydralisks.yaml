# An overlord, then the pool; zerglings and sunken colonies as they are needed, and hydralisks from two hatcheries.
race: zerg
pool: training
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: overlord, up_to: 2, at: 9}
  - {make: spawning pool, at: 9, having: {overlord: 2}}
  - {make: zergling, up_to: 10, having: {spawning pool: 1}, seen: &rush {zergling: 3, gateway: 2, barracks: 2, zealot: 2}}
  - {make: sunken, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: drone, up_to: 11}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: sunken, up_to: 2, having: {hatchery: 2}, seen: *rush}
  - {make: drone, up_to: 14}
  - {make: extractor, at: 15}
then: zerg_hydralisk_game
then_at: 15
