# The earliest rush there is: a pool before anything, then zerglings for ever.
race: zerg
pool: training
attack_supply: 1
steps:
  - spawning pool
  - {make: drone, up_to: 4}
  - {make: zergling, up_to: 200}
  - {make: hatchery, up_to: 2, bank: 350}
