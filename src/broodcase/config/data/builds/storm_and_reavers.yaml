# The late Protoss army: dragoons with reavers, then speed zealots and storm, from three bases.
race: protoss
pool: validation
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, having: {gateway: 1}}
  - {make: gateway, up_to: 2, at: 12, against: zerg}
  - {make: zealot, up_to: 4, having: {gateway: 1}, seen: {zergling: 4, zealot: 3}}
  - {make: probe, up_to: 25}
  - {make: assimilator, at: 15}
  - {make: cybernetics core, at: 17}
  - {make: cannon, up_to: 3, where: mineral line, seen: {spire: 1, wraith: 1}}
  - {make: observer, seen: {citadel: 1, lurker: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 6, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 23}
  - {make: reaver, up_to: 2, at: 34, unless_seen: {spire: 1}}
  - {make: nexus, up_to: 2, at: 44}
  - {make: probe, up_to: 47, having: {nexus: 2}}
  - {make: observer, at: 50}
  - {make: gateway, up_to: 4, at: 54}
  - {make: assimilator, up_to: 2, having: {probe: 31}}
  - {make: leg enhancements, at: 70}
  - {make: gateway, up_to: 6, at: 76}
  - {make: psionic storm, at: 80}
  - {make: high templar, up_to: 4, having: {psionic storm: 1}}
  - {make: protoss ground weapons, at: 88}
  - {make: nexus, up_to: 3, at: 102}
  - {make: probe, up_to: 62, having: {nexus: 3}}
  - {make: assimilator, up_to: 3, at: 120}
  - {make: gateway, up_to: 9, at: 124}
  - {make: reaver, up_to: 4, at: 128}
  - {make: observer, up_to: 2, at: 110}
  - {make: protoss ground weapons 2, at: 138}
  - {make: protoss ground armor, at: 150}
  - {make: nexus, up_to: 4, at: 158}
  - {make: dragoon, up_to: 16, having: {cybernetics core: 1}}
  - {make: zealot, up_to: 12, having: {leg enhancements: 1}}
  - {make: dragoon, up_to: 44, having: {cybernetics core: 1}}
  - {make: zealot, up_to: 40, bank: 240}
  - {make: gateway, up_to: 13, bank: 520}
