# The late Terran army: sieged tanks, vultures with mines, goliaths and vessels, from three bases.
race: terran
pool: validation
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 11}
  - {make: barracks, at: 11}
  - {make: marine, up_to: 5, having: {barracks: 1}}
  - {make: scv, up_to: 25}
  - {make: refinery, at: 12}
  - {make: bunker, at: 14}
  - {make: factory, at: 17}
  - {make: turret, up_to: 2, seen: {citadel: 1, spire: 1, lurker: 1, wraith: 1}}
  - {make: comsat, seen: {dark templar: 1, lurker: 1}}
  - {make: vulture, up_to: 2, having: {factory: 1}, seen: {zealot: 2, zergling: 6}}
  - {make: goliath, up_to: 10, seen: {spire: 1, wraith: 2}}
  - {make: tank, up_to: 4, having: {factory: 1}}
  - {make: siege mode, having: {tank: 1}}
  - {make: factory, up_to: 2, at: 29}
  - {make: spider mines, having: {tank: 3}}
  - {make: command center, up_to: 2, at: 38}
  - {make: scv, up_to: 46, having: {command center: 2}}
  - {make: refinery, up_to: 2, having: {scv: 31}}
  - {make: ion thrusters, having: {vulture: 5}}
  - {make: machine shop, up_to: 2, at: 52}
  - {make: factory, up_to: 4, at: 58}
  - {make: comsat, at: 60}
  - {make: charon boosters, having: {goliath: 4}}
  - {make: terran vehicle weapons, at: 68}
  - {make: science vessel, up_to: 2, at: 86}
  - {make: irradiate, against: zerg, having: {science vessel: 1}}
  - {make: command center, up_to: 3, at: 98}
  - {make: scv, up_to: 60, having: {command center: 3}}
  - {make: factory, up_to: 6, at: 106}
  - {make: refinery, up_to: 3, at: 118}
  - {make: terran vehicle weapons 2, at: 124}
  - {make: terran vehicle plating, at: 140}
  - {make: command center, up_to: 4, at: 156}
  - {make: tank, up_to: 12, having: {factory: 2}}
  - {make: vulture, up_to: 10, having: {factory: 2}}
  - {make: goliath, up_to: 8, at: 96}
  - {make: tank, up_to: 26, having: {factory: 2}}
  - {make: vulture, up_to: 36, having: {factory: 2}}
  - {make: marine, up_to: 14, bank: 280}
  - {make: factory, up_to: 10, bank: 520}
