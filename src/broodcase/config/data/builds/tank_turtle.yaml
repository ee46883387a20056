# Punishes an army that walks into tanks: bunkers, turrets and sieged tanks on two bases, and a very late attack.
race: terran
pool: training
opponent_micro: full-micro
attack_supply: 90
steps:
  - {make: scv, up_to: 11}
  - {make: barracks, at: 11}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: scv, up_to: 24}
  - {make: refinery, at: 12}
  - {make: bunker, at: 15}
  - {make: factory, at: 16}
  - {make: tank, up_to: 6, having: {factory: 1}}
  - {make: siege mode, having: {tank: 1}}
  - {make: turret, at: 28}
  - {make: command center, up_to: 2, at: 32}
  - {make: bunker, up_to: 2, at: 38}
  - {make: marine, up_to: 8, at: 30}
  - {make: turret, up_to: 3, where: mineral line, at: 54}
then: terran_mech_game
then_at: 34
