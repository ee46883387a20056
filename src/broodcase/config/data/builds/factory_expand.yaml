# Tanks and a bunker cover an expansion; vultures, tanks and goliaths attack late.
race: terran
pool: training
attack_supply: 70
steps:
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, at: 13}
  - {make: turret, up_to: 2, at: 18, seen: {citadel: 1, spire: 1}}
  - {make: scv, up_to: 26}
  - {make: factory, at: 16}
  - {make: vulture, up_to: 2, having: {factory: 1}}
  - {make: command center, up_to: 2, at: 34}
  - {make: tank, up_to: 8, having: {vulture: 1}}
  - {make: siege mode, having: {tank: 1}}
  - {make: factory, up_to: 2, at: 44}
  - {make: goliath, up_to: 6, at: 76}
  - {make: charon boosters, seen: {mutalisk: 1}, having: {goliath: 2}}
  - {make: factory, up_to: 4, at: 84}
  - {make: terran vehicle weapons, at: 90}
  - {make: vulture, up_to: 12, at: 60}
  - {make: marine, up_to: 12, at: 20}
then: terran_macro
then_at: 44
