# Ranged dragoons, then a reaver in a shuttle for the enemy's mineral line, with an expansion behind it.
race: protoss
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  # Against a rush: zealots, and the second gateway at once.
  - {make: zealot, up_to: 3, having: {gateway: 1}, seen: &rush {gateway: 2, barracks: 2, zealot: 2, zergling: 1}, unless_seen: &gas {assimilator: 1, cybernetics core: 1, refinery: 1}}
  - {make: gateway, up_to: 2, at: 13, seen: *rush, unless_seen: *gas}
  - {make: probe, up_to: 24}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 13}
  - {make: zealot, at: 14, against: protoss, having: {cybernetics core: 1}}
  - {make: dragoon, up_to: 2, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: robotics facility, at: 24}
  - {make: observer, seen: {citadel: 1}}
  - {make: robotics support bay, having: {robotics facility: 1}}
  - {make: shuttle, having: {robotics facility: 1}}
  - {make: reaver, having: {shuttle: 1}}
  - {make: dragoon, up_to: 6, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 29}
  - {make: observer, having: {reaver: 1}}
  - {make: nexus, up_to: 2, at: 46}
then: protoss_late_game
then_at: 40
