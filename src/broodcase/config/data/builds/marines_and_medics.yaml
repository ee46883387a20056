# Two barracks behind a bunker, and an attack once stim and medics are in.
race: terran
pool: training
attack_supply: 22
steps:
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, having: {barracks: 1}, against: [zerg, protoss], at: 12}
  - {make: scv, up_to: 20}
  - {make: barracks, up_to: 2, at: 14}
  - {make: marine, up_to: 12, having: {barracks: 1}}
  - {make: academy, at: 22}
  - {make: firebat, up_to: 3, having: {academy: 1}, seen: {zergling: 6, zealot: 4}}
then: terran_macro
then_at: 22
