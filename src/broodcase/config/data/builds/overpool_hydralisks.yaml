# An overlord, then the pool; zerglings and sunken colonies as they are needed, and hydralisks from two hatcheries.
race: zerg
pool: training
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: overlord, up_to: 2, at: 9}
  - {make: spawning pool, at: 9, having: {overlord: 2}}
  # Against Zerg: zerglings at once, and the second hatchery in the main.
  - {make: zergling, up_to: 6, against: zerg, having: {spawning pool: 1, drone: 10}}
  - {make: sunken, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: drone, up_to: 11}
  - {make: hatchery, up_to: 2, where: main, against: zerg, having: {zergling: 6, drone: 11}}
  - {make: hatchery, up_to: 2, against: [protoss, terran], having: {drone: 11, spawning pool: 1}}
  # Against a rush: zerglings until the natural has creep for sunken colonies.
  - {make: zergling, up_to: 2, having: {hatchery: 2}}
  - {make: sunken, up_to: 3, having: {zergling: 12}, seen: &rush {gateway: 2, barracks: 2, zealot: 2}, unless_seen: &gas {assimilator: 1, refinery: 1}}
  - {make: zergling, up_to: 14, having: {hatchery: 2}, seen: *rush, unless_seen: *gas}
  - {make: drone, up_to: 15, having: {hatchery: 2}}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 13}, bank: 300}
then: zerg_hydralisk_game
then_at: 16
