# A sequel of the Zerg openings: drones and upgraded hydralisks by turns, with lurkers, on four bases and more.
race: zerg
steps:
  - {make: drone, up_to: 11}
  - {make: spawning pool}
  - {make: hatchery, up_to: 2}
  # Sunken colonies hold the ground while drones are made: as many as the enemy's army calls for.
  - {make: sunken, up_to: 3, seen: {gateway: 2, zealot: 2}, unless_seen: &gas {assimilator: 1, cybernetics core: 1}}
  - {make: drone, up_to: 13}
  - {make: sunken, up_to: 5, seen: {zealot: 4}, unless_seen: *gas}
  - {make: sunken, up_to: 2, seen: {zealot: 2, marine: 5, vulture: 1, dragoon: 1, zergling: 10}}
  - {make: spore, up_to: 2, seen: {mutalisk: 1, wraith: 2, corsair: 2}}
  - {make: zergling, up_to: 16, seen: {zergling: 8}}
  - {make: drone, up_to: 17}
  - {make: sunken, up_to: 4, seen: {zealot: 4, marine: 10, dragoon: 3}}
  - {make: hatchery, up_to: 3, where: main, bank: 280}
  - {make: hydralisk den, having: {drone: 17}}
  - {make: hydralisk den, seen: {lair: 1, stargate: 1, starport: 1, factory: 1}}
  - {make: drone, up_to: 22}
  - {make: sunken, up_to: 5, having: {drone: 20}, unless_seen: &expanded {nexus: 2, command center: 2, hatchery: 1, factory: 1}}
  - {make: sunken, up_to: 7, having: {drone: 21}, seen: {gateway: 3, barracks: 3, dragoon: 6, zealot: 8, marine: 16}}
  - {make: grooved spines, having: {hydralisk: 4}}
  - {make: hydralisk, up_to: 10, having: {hydralisk den: 1}}
  - {make: hydralisk, up_to: 20, having: {hydralisk den: 1}, seen: {factory: 1}, unless_seen: {command center: 2}}
  - {make: extractor, up_to: 2, having: {drone: 22, hydralisk: 4}}
  - {make: lurker aspect, seen: {academy: 1, zealot: 8}, having: {drone: 22}}
  - {make: lurker, up_to: 4, having: {lurker aspect: 1}}
  # Drones and hydralisks by turns.
  - {make: drone, up_to: 30}
  - {make: muscular augments, having: {hydralisk: 12}}
  - {make: hatchery, up_to: 4, where: main, having: {drone: 27}}
  - {make: zerg missile attacks, at: 48}
  - {make: drone, up_to: 36, seen: *expanded}
  - {make: hydralisk, up_to: 24, having: {hydralisk den: 1}}
  - {make: hatchery, up_to: 5, having: {drone: 30, hydralisk: 20}}
  - {make: drone, up_to: 44}
  - {make: lair, at: 56}
  - {make: extractor, up_to: 3, having: {drone: 40}}
  - {make: hydralisk, up_to: 34, having: {hydralisk den: 1}}
  - {make: pneumatized carapace, having: {lair: 1}, at: 72}
  - {make: lurker, up_to: 8, having: {lurker aspect: 1, hydralisk: 20}}
  - {make: zerg missile attacks 2, at: 86}
  - {make: hatchery, up_to: 6, having: {drone: 42}}
  - {make: hydralisk, up_to: 44, having: {hydralisk den: 1}}
  - {make: hatchery, up_to: 7, where: main, having: {drone: 42}}
  - {make: evolution chamber, up_to: 2, at: 96}
  - {make: zerg carapace, at: 98}
  - {make: drone, up_to: 58}
  - {make: extractor, up_to: 4, having: {drone: 50}}
  - {make: hatchery, up_to: 8, having: {drone: 54}}
  - {make: zerg carapace 2, at: 136}
  - {make: zerg missile attacks 3, at: 150}
  - {make: adrenal glands, at: 170}
  - {make: hydralisk, up_to: 120, having: {hydralisk den: 1}}
  # Spare minerals and larvae.
  - {make: metabolic boost, having: {zergling: 12}}
  - {make: zergling, up_to: 60, bank: 250, having: {drone: 26}}
  - {make: hatchery, up_to: 6, where: main, bank: 400, having: {drone: 26}}
  - {make: hatchery, up_to: 12, bank: 500, having: {drone: 36}}
