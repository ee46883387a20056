# Dark templar keep the enemy at home while a second base and its cannons go up; then storm, from three bases.
race: protoss
pool: training
against: protoss
opponent_micro: full-micro
ready_supply: 70
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  # Against a rush: zealots, and the second gateway at once.
  - {make: zealot, up_to: 5, having: {gateway: 1}, seen: &rush {gateway: 2, zealot: 2}, unless_seen: &gas {assimilator: 1, cybernetics core: 1}}
  - {make: gateway, up_to: 2, at: 13, seen: *rush, unless_seen: *gas}
  - {make: probe, up_to: 22}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 13}
  - {make: zealot, at: 14, having: {cybernetics core: 1}}
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: citadel, having: {dragoon: 1}}
  - {make: templar archives, having: {citadel: 1}}
  - {make: dark templar, up_to: 2, having: {templar archives: 1}}
  - {make: gateway, up_to: 2, having: {templar archives: 1}}
  - {make: zealot, up_to: 2, having: {citadel: 1}}
  - {make: nexus, up_to: 2, having: {templar archives: 1}, unless_seen: {zealot: 4}}
  - {make: nexus, up_to: 2, having: {dark templar: 2}}
  - {make: cannon, up_to: 2, where: natural, having: {nexus: 2, probe: 22}}
  - {make: probe, up_to: 46, having: {nexus: 2}}
  - {make: singularity charge, having: {nexus: 2, dark templar: 2}}
  - {make: dragoon, up_to: 6, having: {dark templar: 2}}
  - {make: assimilator, up_to: 2, having: {nexus: 2, probe: 26}}
  - {make: cannon, up_to: 4, where: natural, having: {probe: 28}, unless_seen: &greed {nexus: 2, cannon: 3}}
  - {make: gateway, up_to: 4, having: {probe: 28}}
  - {make: dragoon, up_to: 12, having: {dark templar: 2}}
  - {make: gateway, up_to: 6, having: {probe: 36}}
  - {make: leg enhancements, at: 66}
  - {make: psionic storm, at: 72}
  - {make: high templar, up_to: 3, having: {psionic storm: 1}}
  - {make: nexus, up_to: 3, at: 84}
  - {make: zealot, share: 0.25, having: {leg enhancements: 1}}
  - {make: gateway, up_to: 8, having: {probe: 46}}
then: protoss_late_game
then_at: 50
