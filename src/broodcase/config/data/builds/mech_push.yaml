# The tech push: siege tanks, fast vultures and goliaths from three factories.
race: terran
pool: validation
attack_supply: 26
steps:
  - {make: scv, up_to: 24}
  - {make: barracks, at: 11}
  - {make: refinery, at: 12}
  - {make: marine, up_to: 5, having: {barracks: 1}}
  - {make: bunker, at: 15}
  - {make: factory, at: 17}
  - {make: turret, seen: {citadel: 1, spire: 1}}
  - {make: comsat, seen: {templar archives: 1}}
  - {make: factory, up_to: 2, at: 24}
  - {make: tank, up_to: 4, having: {factory: 1}}
  - {make: siege mode, having: {tank: 2}}
  - {make: vulture, up_to: 5, having: {factory: 2}}
  - {make: ion thrusters, having: {vulture: 4, siege mode: 1}}
  - {make: factory, up_to: 3, at: 44}
  - {make: command center, up_to: 2, at: 56}
  - {make: scv, up_to: 44, having: {command center: 2}}
  - {make: machine shop, up_to: 2, at: 50}
  - {make: refinery, up_to: 2, at: 68}
  - {make: goliath, up_to: 5, at: 70}
  - {make: terran vehicle weapons, at: 80}
  - {make: command center, up_to: 3, at: 112}
  - {make: tank, up_to: 24, having: {factory: 2}}
  - {make: vulture, up_to: 36, having: {factory: 2}}
  - {make: factory, up_to: 7, bank: 450}
