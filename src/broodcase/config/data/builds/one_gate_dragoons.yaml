# One gateway, an early core and ranged dragoons; a second gateway and zealots first if a rush shows.
race: protoss
pool: training
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, having: {gateway: 1}}
  - {make: gateway, up_to: 2, at: 12, against: zerg}
  - {make: gateway, up_to: 2, at: 12, seen: {gateway: 2, barracks: 2}}
  - {make: zealot, up_to: 5, seen: {zergling: 3, gateway: 2}}
  - {make: probe, up_to: 24}
  - {make: zealot, up_to: 3, against: zerg, having: {gateway: 1}}
  - {make: assimilator, at: 13, against: [protoss, terran], unless_seen: {gateway: 2}}
  - {make: cybernetics core, having: {assimilator: 1}, at: 14}
then: protoss_macro
then_at: 17
