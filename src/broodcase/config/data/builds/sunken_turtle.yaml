# Punishes an army that walks into static defence: drones behind ever more sunken colonies, then mutalisks.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
attack_supply: 40
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 11}
  - {make: drone, up_to: 12}
  - {make: hatchery, up_to: 2, having: {spawning pool: 1, drone: 11}}
  - {make: zergling, up_to: 4, having: {spawning pool: 1}}
  - {make: sunken, up_to: 2, having: {hatchery: 2, drone: 12}}
  - {make: drone, up_to: 17}
  - {make: sunken, up_to: 4, having: {drone: 17}}
  - {make: sunken, up_to: 7, having: {drone: 20}, seen: {zealot: 5, dragoon: 4, marine: 10}}
  - {make: sunken, up_to: 7, having: {drone: 26}}
then: zerg_mutalisk_game
then_at: 17
