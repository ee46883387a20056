# A sequel of the Zerg openings: drones and upgraded hydralisks by turns, with lurkers, on four bases and more.
race: zerg
steps:
  - {make: drone, up_to: 12}
  - {make: spawning pool}
  - {make: hatchery, up_to: 2}
  # Answers to what has been seen: fighters before drones, as many as the enemy's army calls for.
  - {make: sunken, up_to: 2, seen: {zealot: 3, marine: 6, vulture: 1, dragoon: 2, zergling: 10}}
  - {make: spore, up_to: 2, seen: {mutalisk: 1, wraith: 2, corsair: 2}}
  - {make: hydralisk den, having: {drone: 15}}
  - {make: hydralisk, up_to: 8, having: {hydralisk den: 1}, seen: {zealot: 4, dragoon: 3, marine: 8, tank: 1, vulture: 3, mutalisk: 1, hydralisk: 4}}
  - {make: grooved spines, having: {hydralisk: 3}}
  - {make: drone, up_to: 20}
  - {make: hydralisk, up_to: 16, having: {hydralisk den: 1}, seen: {zealot: 7, dragoon: 5, marine: 14, tank: 3, mutalisk: 6, hydralisk: 10}}
  - {make: muscular augments, having: {hydralisk: 8}}
  - {make: hatchery, up_to: 3}
  # Drones and hydralisks by turns.
  - {make: drone, up_to: 26}
  - {make: hydralisk, up_to: 10}
  - {make: extractor, up_to: 2, having: {drone: 24}}
  - {make: hatchery, up_to: 4, where: main, having: {drone: 26}}
  - {make: zerg missile attacks, at: 46}
  - {make: drone, up_to: 34}
  - {make: hydralisk, up_to: 20}
  - {make: hatchery, up_to: 5, where: main, having: {drone: 32}}
  - {make: lair, at: 56}
  - {make: pneumatized carapace, having: {lair: 1}, at: 66}
  - {make: extractor, up_to: 3, having: {drone: 36}}
  - {make: drone, up_to: 44}
  - {make: lurker aspect, at: 76, seen: {marine: 8, zealot: 6, zergling: 14}}
  - {make: lurker, up_to: 5, having: {lurker aspect: 1, hydralisk: 12}}
  - {make: zerg missile attacks 2, at: 86}
  - {make: hatchery, up_to: 6, having: {drone: 42}}
  - {make: hatchery, up_to: 7, where: main, having: {drone: 42}}
  - {make: hydralisk, up_to: 36}
  - {make: evolution chamber, up_to: 2, at: 96}
  - {make: zerg carapace, at: 98}
  - {make: drone, up_to: 58}
  - {make: extractor, up_to: 4, having: {drone: 50}}
  - {make: hatchery, up_to: 8, having: {drone: 54}}
  - {make: hatchery, up_to: 9, where: main, having: {drone: 54}}
  - {make: zerg carapace 2, at: 136}
  - {make: zerg missile attacks 3, at: 150}
  - {make: adrenal glands, at: 170}
  - {make: hydralisk, up_to: 120}
  # Spare minerals.
  - {make: metabolic boost, having: {zergling: 10}}
  - {make: zergling, up_to: 60, bank: 250}
  - {make: hatchery, up_to: 12, bank: 400}
