# Drones from three hatcheries while the enemy stays at home, then upgraded hydralisks from five.
race: zerg
pool: training
against: protoss
opponent_micro: full-micro
ready_supply: 50
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {gateway: 2, zealot: 2}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, having: {hatchery: 2, drone: 11}}
  - {make: zergling, up_to: 4, having: {spawning pool: 1, drone: 12}}
  - {make: sunken, up_to: 2, having: {zergling: 4, hatchery: 2}, seen: *rush, unless_seen: {cybernetics core: 1}}
  - {make: drone, up_to: 14}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 14, spawning pool: 1}}
  - {make: extractor, having: {hatchery: 3, drone: 16}}
  - {make: hydralisk den, having: {extractor: 1, drone: 19}}
  - {make: grooved spines, having: {hydralisk den: 1, drone: 22}}
  - {make: drone, up_to: 27}
  - {make: hatchery, up_to: 4, having: {drone: 25}}
  - {make: extractor, up_to: 2, having: {drone: 26}}
  - {make: muscular augments, having: {grooved spines: 1, hydralisk: 6}}
  - {make: hydralisk, up_to: 6, having: {hydralisk den: 1}}
  - {make: drone, up_to: 36}
  - {make: hatchery, up_to: 5, having: {drone: 32}}
  - {make: zerg missile attacks, having: {hydralisk: 10}}
  - {make: lair, having: {drone: 38}}
  - {make: drone, up_to: 48}
  - {make: extractor, up_to: 3, having: {drone: 38}}
  - {make: hatchery, up_to: 6, having: {drone: 42}}
  - {make: pneumatized carapace, having: {lair: 1}}
  - {make: hydralisk, up_to: 20, having: {hydralisk den: 1}}
  - {make: drone, up_to: 62}
  - {make: extractor, up_to: 4, having: {drone: 52}}
  - {make: hatchery, up_to: 8, where: main, having: {drone: 54}}
  - {make: zerg missile attacks 2, at: 84}
  - {make: evolution chamber, up_to: 2, at: 90}
  - {make: zerg carapace, at: 94}
  - {make: zerg carapace 2, at: 150}
  - {make: hydralisk, up_to: 130, having: {hydralisk den: 1}}
  - {make: metabolic boost, having: {zergling: 14}}
  - {make: zergling, up_to: 50, bank: 250, having: {drone: 30}}
  - {make: hatchery, up_to: 11, bank: 450, having: {drone: 26}}
