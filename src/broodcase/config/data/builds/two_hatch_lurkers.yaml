# A hatchery on 12 supply, then lurkers to hold the front while drones and hydralisks are made.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {zergling: 1, gateway: 2, barracks: 2, zealot: 2}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, having: {hatchery: 2, drone: 11}}
  - {make: sunken, up_to: 2, having: {hatchery: 2, spawning pool: 1, drone: 11}, seen: *rush}
  - {make: zergling, up_to: 6, having: {spawning pool: 1, drone: 12}, seen: {zealot: 2, zergling: 1}}
  - {make: drone, up_to: 13}
  - {make: sunken, up_to: 4, seen: {zealot: 3}, unless_seen: {assimilator: 1, cybernetics core: 1}}
  - {make: lair, having: {drone: 13, spawning pool: 1}}
  - {make: hydralisk den, having: {lair: 1, drone: 15}}
  - {make: lurker aspect, having: {hydralisk den: 1}}
  - {make: drone, up_to: 18}
  - {make: sunken, up_to: 2, having: {lair: 1}}
  - {make: extractor, up_to: 2, having: {lurker aspect: 1}}
  - {make: lurker, up_to: 6, having: {lurker aspect: 1}}
  - {make: hydralisk, up_to: 4, having: {lurker aspect: 1}}
then: zerg_hydralisk_game
then_at: 18
