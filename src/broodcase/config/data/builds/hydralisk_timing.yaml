# Three hatcheries and 26 drones, then nothing but upgraded hydralisks until they can attack.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
ready_supply: 20
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {gateway: 2, zealot: 2, barracks: 2}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, having: {hatchery: 2, drone: 11}}
  - {make: zergling, up_to: 4, having: {spawning pool: 1, drone: 12}}
  - {make: sunken, up_to: 2, having: {zergling: 4, hatchery: 2}, seen: *rush, unless_seen: {cybernetics core: 1, refinery: 1}}
  - {make: drone, up_to: 14}
  - {make: sunken, up_to: 4, having: {drone: 13}, seen: {zealot: 4, gateway: 3}, unless_seen: {cybernetics core: 1}}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 14, spawning pool: 1}, unless_seen: *rush}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 19}}
  - {make: extractor, having: {drone: 16}}
  - {make: hydralisk den, having: {extractor: 1, drone: 18}}
  - {make: grooved spines, having: {hydralisk den: 1, drone: 21}}
  - {make: drone, up_to: 26}
  - {make: muscular augments, having: {grooved spines: 1, hydralisk: 6}}
  - {make: extractor, up_to: 2, having: {hydralisk: 8}}
  - {make: hydralisk, up_to: 22, having: {hydralisk den: 1}}
  - {make: hatchery, up_to: 4, where: main, having: {drone: 24}}
  - {make: zerg missile attacks, having: {hydralisk: 16}}
  - {make: hatchery, up_to: 5, having: {hydralisk: 20}}
  - {make: drone, up_to: 34}
  - {make: hydralisk, up_to: 36, having: {hydralisk den: 1}}
  - {make: lair, having: {hydralisk: 24}}
  - {make: pneumatized carapace, having: {lair: 1}}
  - {make: drone, up_to: 46}
  - {make: extractor, up_to: 3, having: {drone: 38}}
  - {make: hatchery, up_to: 7, having: {drone: 42}}
  - {make: zerg missile attacks 2, at: 90}
  - {make: zerg carapace, at: 100}
  - {make: hydralisk, up_to: 130, having: {hydralisk den: 1}}
  - {make: metabolic boost, having: {zergling: 14}}
  - {make: zergling, up_to: 50, bank: 250, having: {drone: 30}}
  - {make: hatchery, up_to: 11, bank: 450, having: {drone: 26}}
