description: A small army, caught by a larger one, falls back to a refuge.
map: {size: [96, 96]}
forces:
  - own: [{type: zealot, count: 2}, {type: dragoon, count: 3}]
    enemies: [{type: hydralisk, count: 10}, {type: zergling, count: 6, behaviour: chase}]
    stances: [retreat]
layout: {own_at_px: [1536, 1536], distance_px: [200, 300]}
frame_limit: 1000
