# The early rush: one more drone, a pool, and zerglings for ever, with speed if the game goes on.
race: zerg
pool: validation
attack_supply: 3
steps:
  - {make: drone, up_to: 5}
  - {make: spawning pool, at: 5}
  - {make: drone, up_to: 6, having: {spawning pool: 1}}
  - {make: zergling, up_to: 20}
  - {make: drone, up_to: 9}
  - {make: metabolic boost, having: {drone: 9}}
  - {make: zergling, up_to: 200}
  - {make: hatchery, up_to: 3, bank: 300}
