# Ranged dragoons from two gateways, an observer in time for dark templar, and an expansion; reavers against a mass.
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
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 3, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 21}
  - {make: robotics facility, at: 26}
  - {make: observer, at: 30, unless_seen: {dragoon: 4, zealot: 4, gateway: 3}}
  - {make: dragoon, up_to: 8, having: {cybernetics core: 1}}
  - {make: nexus, up_to: 2, at: 36, unless_seen: {gateway: 3, dragoon: 5, zealot: 5}}
  - {make: reaver, up_to: 2, at: 36, seen: {gateway: 3, dragoon: 5, zealot: 5, marine: 10}}
  - {make: gateway, up_to: 3, at: 40}
then: protoss_late_game
then_at: 38
