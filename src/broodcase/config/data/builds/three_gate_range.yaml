# One gateway, a core and early range, then dragoons from three gateways. The second base waits for an army.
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
  - {make: probe, up_to: 22}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 13}
  - {make: zealot, at: 14, against: protoss, having: {cybernetics core: 1}}
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: observer, seen: {citadel: 1}}
  - {make: dragoon, up_to: 10, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 20}
  - {make: gateway, up_to: 3, at: 25}
  - {make: robotics facility, at: 38, against: protoss, unless_seen: {dragoon: 4, zealot: 4, gateway: 3, nexus: 2}}
  - {make: observer, having: {robotics facility: 1}}
then: protoss_late_game
then_at: 36
