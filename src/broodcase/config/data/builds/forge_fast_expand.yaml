# A forge, cannons and a nexus before the gateway; then corsairs, +1 speed zealots and archons from two bases.
race: protoss
pool: training
against: zerg
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 10}
  - {make: forge, at: 10}
  - {make: cannon, up_to: 2, having: {forge: 1}, seen: {spawning pool: 1}}
  - {make: probe, up_to: 15}
  - {make: cannon, at: 14}
  - {make: nexus, up_to: 2, at: 15, unless_seen: {zergling: 5}}
  - {make: gateway, at: 15}
  - {make: cannon, up_to: 2, at: 16}
  - {make: cannon, up_to: 4, at: 18, seen: {zergling: 10, hydralisk den: 1}}
  - {make: zealot, up_to: 2, having: {gateway: 1}}
  - {make: probe, up_to: 24}
  - {make: assimilator, at: 18}
  - {make: cybernetics core, at: 20}
  - {make: cannon, up_to: 6, where: mineral line, seen: {spire: 1}}
  - {make: probe, up_to: 40, having: {nexus: 2}}
  - {make: protoss ground weapons, at: 28}
  - {make: corsair, up_to: 5, seen: {spire: 1}}
  - {make: gateway, up_to: 2, at: 30}
  - {make: leg enhancements, at: 32}
  - {make: nexus, up_to: 2, at: 36}
  - {make: gateway, up_to: 4, at: 40}
  - {make: zealot, up_to: 9, having: {gateway: 1}}
  - {make: archon, up_to: 2, at: 60}
then: protoss_late_game
then_at: 40
