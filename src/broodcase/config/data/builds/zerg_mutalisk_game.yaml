# A sequel of the Zerg openings: gas goes to mutalisks and minerals to zerglings, with ultralisks at the end.
race: zerg
steps:
  - {make: drone, up_to: 11}
  - {make: spawning pool}
  # Sunken colonies hold the ground while drones are made: as many as the enemy's army calls for.
  - {make: sunken, up_to: 3, seen: {gateway: 2, zealot: 2}, unless_seen: &gas {assimilator: 1, cybernetics core: 1}}
  - {make: drone, up_to: 13}
  - {make: sunken, up_to: 5, seen: {zealot: 4}, unless_seen: *gas}
  - {make: sunken, up_to: 2, seen: {zealot: 2, marine: 5, vulture: 1, dragoon: 1, zergling: 10}}
  - {make: extractor, having: {drone: 12}}
  - {make: lair, having: {extractor: 1}}
  - {make: spire, having: {lair: 1}}
  - {make: mutalisk, up_to: 11, having: {spire: 1}}
  - {make: hatchery, up_to: 2}
  - {make: drone, up_to: 16}
  - {make: sunken, up_to: 5, seen: {zealot: 5, gateway: 3, barracks: 3, marine: 10, dragoon: 4}}
  - {make: extractor, up_to: 2, having: {spire: 1, drone: 16}}
  - {make: drone, up_to: 22}
  - {make: sunken, up_to: 5, having: {spire: 1}, unless_seen: {nexus: 2, command center: 2, hatchery: 1}}
  - {make: lurker, up_to: 6, having: {lurker aspect: 1}}
  - {make: hatchery, up_to: 3, where: main, bank: 300}
  - {make: drone, up_to: 34, having: {mutalisk: 6}}
  - {make: metabolic boost, having: {zergling: 6, mutalisk: 6}}
  # Drones and fighters by turns.
  - {make: zerg flyer attacks, having: {mutalisk: 11}}
  - {make: mutalisk, up_to: 20, having: {spire: 1}}
  - {make: zergling, up_to: 12, having: {mutalisk: 6}}
  - {make: lurker aspect, seen: {marine: 14}, having: {mutalisk: 6}}
  - {make: extractor, up_to: 3, having: {hatchery: 4}}
  - {make: hatchery, up_to: 4, having: {drone: 26}}
  - {make: zergling, up_to: 24, having: {mutalisk: 10}}
  - {make: hatchery, up_to: 5, having: {drone: 30}}
  - {make: zerg carapace, at: 86}
  - {make: drone, up_to: 46, having: {hatchery: 4}}
  - {make: extractor, up_to: 4, having: {drone: 36}}
  - {make: zergling, up_to: 40, having: {mutalisk: 12}}
  - {make: zerg flyer carapace, at: 100}
  - {make: zerg melee attacks, at: 104}
  - {make: adrenal glands, at: 116}
  - {make: drone, up_to: 56, having: {hatchery: 5}}
  - {make: zerg carapace 2, at: 130}
  - {make: ultralisk, up_to: 8, at: 140}
  - {make: chitinous plating, having: {ultralisk: 2}}
  - {make: anabolic synthesis, having: {ultralisk: 4}}
  - {make: mutalisk, up_to: 50, having: {spire: 1}}
  # Spare minerals and larvae.
  - {make: zergling, up_to: 100, bank: 250, having: {mutalisk: 3}}
  - {make: hatchery, up_to: 10, bank: 380}
