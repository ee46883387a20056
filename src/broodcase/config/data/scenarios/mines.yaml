description: Spider mines from both ends. Vultures lay them against Protoss, or dragoons with an observer clear them.
forces:
  - own: [{type: vulture, count: 6}]
    enemies: [{type: dragoon, count: 4}, {type: zealot, count: 2}]
    own_upgrades: [spider mines, ion thrusters]
  - own: [{type: dragoon, count: 4}, {type: observer}]
    enemies: [{type: vulture spider mine, count: 4, cover: burrowed, behaviour: hold}, {type: vulture, count: 9}]
    own_upgrades: [singularity charge]
    enemy_upgrades: [spider mines]
layout: {distance_px: [560, 640], line_length: 4, spacing_px: 64}
type_weights: {vulture spider mine: 0, observer: 0}
frame_limit: 1500
