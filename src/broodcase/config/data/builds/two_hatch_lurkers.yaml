# A pool on 12 supply and an expansion, then lurkers to hold the front while drones and hydralisks are made.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {zergling: 1, gateway: 2, barracks: 2, zealot: 2}}
  - {make: zergling, up_to: 10, having: {spawning pool: 1}, seen: *rush}
  - {make: spawning pool, at: 12}
  - {make: drone, up_to: 12}
  - {make: hatchery, up_to: 2, having: {spawning pool: 1, drone: 11}}
  - {make: sunken, up_to: 2, having: {hatchery: 2}, seen: *rush}
  - {make: extractor, having: {hatchery: 2}}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: lair, having: {extractor: 1}}
  - {make: drone, up_to: 16}
  - {make: sunken, at: 17}
  - {make: hydralisk den, having: {lair: 1, drone: 15}}
  - {make: lurker aspect, having: {hydralisk den: 1}}
  - {make: lurker, up_to: 4, having: {lurker aspect: 1}}
  - {make: hydralisk, up_to: 4, having: {lurker aspect: 1}}
then: zerg_hydralisk_game
then_at: 20
