# The balanced attack: zealots from two gateways, ranged dragoons from three, and a second base as they leave.
race: protoss
pool: validation
attack_supply: 22
steps:
  - {make: probe, up_to: 13}
  - {make: gateway, at: 10}
  - {make: gateway, up_to: 2, at: 13}
  - {make: zealot, up_to: 4, having: {gateway: 1}}
  - {make: probe, up_to: 25}
  - {make: assimilator, at: 18}
  - {make: cybernetics core, at: 21}
  - {make: cannon, seen: {templar archives: 1}}
  - {make: observer, seen: {dark templar: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 7, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 3, at: 34}
  - {make: nexus, up_to: 2, at: 52}
  - {make: probe, up_to: 46, having: {nexus: 2}}
  - {make: gateway, up_to: 5, at: 68}
  - {make: assimilator, up_to: 2, at: 72}
  - {make: leg enhancements, at: 92}
  - {make: nexus, up_to: 3, at: 110}
  - {make: zealot, up_to: 10, having: {dragoon: 14}}
  - {make: dragoon, up_to: 50, having: {cybernetics core: 1}}
  - {make: zealot, up_to: 40, bank: 300}
  - {make: gateway, up_to: 10, bank: 450}
