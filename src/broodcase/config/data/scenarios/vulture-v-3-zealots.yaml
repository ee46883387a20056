description: Kiting. One vulture must kill three zealots that chase it.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: vulture, count: 1}]
    enemies: [{type: zealot, count: 3, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 1200
# The score counts health left and not time, so caution pays.
reward: {hesitation: 0.01, exposure: 0.03, frailty: 0}
learner: {period_frames: 3, temperature: [3, 0.3], discount: 0.975, trace: 0.8, batch_steps: 1024}
