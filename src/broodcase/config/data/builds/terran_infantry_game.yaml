# The sequel of the barracks openings: marines and medics with upgrades, then tanks and vessels, on four bases.
race: terran
steps:
  - {make: scv, up_to: 18}
  - {make: marine, up_to: 6, having: {barracks: 1}}
  # Answers to what has been seen.
  - {make: turret, up_to: 2, seen: {citadel: 1, lurker: 1}}
  - {make: turret, up_to: 3, where: mineral line, seen: {spire: 1, wraith: 1}}
  - {make: comsat, seen: {templar archives: 1, lurker: 1, wraith: 1}}
  - {make: turret, up_to: 5, where: mineral line, seen: {mutalisk: 3}}
  - {make: tank, up_to: 4, at: 40, seen: {lurker: 1, dragoon: 4, tank: 1, sunken: 3}}
  # Workers never stop.
  - {make: scv, up_to: 25}
  - {make: scv, up_to: 46, having: {command center: 2}}
  - {make: scv, up_to: 60, having: {command center: 3}}
  - {make: barracks, up_to: 2}
  - {make: refinery}
  - {make: stim, at: 26}
  - {make: medic, up_to: 2, having: {academy: 1, marine: 8}}
  - {make: u 238 shells, having: {stim: 1, medic: 2}}
  - {make: siege mode, having: {tank: 1}}
  # Bases.
  - {make: command center, up_to: 2, at: 46}
  - {make: barracks, up_to: 3, at: 36}
  - {make: terran infantry weapons, at: 44}
  - {make: comsat, at: 50}
  - {make: barracks, up_to: 5, having: {scv: 34}}
  - {make: refinery, up_to: 2, having: {command center: 2, scv: 36}}
  - {make: command center, up_to: 3, at: 104}
  - {make: refinery, up_to: 3, having: {command center: 3, scv: 54}}
  - {make: command center, up_to: 4, at: 156}
  # Tanks, upgrades and vessels.
  - {make: tank, up_to: 6, at: 66}
  - {make: terran infantry armor, at: 76}
  - {make: barracks, up_to: 7, having: {scv: 44}}
  - {make: comsat, up_to: 2, at: 90}
  - {make: science vessel, up_to: 2, at: 104}
  - {make: irradiate, against: zerg, having: {science vessel: 1}}
  - {make: terran infantry weapons 2, at: 116}
  - {make: factory, up_to: 2, at: 120}
  - {make: machine shop, up_to: 2, having: {factory: 2}}
  - {make: barracks, up_to: 10, having: {scv: 56}}
  - {make: terran infantry armor 2, at: 146}
  - {make: terran infantry weapons 3, at: 174}
  # The army: a medic to five marines.
  - {make: medic, up_to: 4, having: {marine: 16}}
  - {make: medic, up_to: 7, having: {marine: 30}}
  - {make: medic, up_to: 11, having: {marine: 48}}
  - {make: tank, up_to: 14, at: 100}
  - {make: marine, up_to: 100, having: {barracks: 1}}
  # Spare minerals.
  - {make: barracks, up_to: 4, bank: 300}
  - {make: command center, up_to: 2, bank: 450}
  - {make: barracks, up_to: 13, bank: 400, having: {command center: 2}}
  - {make: command center, up_to: 6, bank: 900}
