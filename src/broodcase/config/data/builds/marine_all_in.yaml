# Three barracks on few workers, and marines in waves.
race: terran
attack_supply: 8
steps:
  - {make: scv, up_to: 9}
  - {make: barracks, at: 9}
  - {make: scv, up_to: 10}
  - {make: barracks, up_to: 2, at: 10}
  - {make: marine, up_to: 150}
  - {make: scv, up_to: 15}
  - {make: barracks, up_to: 5, bank: 150}
