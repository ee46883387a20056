# The early rush: a fifth drone, a pool, and zerglings for ever, with speed if the game goes on.
race: zerg
pool: validation
attack_supply: 1
steps:
  - {make: drone, up_to: 5}
  - {make: spawning pool, at: 5}
  - {make: zergling, up_to: 20}
  - {make: drone, up_to: 9}
  - {make: metabolic boost, having: {drone: 9}}
  - {make: zergling, up_to: 200}
  - {make: hatchery, up_to: 3, bank: 300}
