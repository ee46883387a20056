# An expansion as soon as a few fighters can cover it, a quick third base, and an attack near 200 supply.
race: protoss
pool: training
attack_supply: 110
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, up_to: 2, having: {gateway: 1}}
  - {make: gateway, up_to: 2, at: 12, against: zerg}
  - {make: gateway, up_to: 2, at: 12, seen: {gateway: 2, barracks: 2}}
  - {make: zealot, up_to: 6, seen: {zergling: 4, gateway: 2}}
  - {make: probe, up_to: 24}
  - {make: assimilator, at: 13, against: [protoss, terran]}
  - {make: cybernetics core, having: {assimilator: 1}, at: 15}
  - {make: nexus, up_to: 2, at: 28, unless_seen: {gateway: 2, zergling: 8, marine: 6}}
  - {make: nexus, up_to: 3, at: 80}
then: protoss_macro
then_at: 20
