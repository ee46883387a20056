description: Kiting among allies, with a weapon that is slow to fire.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: dragoon, count: 4}]
    enemies: [{type: zealot, count: 6, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 1200
