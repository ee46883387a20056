# One barracks and a bunker cover a second command center; then marines, medics and upgrades from five barracks.
race: terran
pool: training
against: [protoss, zerg]
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, having: {barracks: 1}, seen: &rush {zergling: 1, gateway: 2, barracks: 2, zealot: 2}}
  - {make: scv, up_to: 22}
  - {make: barracks, up_to: 2, at: 14, seen: *rush}
  - {make: marine, up_to: 12, seen: *rush}
  - {make: command center, up_to: 2, at: 19, unless_seen: *rush}
  - {make: bunker, at: 20}
  - {make: marine, up_to: 10, having: {barracks: 1}}
  - {make: barracks, up_to: 2, at: 22}
  - {make: academy, at: 26}
  - {make: turret, at: 34, against: protoss, unless_seen: {zealot: 4, dragoon: 3}}
then: terran_infantry_game
then_at: 26
