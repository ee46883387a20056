description: Kiting. One vulture must kill three zealots that chase it.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: vulture, count: 1}]
    enemies: [{type: zealot, count: 3, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 1200
