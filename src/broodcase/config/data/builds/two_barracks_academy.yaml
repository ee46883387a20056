# Two barracks, a bunker, stim and medics on one base, which is safe against rushes; it expands as it moves out.
race: terran
pool: training
opponent_micro: full-micro
steps:
  - {make: scv, up_to: 9}
  - {make: barracks, at: 9, against: zerg}
  - {make: scv, up_to: 10}
  - {make: barracks, at: 10}
  - {make: marine, up_to: 4, having: {barracks: 1}}
  - {make: bunker, having: {marine: 1}, seen: {spawning pool: 1, gateway: 2, zealot: 1}}
  - {make: scv, up_to: 21}
  - {make: barracks, up_to: 2, at: 13}
  - {make: marine, up_to: 14, having: {barracks: 1}}
  - {make: refinery, at: 19}
  - {make: academy, at: 21}
  - {make: stim, having: {academy: 1}}
  - {make: firebat, up_to: 2, having: {academy: 1}, seen: {zergling: 10, zealot: 4}}
  - {make: comsat, at: 32, against: protoss, unless_seen: {zealot: 4, dragoon: 3}}
  - {make: turret, at: 36, against: protoss, unless_seen: {zealot: 4, dragoon: 3}}
then: terran_infantry_game
then_at: 24
