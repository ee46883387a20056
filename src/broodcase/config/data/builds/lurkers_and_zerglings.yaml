# Three hatcheries and a lair; then all the gas goes to lurkers, and the minerals to fast zerglings.
race: zerg
pool: training
against: terran
opponent_micro: full-micro
ready_supply: 24
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, seen: &rush {barracks: 2, marine: 3}}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: spawning pool, having: {hatchery: 2, drone: 11}}
  - {make: sunken, up_to: 2, having: {hatchery: 2, spawning pool: 1, drone: 11}, seen: *rush}
  - {make: drone, up_to: 13}
  - {make: extractor, having: {spawning pool: 1, drone: 13}}
  - {make: zergling, up_to: 2, having: {extractor: 1}}
  - {make: lair, having: {extractor: 1}}
  - {make: sunken, having: {lair: 1}, seen: {factory: 1}}
  - {make: hydralisk den, having: {lair: 1, drone: 16}}
  - {make: lurker aspect, having: {hydralisk den: 1}}
  - {make: hydralisk, up_to: 8, seen: {wraith: 1}}
  - {make: lurker, up_to: 5, having: {lurker aspect: 1, hydralisk: 1}}
  - {make: drone, up_to: 21}
  - {make: hatchery, up_to: 3, where: main, having: {drone: 17}}
  - {make: extractor, up_to: 2, having: {drone: 20}}
  - {make: hydralisk, up_to: 5, having: {lurker aspect: 1}}
  - {make: metabolic boost, having: {lurker: 4}}
  - {make: lurker, up_to: 10, having: {lurker aspect: 1, hydralisk: 1}}
  - {make: drone, up_to: 28}
  - {make: hatchery, up_to: 4, having: {drone: 26}}
  - {make: zergling, up_to: 20, having: {metabolic boost: 1}}
  - {make: zerg carapace, having: {lurker: 8}}
  - {make: drone, up_to: 36}
  - {make: extractor, up_to: 3, having: {drone: 32}}
  - {make: hatchery, up_to: 5, having: {drone: 32}}
  - {make: pneumatized carapace, at: 70, seen: {vulture: 3, wraith: 1}}
  - {make: lurker, up_to: 30, having: {lurker aspect: 1, hydralisk: 1}}
  - {make: zergling, up_to: 40, having: {metabolic boost: 1}}
  - {make: drone, up_to: 48}
  - {make: extractor, up_to: 4, having: {drone: 42}}
  - {make: zerg melee attacks, at: 96}
  - {make: adrenal glands, at: 104}
  - {make: zerg carapace 2, at: 110}
  - {make: zergling, up_to: 140, having: {metabolic boost: 1}}
  - {make: hatchery, up_to: 11, bank: 380, having: {drone: 24}}
