description: An easier form of 4-dragoons-v-6-zealots.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: dragoon, count: 4}]
    enemies: [{type: zealot, count: 5, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 1200
# The score counts health left and not time, so caution pays.
reward: {damage_taken: 0.2, hesitation: 0.045, exposure: 0, frailty: 0, kill: 0.3, team: 0.5}
learner: {temperature: [6, 0.3], discount: 0.985, trace: 0.8, batch_steps: 2048}
