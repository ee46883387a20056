description: Psionic storm from both ends. Hydralisks attack high templar and zealots, or the other way round.
forces:
  - own: [{type: hydralisk, count: [13, 15]}]
    enemies: [{type: zealot, count: 4}, {type: high templar, count: 2, energy: 150}]
    own_upgrades: [grooved spines, muscular augments]
    enemy_upgrades: [psionic storm]
  - own: [{type: zealot, count: 4}, {type: high templar, count: 2, energy: 150}]
    enemies: [{type: hydralisk, count: [15, 17]}]
    own_upgrades: [psionic storm]
    enemy_upgrades: [grooved spines, muscular augments]
layout: {distance_px: [360, 440], spacing_px: 32}
frame_limit: 1500
