description: Kiting among allies, with a weapon that is slow to fire.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: dragoon, count: 4}]
    enemies: [{type: zealot, count: 6, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 600
# The score counts health left and not time, so caution pays.
reward: {damage_taken: 3, exposure: 0.3, frailty: 0, hesitation: 0.42, team: 0.5}
learner:
  period_frames: 3
  move_frames: 6
  temperature: [2, 0.3]
  rate: 0.003
  advance_value: -10  # attack-move looks for its target too slowly to kite with
  batch_steps: 2048
