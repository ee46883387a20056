description: Wender and Watson's third study. Reach targets among those enemies, for as long as you live.
border_px: 256
forces:
  - own: [{type: vulture}]
    enemies:
      - {type: marine, count: 8, behaviour: hold, gap_px: 192}
      - {type: zealot, count: 8, behaviour: prowl}
      - {type: hydralisk, count: 4, behaviour: prowl}
layout: {shape: scattered, own_at_px: [1024, 1024], distance_px: 320}
targets: {}
score: targets
frame_limit: 14400
training_games: 2400
paper_games: 1600
