# The sequel of the factory openings: tanks, vultures and goliaths with upgrades and vessels, on four bases.
race: terran
steps:
  - {make: scv, up_to: 20}
  # Answers to what has been seen.
  - {make: turret, up_to: 2, seen: {citadel: 1, lurker: 1}}
  - {make: turret, up_to: 3, where: mineral line, seen: {spire: 1, wraith: 1}}
  - {make: comsat, seen: {templar archives: 1, lurker: 1, wraith: 1}}
  - {make: goliath, up_to: 8, seen: {spire: 1, wraith: 2, scout: 2, carrier: 1}}
  - {make: charon boosters, having: {goliath: 3}, seen: {mutalisk: 1, wraith: 2, carrier: 1}}
  - {make: turret, up_to: 5, where: mineral line, seen: {mutalisk: 4}}
  # Workers never stop.
  - {make: scv, up_to: 26}
  - {make: scv, up_to: 48, having: {command center: 2}}
  - {make: scv, up_to: 62, having: {command center: 3}}
  - {make: factory}
  - {make: tank, up_to: 3}
  - {make: siege mode, having: {tank: 1}}
  - {make: factory, up_to: 2, at: 34}
  # Bases.
  - {make: command center, up_to: 2, at: 48}
  - {make: refinery, up_to: 2, having: {command center: 2, scv: 30}}
  - {make: turret, at: 40, against: protoss}
  - {make: machine shop, up_to: 2, having: {factory: 2, refinery: 2}}
  - {make: factory, up_to: 4, having: {scv: 34}}
  - {make: comsat, at: 62}
  - {make: command center, up_to: 3, at: 100}
  - {make: refinery, up_to: 3, having: {command center: 3, scv: 50}}
  - {make: command center, up_to: 4, at: 150}
  - {make: refinery, up_to: 4, at: 165, having: {command center: 4}}
  # Speed, mines, upgrades and vessels.
  - {make: ion thrusters, having: {vulture: 4}}
  - {make: spider mines, having: {vulture: 6}}
  - {make: terran vehicle weapons, at: 72}
  - {make: factory, up_to: 6, having: {scv: 44}}
  - {make: comsat, up_to: 2, at: 92}
  - {make: terran vehicle plating, at: 112}
  - {make: science vessel, at: 124}
  - {make: terran vehicle weapons 2, at: 134}
  - {make: factory, up_to: 8, having: {scv: 56}}
  - {make: machine shop, up_to: 3, having: {refinery: 3}}
  - {make: terran vehicle plating 2, at: 166}
  - {make: terran vehicle weapons 3, at: 184}
  # The army.
  - {make: vulture, up_to: 3, seen: {zealot: 3, zergling: 6}}
  - {make: tank, up_to: 10}
  - {make: vulture, up_to: 8}
  - {make: goliath, up_to: 4, at: 90}
  - {make: goliath, up_to: 18, seen: {mutalisk: 6, carrier: 2}}
  - {make: tank, up_to: 28}
  - {make: goliath, up_to: 12, at: 120}
  - {make: vulture, up_to: 40}
  # Spare minerals.
  - {make: marine, up_to: 16, bank: 250}
  - {make: command center, up_to: 2, bank: 450}
  - {make: factory, up_to: 5, bank: 400, having: {command center: 2}}
  - {make: command center, up_to: 3, bank: 600}
  - {make: factory, up_to: 11, bank: 600, having: {command center: 3}}
  - {make: command center, up_to: 6, bank: 1000}
