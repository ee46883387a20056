# One gateway, range, and a nexus on 21 supply. Dragoons, observers and speed zealots follow from three bases.
race: protoss
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  # Against a rush: zealots and a second gateway, and the nexus waits.
  - {make: zealot, up_to: 3, having: {gateway: 1}, seen: &rush {gateway: 2, barracks: 2, zealot: 2, zergling: 1}, unless_seen: &gas {assimilator: 1, cybernetics core: 1, refinery: 1}}
  - {make: gateway, up_to: 2, at: 13, seen: *rush}
  - {make: probe, up_to: 19}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 13}
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: nexus, up_to: 2, at: 21, unless_seen: *rush}
  - {make: observer, seen: {citadel: 1}}
  - {make: dragoon, up_to: 4, having: {cybernetics core: 1}}
  - {make: probe, up_to: 26}
  - {make: gateway, up_to: 2, at: 25}
  - {make: gateway, up_to: 3, at: 32, against: protoss}
  - {make: dragoon, up_to: 10, against: protoss, having: {cybernetics core: 1}}
  - {make: nexus, up_to: 2, at: 38, unless_seen: {gateway: 3, zealot: 5, marine: 8}}
  - {make: observer, at: 38}
  - {make: nexus, up_to: 3, at: 66, against: terran, unless_seen: {factory: 3, marine: 10}}
then: protoss_late_game
then_at: 30
