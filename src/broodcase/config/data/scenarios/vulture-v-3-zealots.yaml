description: Kiting. One vulture must kill three zealots that chase it.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: vulture, count: 1}]
    enemies: [{type: zealot, count: 3, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 1200
# The score counts health left and not time, so caution pays.
reward: {damage_taken: 2.5, exposure: 0.8, frailty: 0, hesitation: 0}
learner:
  period_frames: 3
  move_frames: 6
  temperature: [1.5, 0.3]
  advance_value: -10  # attack-move looks for its target too slowly to kite with
  batch_steps: 1024
