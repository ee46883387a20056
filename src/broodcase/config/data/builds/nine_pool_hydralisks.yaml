# A pool on 9 supply and a sunken colony hold any rush; then drones, and hydralisks from three hatcheries.
race: zerg
pool: training
against: zerg
opponent_micro: full-micro
ready_supply: 24
steps:
  - {make: drone, up_to: 7}
  - {make: spawning pool, at: 9}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: sunken, having: {spawning pool: 1}, seen: {zergling: 3}}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}, seen: {zergling: 5}}
  - {make: drone, up_to: 11}
  - {make: hatchery, up_to: 2, where: main, having: {zergling: 6, drone: 10}}
  - {make: sunken, having: {hatchery: 2}}
  - {make: drone, up_to: 15, having: {hatchery: 2}}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 13}, bank: 300}
then: zerg_hydralisk_game
then_at: 16
