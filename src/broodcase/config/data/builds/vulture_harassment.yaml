# Punishes open mineral lines: six fast vultures run past the army, while tanks and mines guard an expansion.
race: terran
pool: training
opponent_micro: full-micro
harassers: 6
steps:
  - {make: scv, up_to: 11}
  - {make: barracks, at: 11}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: scv, up_to: 22}
  - {make: refinery, at: 12}
  - {make: factory, at: 15}
  - {make: bunker, at: 17}
  - {make: vulture, up_to: 2, having: {factory: 1}}
  - {make: factory, up_to: 2, at: 21}
  - {make: ion thrusters, having: {vulture: 2}}
  - {make: tank, up_to: 2, having: {ion thrusters: 1}}
  - {make: vulture, up_to: 8, having: {factory: 1}}
then: terran_mech_game
then_at: 36
