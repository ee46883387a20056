# Two early gateways with constant probes: safe against any rush. Dragoons and an expansion follow.
race: protoss
pool: training
steps:
  - {make: probe, up_to: 9}
  - {make: gateway, at: 9}
  - {make: probe, up_to: 11}
  - {make: gateway, up_to: 2, at: 11}
  - {make: zealot, up_to: 3, having: {gateway: 1}}
  - {make: zealot, up_to: 6, seen: {zergling: 4}}
  - {make: probe, up_to: 20}
  - {make: zealot, up_to: 4}
  - {make: zealot, up_to: 7, seen: {zergling: 8, zealot: 3}}
  - {make: assimilator, having: {zealot: 3}, unless_seen: {zergling: 4}}
then: protoss_macro
then_at: 21
