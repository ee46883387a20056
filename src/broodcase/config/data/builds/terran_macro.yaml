# Marines, medics and tanks on ever more bases, up to 200 supply. The Terran openings lead into it.
race: terran
steps:
  - {make: scv, up_to: 12}
  - {make: barracks, at: 11}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  # Answers to what has been seen.
  - {make: turret, up_to: 2, at: 18, seen: {citadel: 1, spire: 1, lurker: 1}}
  - {make: comsat, at: 22, seen: {templar archives: 1, lurker: 1}}
  - {make: scv, up_to: 24}
  - {make: barracks, up_to: 2, at: 20}
  - {make: refinery, at: 20}
  - {make: stim, at: 28}
  - {make: medic, up_to: 2, having: {academy: 1, marine: 8}}
  - {make: u 238 shells, at: 36}
  - {make: scv, up_to: 46, having: {command center: 2}}
  - {make: scv, up_to: 60, having: {command center: 3}}
  - {make: command center, up_to: 2, at: 46}
  - {make: comsat, at: 50}
  - {make: barracks, up_to: 3, at: 40}
  - {make: tank, up_to: 12, at: 54}
  - {make: siege mode, having: {tank: 1}}
  - {make: refinery, up_to: 2, at: 66, having: {command center: 2}}
  - {make: terran infantry weapons, at: 64}
  - {make: barracks, up_to: 5, at: 72}
  - {make: factory, up_to: 2, at: 84}
  - {make: machine shop, up_to: 2, having: {factory: 2}, at: 90}
  - {make: command center, up_to: 3, at: 104}
  - {make: terran infantry armor, at: 100}
  - {make: barracks, up_to: 8, at: 124}
  - {make: command center, up_to: 4, at: 160}
  - {make: medic, up_to: 4, having: {marine: 16}}
  - {make: medic, up_to: 8, having: {marine: 32}}
  - {make: marine, up_to: 100, having: {barracks: 1}}
  - {make: barracks, up_to: 12, bank: 500}
  - {make: command center, up_to: 5, bank: 1000}
