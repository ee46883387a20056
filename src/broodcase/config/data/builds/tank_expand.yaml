# One factory, siege mode and a second command center behind a bunker; a large mech army follows.
race: terran
pool: training
against: [protoss, terran]
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 11}
  - {make: barracks, at: 11}
  # Against a rush: a bunker, more marines and vultures, and the expansion waits.
  - {make: marine, up_to: 6, having: {barracks: 1}, seen: &rush {gateway: 2, barracks: 2, zealot: 2, zergling: 1}}
  - {make: bunker, having: {barracks: 1}, seen: *rush}
  - {make: vulture, up_to: 3, having: {factory: 1}, seen: {zealot: 3, zergling: 4}}
  - {make: scv, up_to: 24}
  - {make: refinery, at: 12}
  - {make: factory, at: 15}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: tank, up_to: 2, having: {factory: 1}}
  - {make: siege mode, having: {tank: 1}}
  - {make: bunker, at: 22, against: protoss}
  - {make: command center, up_to: 2, at: 27, unless_seen: *rush}
  - {make: turret, at: 32, against: protoss}
then: terran_mech_game
then_at: 28
