# One gateway and range, then three bases early, for speed zealots and dragoons that outnumber the tanks.
race: protoss
pool: training
against: terran
opponent_micro: full-micro
ready_supply: 64
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  # Against a rush: a zealot and a second gateway, and the nexus waits.
  - {make: zealot, having: {gateway: 1}, seen: &rush {barracks: 2, marine: 4}, unless_seen: {refinery: 1}}
  - {make: probe, up_to: 19}
  - {make: assimilator, at: 12}
  - {make: cybernetics core, at: 13}
  - {make: dragoon, having: {cybernetics core: 1}}
  - {make: singularity charge, having: {dragoon: 1}}
  - {make: gateway, up_to: 2, at: 17, seen: *rush}
  - {make: dragoon, up_to: 6, having: {cybernetics core: 1}, seen: *rush}
  - {make: dragoon, up_to: 2, having: {singularity charge: 1}}
  - {make: nexus, up_to: 2, at: 22}
  - {make: probe, up_to: 44, having: {nexus: 2}}
  - {make: dragoon, up_to: 6, having: {nexus: 2}}
  - {make: gateway, up_to: 2, at: 26}
  - {make: observer, at: 33}
  - {make: dragoon, up_to: 10, having: {nexus: 2}}
  - {make: nexus, up_to: 3, at: 50, unless_seen: {marine: 10}}
  - {make: probe, up_to: 62, having: {nexus: 3}}
  - {make: gateway, up_to: 4, at: 44}
  - {make: assimilator, up_to: 2, having: {probe: 33}}
  - {make: observer, up_to: 2, at: 60}
  - {make: leg enhancements, at: 62}
  - {make: gateway, up_to: 7, having: {probe: 44}}
  - {make: zealot, share: 0.35, having: {leg enhancements: 1, dragoon: 14}}
  - {make: gateway, up_to: 10, having: {probe: 54}}
  - {make: nexus, up_to: 4, at: 120}
  - {make: dragoon, up_to: 30, having: {nexus: 2}}
then: protoss_late_game
then_at: 56
