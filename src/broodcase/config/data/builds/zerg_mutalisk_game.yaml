# A sequel of the Zerg openings: gas goes to mutalisks and minerals to zerglings, with ultralisks at the end.
race: zerg
steps:
  - {make: drone, up_to: 11}
  - {make: spawning pool}
  - {make: extractor}
  # Answers to what has been seen.
  - {make: sunken, up_to: 2, seen: {zealot: 3, marine: 6, vulture: 1, dragoon: 2, zergling: 10}}
  - {make: sunken, up_to: 4, having: {drone: 16}, seen: {zealot: 6, marine: 12, dragoon: 5}}
  - {make: lair}
  - {make: spire, having: {lair: 1}}
  - {make: mutalisk, up_to: 11, having: {spire: 1}}
  - {make: hatchery, up_to: 2}
  - {make: drone, up_to: 22}
  - {make: extractor, up_to: 2, having: {spire: 1, drone: 16}}
  - {make: metabolic boost, having: {zergling: 6, spire: 1}}
  - {make: hatchery, up_to: 3, having: {drone: 20}}
  # Drones and fighters by turns.
  - {make: zerg flyer attacks, having: {mutalisk: 9}}
  - {make: zergling, up_to: 12, having: {mutalisk: 6}}
  - {make: drone, up_to: 32, having: {hatchery: 3}}
  - {make: extractor, up_to: 3, having: {hatchery: 3, drone: 28}}
  - {make: mutalisk, up_to: 20, having: {spire: 1}}
  - {make: hatchery, up_to: 4, where: main, having: {drone: 28}}
  - {make: hatchery, up_to: 5, having: {drone: 30}}
  - {make: zerg carapace, at: 76}
  - {make: drone, up_to: 46, having: {hatchery: 4}}
  - {make: extractor, up_to: 4, having: {drone: 40}}
  - {make: zergling, up_to: 32, having: {mutalisk: 12}}
  - {make: zerg flyer carapace, at: 100}
  - {make: zerg melee attacks, at: 104}
  - {make: adrenal glands, at: 116}
  - {make: drone, up_to: 56, having: {hatchery: 5}}
  - {make: zerg carapace 2, at: 130}
  - {make: ultralisk, up_to: 8, at: 140}
  - {make: chitinous plating, having: {ultralisk: 2}}
  - {make: anabolic synthesis, having: {ultralisk: 4}}
  - {make: mutalisk, up_to: 50, having: {spire: 1}}
  # Spare minerals.
  - {make: zergling, up_to: 100, bank: 250, having: {mutalisk: 3}}
  - {make: hatchery, up_to: 10, bank: 450}
