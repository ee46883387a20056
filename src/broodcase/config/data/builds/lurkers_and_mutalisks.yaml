# The late Zerg army: mutalisks from three hatcheries, then lurkers, hydralisks and defilers.
race: zerg
pool: validation
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9, seen: {zergling: 1}}
  - {make: spawning pool, at: 11}
  - {make: zergling, up_to: 12, having: {spawning pool: 1}, seen: {zergling: 5}}
  - {make: drone, up_to: 12}
  - {make: hatchery, up_to: 2, having: {spawning pool: 1, drone: 11}}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: sunken, up_to: 2, having: {hatchery: 2, drone: 12}, seen: {zealot: 2, marine: 4, zergling: 8, vulture: 1}}
  - {make: lair, having: {hatchery: 2, drone: 13}}
  - {make: spire, having: {lair: 1}}
  - {make: mutalisk, up_to: 9, having: {spire: 1}}
  - {make: sunken, up_to: 4, having: {drone: 17}, seen: {zealot: 5, dragoon: 3, marine: 10}}
  - {make: drone, up_to: 23}
  - {make: extractor, up_to: 2, having: {spire: 1}}
  - {make: sunken, up_to: 2, having: {spire: 1}}
  - {make: hatchery, up_to: 3, having: {drone: 21}}
  - {make: lurker aspect, having: {mutalisk: 7}}
  - {make: lurker, up_to: 6, having: {lurker aspect: 1}}
  - {make: hydralisk, up_to: 6, having: {lurker aspect: 1}}
  - {make: drone, up_to: 36, having: {hatchery: 3}}
  - {make: extractor, up_to: 3, having: {drone: 30}}
  - {make: grooved spines, having: {lurker: 4}}
  - {make: hatchery, up_to: 4, where: main, having: {drone: 30}}
  - {make: metabolic boost, at: 60}
  - {make: zerg carapace, at: 70}
  - {make: muscular augments, at: 76}
  - {make: pneumatized carapace, at: 80}
  - {make: hatchery, up_to: 6, at: 84}
  - {make: hydralisk, up_to: 20, having: {lurker: 4}}
  - {make: drone, up_to: 52, having: {hatchery: 5}}
  - {make: extractor, up_to: 4, having: {drone: 46}}
  - {make: zerg missile attacks, at: 100}
  - {make: defiler, up_to: 2, at: 116}
  - {make: plague, having: {defiler: 1}}
  - {make: adrenal glands, at: 130}
  - {make: lurker, up_to: 12, at: 110}
  - {make: mutalisk, up_to: 16, at: 120}
  - {make: hydralisk, up_to: 80, having: {lurker: 4}}
  - {make: zergling, up_to: 70, bank: 280, having: {mutalisk: 4}}
  - {make: hatchery, up_to: 10, bank: 480}
