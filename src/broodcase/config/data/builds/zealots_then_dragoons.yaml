# As few zealots as are safe, then ranged dragoons from three gateways. The expansion waits for an army.
race: protoss
pool: training
steps:
  - {make: probe, up_to: 9}
  - {make: gateway, at: 9, against: zerg}
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, having: {gateway: 1}}
  - {make: zealot, up_to: 3, against: zerg, having: {gateway: 1}}
  - {make: gateway, up_to: 2, at: 11, against: zerg}
  - {make: gateway, up_to: 2, at: 12, seen: {gateway: 2}}
  - {make: zealot, up_to: 4, seen: {zergling: 5, zealot: 2}, unless_seen: {assimilator: 1}}
  - {make: cannon, up_to: 2, at: 20, seen: {citadel: 1}}
  - {make: observer, at: 26, seen: {citadel: 1, lurker: 1}}
  - {make: probe, up_to: 23}
  - {make: assimilator, at: 12, against: [protoss, terran], unless_seen: {gateway: 2}}
  - {make: assimilator, at: 17}
  - {make: cybernetics core, at: 13, having: {assimilator: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 12, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 17}
  - {make: gateway, up_to: 3, at: 26}
  - {make: cannon, up_to: 2, seen: {spire: 1}}
  - {make: observer, at: 40, against: protoss, unless_seen: {zealot: 4, dragoon: 3}}
  - {make: zealot, up_to: 6, bank: 200, having: {gateway: 3}}
  - {make: gateway, up_to: 4, bank: 300, at: 30}
  - {make: nexus, up_to: 2, at: 50}
then: protoss_macro
then_at: 50
