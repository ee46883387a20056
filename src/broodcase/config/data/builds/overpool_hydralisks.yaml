# An overlord, then the pool; zerglings and sunken colonies as they are needed, and hydralisks from two hatcheries.
race: zerg
pool: training
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: overlord, up_to: 2, at: 9}
  - {make: spawning pool, at: 9, having: {overlord: 2}}
  - {make: zergling, up_to: 6, against: zerg, having: {spawning pool: 1, drone: 10}}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: sunken, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: drone, up_to: 11}
  - {make: hatchery, up_to: 2, where: main, against: zerg, having: {zergling: 6}, bank: 280}
  - {make: hatchery, up_to: 2, against: [protoss, terran], having: {drone: 11, spawning pool: 1}}
  - {make: sunken, up_to: 2, having: {hatchery: 2}, seen: {gateway: 2, barracks: 2, zealot: 2}}
  - {make: zergling, up_to: 2, having: {hatchery: 2}}
  - {make: sunken, up_to: 2, against: protoss, having: {hatchery: 2, drone: 12}, unless_seen: {nexus: 2, forge: 1}}
  - {make: zergling, up_to: 6, having: {hatchery: 2, drone: 12}, seen: {zealot: 2}}
  - {make: drone, up_to: 13}
then: zerg_hydralisk_game
then_at: 13
