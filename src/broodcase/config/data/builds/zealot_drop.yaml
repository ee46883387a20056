# Punishes an army that waits at the front: a shuttle drops zealots on the workers behind it.
race: protoss
pool: training
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, up_to: 2, having: {gateway: 1}}
  - {make: probe, up_to: 23}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 16}
  - {make: robotics facility, at: 21}
  - {make: shuttle, having: {robotics facility: 1}}
  - {make: zealot, up_to: 4, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 25}
then: protoss_late_game
then_at: 29
