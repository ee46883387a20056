# Zealots and ranged dragoons from three gateways, with an expansion behind them.
race: protoss
pool: training
attack_supply: 20
steps:
  - {make: probe, up_to: 24}
  - {make: gateway, at: 10}
  - {make: zealot, up_to: 2, having: {gateway: 1}}
  - {make: assimilator, at: 15}
  - {make: cybernetics core, at: 17}
  - {make: gateway, up_to: 2, at: 21}
  - {make: observer, seen: {dark templar: 1}}
  - {make: dragoon, up_to: 4, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 2}}
  - {make: gateway, up_to: 3, at: 31}
  - {make: zealot, up_to: 5, having: {dragoon: 4}}
  - {make: nexus, up_to: 2, at: 58}
  - {make: probe, up_to: 44, having: {nexus: 2}}
  - {make: assimilator, up_to: 2, at: 74}
  - {make: protoss ground weapons, at: 80}
  - {make: nexus, up_to: 3, at: 120}
  - {make: dragoon, up_to: 50, having: {cybernetics core: 1}}
  - {make: zealot, up_to: 40, bank: 250}
  - {make: gateway, up_to: 9, bank: 400}
