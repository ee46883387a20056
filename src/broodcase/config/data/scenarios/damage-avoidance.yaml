description: Wender and Watson's second study. Stay alive in a maze of standing and prowling enemies.
border_px: 256
forces:
  - own: [{type: vulture}]
    enemies:
      - {type: marine, count: 8, behaviour: hold, gap_px: 192}
      - {type: zealot, count: 8, behaviour: prowl}
      - {type: hydralisk, count: 4, behaviour: prowl}
layout: {shape: scattered, own_at_px: [1024, 1024], distance_px: 320}
score: survival
frame_limit: 14400
training_games: 1500
paper_games: 1000
