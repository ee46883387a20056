description: Dragoons with their range upgrade outreach marines that pick on the weakest.
map: {size: [128, 128]}
forces:
  - own: [{type: dragoon, count: 3}]
    enemies: [{type: marine, count: [10, 12], behaviour: focus-fire}]
    own_upgrades: [Singularity_Charge]
layout: {own_at_px: [2048, 2048]}
reward: {damage_taken: 0.2}
