# Two barracks cover an early command center; then marines, medics and a few tanks, with upgrades.
race: terran
pool: training
opponent_micro: full-micro
ready_supply: 40
steps:
  - {make: scv, up_to: 8}
  - {make: barracks, at: 8, against: zerg}
  - {make: bunker, against: zerg, having: {barracks: 1, scv: 10}}
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, having: {barracks: 1}, seen: &rush {spawning pool: 1, gateway: 2, barracks: 2, zealot: 1}}
  - {make: scv, up_to: 24}
  - {make: barracks, up_to: 2, at: 14, seen: *rush}
  - {make: command center, up_to: 2, at: 19, unless_seen: *rush}
  - {make: barracks, up_to: 2, at: 20}
  - {make: bunker, at: 22, against: protoss}
  - {make: academy, at: 24}
  - {make: stim, having: {academy: 1}}
  - {make: medic, share: 0.17, having: {academy: 1}}
  - {make: marine, up_to: 12, having: {barracks: 1}}
  - {make: command center, up_to: 2, at: 34}
  - {make: barracks, up_to: 4, having: {command center: 2, scv: 27}}
  - {make: tank, share: 0.2, at: 56}
then: terran_infantry_game
then_at: 26
