# Punishes late detection: lurkers from one base, which leave with zerglings as soon as there are three.
race: zerg
pool: training
against: [protoss, terran]
opponent_micro: full-micro
attack_supply: 10
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: extractor, having: {spawning pool: 1, drone: 9}}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: lair, having: {zergling: 4}}
  - {make: sunken, seen: {zealot: 2, marine: 4}}
  - {make: drone, up_to: 13}
  - {make: hydralisk den, having: {lair: 1, drone: 11}}
  - {make: lurker aspect, having: {hydralisk den: 1}}
  - {make: lurker, up_to: 6, having: {lurker aspect: 1}}
  - {make: hydralisk, up_to: 3, having: {lurker aspect: 1}}
then: zerg_hydralisk_game
then_at: 21
