# Punishes late detection: cloaked wraiths from two starports raid the workers, behind a bunker.
race: terran
pool: training
opponent_micro: full-micro
harassers: 8
steps:
  - {make: scv, up_to: 11}
  - {make: barracks, at: 11}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: scv, up_to: 22}
  - {make: refinery, at: 12}
  - {make: factory, at: 15}
  - {make: bunker, at: 17}
  - {make: starport, up_to: 2, at: 20}
  - {make: vulture, having: {starport: 2}, seen: {zealot: 2, zergling: 6}}
  - {make: cloaking field, having: {wraith: 2}}
  - {make: wraith, up_to: 6, having: {starport: 1}}
  - {make: marine, up_to: 8, having: {starport: 2}}
then: terran_mech_game
then_at: 38
