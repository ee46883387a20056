# A hatchery on 12 supply, the pool, and a third hatchery; then hydralisks with range and speed.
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
  - {make: drone, up_to: 13}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: hatchery, up_to: 3, at: 14, unless_seen: *rush}
  - {make: extractor, at: 15}
  - {make: sunken, at: 18}
then: zerg_hydralisk_game
then_at: 15
