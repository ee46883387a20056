# Two dark templar hold the enemy at home, or kill one who has no detection, while a second base goes up.
race: protoss
pool: training
against: [protoss, terran]
opponent_micro: full-micro
attack_supply: 8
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
  - {make: citadel, having: {dragoon: 1}}
  - {make: templar archives, having: {citadel: 1}}
  - {make: dark templar, up_to: 2, having: {templar archives: 1}}
  - {make: dragoon, up_to: 2, having: {citadel: 1}}
  - {make: gateway, up_to: 2, having: {templar archives: 1}}
  - {make: cannon, up_to: 2, seen: {citadel: 1}}
  - {make: nexus, up_to: 2, having: {dark templar: 2}}
  - {make: dark templar, up_to: 4, having: {nexus: 2}, unless_seen: {observatory: 1, comsat: 1}}
  - {make: cannon, up_to: 2, at: 40, against: protoss}
then: protoss_late_game
then_at: 29
