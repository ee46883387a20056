description: Wender and Watson's first study. Reach as many targets as possible in a minute, with no enemies.
border_px: 256
forces:
  - own: [{type: vulture}]
layout: {shape: scattered, own_at_px: [1024, 1024]}
targets: {}
score: targets
frame_limit: 1440
training_games: 400
paper_games: 100
