# A bunker, then two factories of siege tanks that move out with marines and vultures.
race: terran
pool: training
attack_supply: 18
steps:
  - {make: scv, up_to: 23}
  - {make: barracks, at: 11}
  - {make: refinery, at: 12}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: factory, at: 16}
  - {make: bunker, at: 18}
  - {make: turret, up_to: 2, seen: {templar archives: 1, spire: 1}}
  - {make: comsat, seen: {dark templar: 1}}
  - {make: tank, up_to: 20, having: {factory: 1}}
  - {make: siege mode, having: {tank: 1}}
  - {make: factory, up_to: 2, at: 28}
  - {make: marine, up_to: 10, having: {factory: 1}}
  - {make: command center, up_to: 2, at: 52}
  - {make: scv, up_to: 42, having: {command center: 2}}
  - {make: refinery, up_to: 2, at: 64}
  - {make: machine shop, up_to: 2, at: 60}
  - {make: ion thrusters, having: {vulture: 4}}
  - {make: goliath, up_to: 8, seen: {mutalisk: 1}}
  - {make: factory, up_to: 4, at: 74}
  - {make: command center, up_to: 3, at: 110}
  - {make: vulture, up_to: 30, having: {factory: 2}}
  - {make: marine, up_to: 40, bank: 250}
  - {make: factory, up_to: 6, bank: 600}
