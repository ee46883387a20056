description: Marines with medics and a science vessel meet lurkers, which walk up and burrow.
forces:
  - own: [{type: marine, count: [10, 12]}, {type: medic, count: 2}, {type: science vessel, energy: 0}]
    enemies: [{type: lurker, count: [5, 6]}]
    own_upgrades: [stim, u 238 shells]
layout: {distance_px: [400, 480], spacing_px: 32}
type_weights: {medic: 0, science vessel: 0}
frame_limit: 1500
