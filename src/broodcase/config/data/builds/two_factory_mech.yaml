# A bunker, then vultures and tanks from two factories on one base, and goliaths against Zerg.
race: terran
pool: training
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, having: {marine: 1}, seen: {spawning pool: 1, gateway: 2, barracks: 2, zealot: 1}}
  - {make: scv, up_to: 23}
  - {make: refinery, at: 12}
  - {make: factory, at: 16}
  - {make: vulture, up_to: 2, having: {factory: 1}}
  - {make: factory, up_to: 2, at: 20}
  - {make: turret, seen: {citadel: 1, lair: 1}}
  - {make: vulture, up_to: 4, having: {factory: 1}, seen: {zealot: 3, zergling: 6}}
  - {make: tank, up_to: 3, having: {factory: 2}, against: [protoss, terran]}
  - {make: siege mode, having: {tank: 2}}
  - {make: goliath, up_to: 6, at: 28, against: zerg}
  - {make: turret, at: 34, against: protoss, unless_seen: {zealot: 4, dragoon: 3}}
then: terran_mech_game
then_at: 30
