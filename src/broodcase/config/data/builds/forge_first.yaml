# Cannons before a gateway, so that probes need never stop; then an early expansion and a late attack.
race: protoss
pool: training
attack_supply: 90
steps:
  - {make: probe, up_to: 9}
  - {make: forge, at: 9}
  - {make: cannon, up_to: 2, having: {forge: 1}}
  - {make: probe, up_to: 24}
  - {make: cannon, up_to: 3, seen: {zergling: 6, zealot: 3, marine: 6}}
  - {make: gateway, at: 12}
  - {make: zealot, up_to: 3, having: {gateway: 1}}
  - {make: nexus, up_to: 2, at: 34}
then: protoss_macro
then_at: 16
