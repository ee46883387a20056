# Zealots from two gateways, safe against any pool; then +1 weapons, speed, a second base and archons.
race: protoss
pool: training
against: [protoss, zerg]
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 9}
  - {make: gateway, at: 9}
  - {make: probe, up_to: 11}
  - {make: gateway, up_to: 2, at: 11}
  - {make: zealot, up_to: 3, having: {gateway: 1}}
  - {make: zealot, up_to: 6, seen: {zergling: 4, zealot: 3}}
  - {make: probe, up_to: 24}
  - {make: zealot, up_to: 5}
  - {make: assimilator, at: 22}
  - {make: cybernetics core, at: 25}
  - {make: zealot, up_to: 9, seen: {zergling: 10}}
  - {make: cannon, up_to: 2, where: mineral line, seen: {lair: 1, citadel: 1}}
  - {make: nexus, up_to: 2, at: 32, against: zerg, unless_seen: {zergling: 14, hydralisk: 3}}
  - {make: protoss ground weapons, at: 36, against: zerg}
  - {make: dragoon, up_to: 8, seen: {spire: 1, dragoon: 1}}
  - {make: gateway, up_to: 3, at: 38}
  - {make: leg enhancements, at: 42, against: zerg}
  - {make: zealot, up_to: 10, at: 42, against: zerg, unless_seen: {spire: 1}}
  - {make: archon, up_to: 2, at: 70, against: zerg}
then: protoss_late_game
then_at: 34
