description: Equal dragoons, so only focus fire and pulling back the hurt can make a difference.
forces:
  - own: [{type: dragoon, count: 5}]
    enemies: [{type: dragoon, count: 5}]
layout: {own_at_px: [1024, 1024]}
frame_limit: 2000
training_games: 1500
