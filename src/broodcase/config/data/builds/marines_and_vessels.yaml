# The late infantry army: upgraded marines and medics from two bases, then tanks and vessels with irradiate.
race: terran
pool: validation
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 5, having: {barracks: 1}}
  - {make: bunker, at: 13, seen: {zergling: 1, gateway: 2, zealot: 1, barracks: 2}}
  - {make: scv, up_to: 24}
  - {make: barracks, up_to: 2, at: 15}
  - {make: turret, up_to: 2, seen: {citadel: 1, spire: 1, lurker: 1, wraith: 1}}
  - {make: comsat, seen: {templar archives: 1, lurker: 1}}
  - {make: marine, up_to: 12, having: {barracks: 1}}
  - {make: refinery, at: 22}
  - {make: stim, at: 25}
  - {make: medic, up_to: 3, having: {stim: 1}}
  - {make: command center, up_to: 2, at: 36}
  - {make: scv, up_to: 45, having: {command center: 2}}
  - {make: u 238 shells, at: 40}
  - {make: terran infantry weapons, at: 46}
  - {make: barracks, up_to: 4, at: 50}
  - {make: comsat, at: 54}
  - {make: refinery, up_to: 2, at: 60}
  - {make: tank, up_to: 5, at: 62}
  - {make: siege mode, having: {tank: 1}}
  - {make: science vessel, up_to: 3, at: 78}
  - {make: irradiate, against: zerg, having: {science vessel: 1}}
  - {make: terran infantry armor, at: 84}
  - {make: barracks, up_to: 7, at: 88}
  - {make: command center, up_to: 3, at: 100}
  - {make: scv, up_to: 58, having: {command center: 3}}
  - {make: terran infantry weapons 2, at: 112}
  - {make: terran infantry armor 2, at: 140}
  - {make: command center, up_to: 4, at: 154}
  - {make: medic, up_to: 6, having: {marine: 24}}
  - {make: medic, up_to: 10, having: {marine: 44}}
  - {make: tank, up_to: 10, at: 110}
  - {make: marine, up_to: 110, having: {barracks: 1}}
  - {make: barracks, up_to: 12, bank: 420}
