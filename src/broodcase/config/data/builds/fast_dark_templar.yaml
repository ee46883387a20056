# The fast tech: dark templar behind a zealot and a dragoon, then a second base and a gateway army.
race: protoss
pool: validation
attack_supply: 8
steps:
  - {make: probe, up_to: 22}
  - {make: gateway, at: 10}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 14}
  - {make: zealot, having: {cybernetics core: 1}}
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: citadel, having: {dragoon: 1}}
  - {make: templar archives, having: {citadel: 1}}
  - {make: gateway, up_to: 2, having: {citadel: 1}}
  - {make: dark templar, up_to: 3, having: {templar archives: 1}}
  - {make: cannon, up_to: 2, seen: {templar archives: 1}}
  - {make: nexus, up_to: 2, at: 40}
  - {make: probe, up_to: 44, having: {nexus: 2}}
  - {make: singularity charge, at: 42}
  - {make: gateway, up_to: 5, at: 54}
  - {make: assimilator, up_to: 2, at: 62}
  - {make: leg enhancements, at: 74}
  - {make: nexus, up_to: 3, at: 115}
  - {make: dragoon, up_to: 45, having: {dark templar: 2}}
  - {make: zealot, up_to: 40, bank: 250, having: {templar archives: 1}}
  - {make: gateway, up_to: 9, bank: 450}
