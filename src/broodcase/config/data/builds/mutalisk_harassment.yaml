# Punishes open mineral lines: the first eleven mutalisks do nothing but kill workers.
race: zerg
pool: training
opponent_micro: full-micro
harassers: 11
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: drone, up_to: 12, having: {spawning pool: 1}}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: hatchery, up_to: 2, at: 13}
  - {make: extractor, having: {hatchery: 2}}
  - {make: sunken, up_to: 2, having: {lair: 1}}
then: zerg_mutalisk_game
then_at: 14
