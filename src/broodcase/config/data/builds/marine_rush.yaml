# Two early barracks, and an endless stream of marines.
race: terran
pool: training
attack_supply: 3
steps:
  - {make: scv, up_to: 9}
  - {make: barracks, at: 9}
  - {make: scv, up_to: 10}
  - {make: barracks, up_to: 2, at: 10}
  - {make: scv, up_to: 11}
  - {make: turret, up_to: 2, seen: {dark templar: 1}}
  - {make: marine, up_to: 150}
  - {make: scv, up_to: 20}
  - {make: barracks, up_to: 6, bank: 200, at: 20}
  - {make: command center, up_to: 2, bank: 500}
  - {make: scv, up_to: 36, having: {command center: 2}}
  - {make: barracks, up_to: 8, bank: 400, having: {command center: 2}}
