# Two gateways, then ranged dragoons from four on one base, with an expansion behind the attack.
race: protoss
pool: training
attack_supply: 26
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: probe, up_to: 12}
  - {make: gateway, up_to: 2, at: 12}
  - {make: zealot, up_to: 3, having: {gateway: 1}}
  - {make: probe, up_to: 23}
  - {make: zealot, up_to: 5, seen: {zergling: 6, zealot: 3}}
  - {make: assimilator, at: 17}
  - {make: cybernetics core, at: 19}
  - {make: cannon, up_to: 2, at: 20, seen: {citadel: 1}}
  - {make: cannon, at: 31, against: protoss, unless_seen: {zealot: 3, gateway: 2, dragoon: 2}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 12, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 3, at: 32}
  - {make: gateway, up_to: 4, at: 38}
  - {make: zealot, up_to: 10, bank: 200, having: {gateway: 3}}
then: protoss_macro
then_at: 50
