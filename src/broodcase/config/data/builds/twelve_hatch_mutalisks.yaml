# A hatchery on 12 supply, and sunken colonies until the spire is done; then mutalisks from two geysers.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {zergling: 1, gateway: 2, barracks: 2, zealot: 2}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, having: {hatchery: 2, drone: 11}}
  - {make: extractor, having: {spawning pool: 1, hatchery: 2}, unless_seen: *rush}
  - {make: sunken, up_to: 2, having: {hatchery: 2, spawning pool: 1, drone: 11}, seen: *rush}
  - {make: zergling, up_to: 6, having: {spawning pool: 1, drone: 12}, seen: {zealot: 2, zergling: 1}}
  - {make: drone, up_to: 13}
  - {make: zergling, up_to: 2, having: {lair: 1}}
  - {make: sunken, up_to: 2, having: {lair: 1, drone: 14}}
then: zerg_mutalisk_game
then_at: 13
