# The sequel of the standard Protoss openings: a gateway army with upgrades and storm, on four bases and more.
race: protoss
steps:
  - {make: probe, up_to: 20}
  # Answers to what has been seen.
  - {make: observer, seen: {citadel: 1, lurker: 1}}
  - {make: cannon, up_to: 2, seen: {templar archives: 1}, unless_seen: {high templar: 1}}
  - {make: cannon, up_to: 2, where: mineral line, seen: {spire: 1, wraith: 1, vulture: 4}}
  - {make: cannon, up_to: 4, where: mineral line, seen: {spire: 1, wraith: 2}, having: {nexus: 2, probe: 28}}
  - {make: cannon, up_to: 6, where: mineral line, seen: {mutalisk: 5}, having: {nexus: 2, probe: 34}}
  - {make: observer, up_to: 2, seen: {dark templar: 1, lurker: 1, wraith: 2}}
  # Workers never stop.
  - {make: probe, up_to: 26}
  - {make: probe, up_to: 48, having: {nexus: 2}}
  - {make: probe, up_to: 62, having: {nexus: 3}}
  - {make: probe, up_to: 68, having: {nexus: 4}}
  - {make: assimilator}
  - {make: cybernetics core}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: dragoon, up_to: 6, having: {cybernetics core: 1}}
  - {make: gateway, up_to: 2}
  # A massed army is matched before anything else is bought.
  - {make: dragoon, up_to: 12, seen: &mass {marine: 12, zealot: 6, dragoon: 6, zergling: 16, hydralisk: 8, tank: 4}}
  - {make: gateway, up_to: 4, at: 40, seen: *mass}
  # Bases.
  - {make: nexus, up_to: 2, at: 36, seen: {nexus: 2, command center: 2, hatchery: 3, bunker: 1, sunken: 2, cannon: 2}}
  - {make: nexus, up_to: 2, at: 48}
  - {make: gateway, up_to: 4, having: {probe: 30}}
  - {make: assimilator, up_to: 2, having: {nexus: 2, probe: 31}}
  - {make: observer, at: 58, against: [protoss, terran]}
  - {make: gateway, up_to: 6, having: {probe: 38}}
  - {make: nexus, up_to: 3, at: 84, seen: {nexus: 3, command center: 2, hatchery: 4, sunken: 3}}
  - {make: nexus, up_to: 3, at: 100}
  - {make: assimilator, up_to: 3, having: {nexus: 3, probe: 52}}
  - {make: nexus, up_to: 4, at: 146}
  - {make: assimilator, up_to: 4, having: {nexus: 4, probe: 64}}
  - {make: nexus, up_to: 5, at: 184}
  # Speed, upgrades and storm.
  - {make: leg enhancements, at: 72, having: {assimilator: 2}, against: [terran, zerg]}
  - {make: leg enhancements, at: 96}
  - {make: protoss ground weapons, at: 72, having: {assimilator: 2}}
  - {make: cannon, up_to: 3, where: mineral line, having: {nexus: 3, probe: 56}}
  - {make: observer, up_to: 2, at: 90}
  - {make: gateway, up_to: 8, having: {probe: 46, nexus: 3}}
  - {make: psionic storm, at: 96, seen: {hydralisk: 6, mutalisk: 5, marine: 12}}
  - {make: psionic storm, at: 130}
  - {make: high templar, up_to: 2, having: {psionic storm: 1}}
  - {make: protoss ground armor, at: 112}
  - {make: protoss ground weapons 2, at: 128}
  - {make: gateway, up_to: 11, having: {probe: 58}}
  - {make: high templar, up_to: 4, at: 150, having: {psionic storm: 1}}
  - {make: forge, up_to: 2, at: 156}
  - {make: protoss ground armor 2, at: 160}
  - {make: protoss ground weapons 3, at: 170}
  - {make: observer, up_to: 3, at: 170}
  - {make: protoss ground armor 3, at: 186}
  # The army: about two dragoons to a zealot, and more zealots against tanks and zerglings.
  - {make: zealot, up_to: 4, against: zerg}
  - {make: dragoon, up_to: 12}
  - {make: zealot, up_to: 6, having: {leg enhancements: 1}}
  - {make: zealot, up_to: 12, having: {leg enhancements: 1}, seen: {tank: 3, zergling: 14}}
  - {make: dragoon, up_to: 22}
  - {make: zealot, up_to: 12, having: {leg enhancements: 1}}
  - {make: zealot, up_to: 22, having: {leg enhancements: 1}, seen: {tank: 6}}
  - {make: dragoon, up_to: 50}
  # Spare minerals.
  - {make: zealot, up_to: 50, bank: 220}
  - {make: gateway, up_to: 4, bank: 350}
  - {make: nexus, up_to: 2, bank: 450}
  - {make: gateway, up_to: 8, bank: 400, having: {nexus: 2}}
  - {make: nexus, up_to: 3, bank: 550}
  - {make: gateway, up_to: 16, bank: 550, having: {nexus: 3}}
  - {make: nexus, up_to: 7, bank: 1000}
