description: Three zealots behind a gap in a wall, against a zergling rush. Going out to meet it loses.
map:
  size: [48, 32]
  ground:
    - {paint: wall, rect: [22, 0, 4, 15]}
    - {paint: wall, rect: [22, 17, 4, 15]}
forces:
  - own: [{type: zealot, count: 3}]
    enemies: [{type: zergling, count: [10, 12]}]
    stances: [hold]
layout: {own_at_px: [660, 512], enemies_at_px: [1100, 512], spacing_px: 32, line_length: 4}
frame_limit: 1500
training_games: 3000
