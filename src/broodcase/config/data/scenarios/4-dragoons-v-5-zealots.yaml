description: An easier form of 4-dragoons-v-6-zealots.
map: {size: [192, 192]}
border_px: 100
forces:
  - own: [{type: dragoon, count: 4}]
    enemies: [{type: zealot, count: 5, behaviour: chase}]
layout: {own_at_px: [3072, 3072], distance_px: 220}
training_games: 700
# The score counts health left and not time, so caution pays.
reward: {damage_taken: 2.2, exposure: 0.3, frailty: 0, hesitation: 0.25, team: 0.5}
# Deciding every 3 frames, it learns to leave so early that OpenBW cancels the shot. So it keeps to 6.
learner: {temperature: [5, 0.3], rate: 0.004, advance_value: 0, batch_steps: 2048}
